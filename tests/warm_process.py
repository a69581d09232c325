"""Run ``python -m MODULE`` in a fork of a process that has run it once already.

Imports, patterns and word lists take most of a short run. A fork has them for nothing, and is
still a process of its own: its folder, environment, streams and imports end with it.
"""

import atexit
import gc
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from itertools import cycle
from multiprocessing.connection import Connection
from pathlib import Path

SAMPLE = {
    "docs/conf.py": 'extensions = ["sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinxext_opdoc"]',
    "docs/index.rst": "Sample\n======\n\n.. automodule:: warm_sample\n   :members:\n",
    "warm_sample.cc": 'TVM_REGISTER_OP("negate").describe("Flip each sign.");\n',
    "warm_sample.py": '''
def largest(data, axis=0):
    """Find the smallest elemnet along an *axis, as in :math:`\\\\max x`.

    Parameters
    ----------
    values : list of int
        The values to `search`.
    axis : int, default 1
        Where to search:
        - rows
            or columns

    Examples
    --------
    >>> largest([1])
    """
''',
}
#: The arguments of the first run, for each module.
WARM_UPS = {
    "sphinx": ["--no-color", "-b", "text", "docs", "out"],
    "sphinxext_opdoc": ["check", "--jobs=1", "--format=json"],
}
#: As it was before any test changed it.
_ENVIRONMENT = dict(os.environ)
_STARTED = {}
_TURNS = defaultdict(lambda: cycle(range(2)))
_CHOOSING = threading.Lock()


def fork(module, arguments, cwd, env, stderr, preload=()):
    """Start a run, or give None if it takes a new interpreter.

    `stderr` is a descriptor. Modules in `preload` are imported before the fork.
    """
    if sys.platform != "linux" or _read_at_start(env) != _read_at_start(_ENVIRONMENT):
        return None
    with _CHOOSING:
        # Two take turns, so that one run and the next hash strings differently, as real ones do.
        key = module, preload, next(_TURNS[module, preload])
        if key not in _STARTED:
            _STARTED[key] = _WarmProcess(module, preload)
        warm = _STARTED[key]
        # ``-m`` would import these in place of what the warm process has.
        local = {path.name.removesuffix(".py") for path in Path(cwd).iterdir()}
        if local & warm.imported or not warm.busy.acquire(blocking=False):
            return None
    return Fork(warm, arguments, cwd, env, stderr)


def stop_all():
    for warm in _STARTED.values():
        warm.stop()


class Fork:
    """As much of `subprocess.Popen` as the tests use, with pipes for input and output."""

    def __init__(self, warm, arguments, cwd, env, stderr):
        (stdin, feed), (out, stdout) = os.pipe(), os.pipe()
        socket.send_fds(warm.channel, [b"\0"], [stdin, stdout, stderr])
        os.close(stdin)
        os.close(stdout)
        warm.line.send((arguments, Path(cwd).absolute(), dict(env)))
        self.stdin, self.stdout = os.fdopen(feed, "wb"), os.fdopen(out, "rb")
        self.pid, self.returncode = warm.line.recv(), None
        self._warm = warm

    def wait(self, timeout=None):
        if self.returncode is None:
            if not self._warm.line.poll(timeout):
                raise subprocess.TimeoutExpired(str(self.pid), timeout)
            self.returncode = self._warm.line.recv()
            self._warm.busy.release()
        return self.returncode

    def kill(self):
        if self.returncode is None and not self._warm.line.poll():
            os.kill(self.pid, signal.SIGKILL)


class _WarmProcess:
    """The tests' end of a process that has one fork at a time."""

    def __init__(self, module, preload):
        self.channel, theirs = socket.socketpair()
        self.line = Connection(os.dup(self.channel.fileno()))
        self.busy = threading.Lock()
        command = [sys.executable, "-B", __file__, str(theirs.fileno()), module, *preload]
        # Python learns at its start what kind its streams are, and a fork's are pipes.
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with theirs:
            self._process = subprocess.Popen(
                command, env=_ENVIRONMENT, pass_fds=[theirs.fileno()], **pipes
            )
        with self._process.stdin, self._process.stdout, self._process.stderr as errors:
            printed = errors.read().decode()
        try:
            self.imported = self.line.recv()
        except EOFError:
            raise RuntimeError(f"{module} did not start:\n{printed}") from None

    def stop(self):
        self.line.close()
        self.channel.close()
        if self.busy.locked():
            self._process.kill()
        self._process.wait()


def run(module, arguments, cwd, env=os.environ, input=""):
    """Give the exit status, output and errors of a run, or None as `fork` does."""
    err, stderr = os.pipe()
    with os.fdopen(err, "rb") as errors:
        with os.fdopen(stderr, "wb"):
            process = fork(module, arguments, cwd, env, stderr)
        if not process:
            return None
        with ThreadPoolExecutor() as pool:
            pool.submit(_write, process.stdin, input)
            printed = pool.map(_read, (process.stdout, errors))
            return process.wait(), *printed


def _read_at_start(env):
    return {name: env[name] for name in env if name.startswith(("PYTHON", "LANG", "LC_"))}


def _write(stream, text):
    with suppress(BrokenPipeError), stream:
        stream.write(text.encode())


def _read(stream):
    with TextIOWrapper(stream, encoding="utf-8") as text:
        return text.read()


def _run_module(module, arguments, cwd):
    os.chdir(cwd)
    sys.path[0], sys.argv[1:] = str(Path.cwd()), arguments
    try:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except Exception:
        sys.excepthook(*sys.exc_info())
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
    return 0


def _warm_up(module, preload):
    for name in preload:
        import_module(name)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "docs").mkdir()
        for name, text in SAMPLE.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        _run_module(module, WARM_UPS[module], folder)
        os.chdir(os.sep)
    tempfile.tempdir = None
    gc.enable()
    gc.freeze()  # A collection in a fork would copy every page that it passes over.


def _serve(descriptor, module, preload):
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        _warm_up(module, preload)
        os.dup2(nowhere.fileno(), 2)
    channel, line = socket.socket(fileno=descriptor), Connection(os.dup(descriptor))
    line.send({name.partition(".")[0] for name in sys.modules})
    while streams := socket.recv_fds(channel, 1, 3)[1]:
        arguments, cwd, env = line.recv()
        child = os.fork()
        for number, stream in enumerate(streams):
            if not child:
                os.dup2(stream, number)
            os.close(stream)
        if not child:
            channel.close()
            line.close()
            os.environ.clear()
            os.environ.update(env)
            status = _run_module(module, arguments, cwd)
            threading._shutdown()
            atexit._run_exitfuncs()
            os._exit(status)  # Taking the interpreter apart would outlast most runs.
        line.send(child)
        line.send(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


if __name__ == "__main__":
    _serve(int(sys.argv[1]), sys.argv[2], sys.argv[3:])
