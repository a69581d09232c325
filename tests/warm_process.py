"""Run ``python -m MODULE`` in a fork of a process that has run it once already.

Imports, patterns and word lists take most of a short run. A fork has them for nothing, and is
still a process of its own: its folder, environment, streams and imports end with it.
"""

import atexit
import gc
import os
import runpy
import socket
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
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


class WarmProcess:
    """The tests' end of one such process."""

    def __init__(self, module):
        self._socket, theirs = socket.socketpair()
        self._line = Connection(os.dup(self._socket.fileno()))
        self._lock = threading.Lock()
        command = [sys.executable, "-B", __file__, module, str(theirs.fileno())]
        # Python learns at its start what kind its streams are, and a fork's are pipes.
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with theirs:
            self._process = subprocess.Popen(
                command, env=_ENVIRONMENT, pass_fds=[theirs.fileno()], **pipes
            )
        with self._process.stdin, self._process.stdout, self._process.stderr as errors:
            printed = errors.read().decode()
        try:
            self._imported = self._line.recv()
        except EOFError:
            raise RuntimeError(f"{module} did not start:\n{printed}") from None

    def stands_in(self, cwd, env):
        """Whether a new interpreter would start alike, and import nothing in place of ours."""
        local = {name.removesuffix(".py") for name in os.listdir(cwd)}
        return _read_at_start(env) == _read_at_start(_ENVIRONMENT) and not local & self._imported

    def run(self, arguments, cwd, env, text):
        """Give the exit status, output and errors of a run that has `text` as its input."""
        (stdin, feed), (out, stdout), (err, stderr) = os.pipe(), os.pipe(), os.pipe()
        with self._lock, ThreadPoolExecutor() as pool:
            socket.send_fds(self._socket, [b"\0"], [stdin, stdout, stderr])
            for theirs in (stdin, stdout, stderr):
                os.close(theirs)
            self._line.send((arguments, os.path.abspath(cwd), dict(env)))
            pool.submit(_write, feed, text)
            printed = pool.map(_read, (out, err))
            return self._line.recv(), *printed

    def close(self):
        self._line.close()
        self._socket.close()
        self._process.wait()


def _read_at_start(env):
    return {name: env[name] for name in env if name.startswith(("PYTHON", "LANG", "LC_"))}


def _write(descriptor, text):
    with suppress(BrokenPipeError), open(descriptor, "w", encoding="utf-8") as stream:
        stream.write(text)


def _read(descriptor):
    with open(descriptor, encoding="utf-8") as stream:
        return stream.read()


def _run_module(module, arguments, cwd):
    os.chdir(cwd)
    sys.path[0], sys.argv[1:] = os.getcwd(), arguments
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


def _warm_up(module):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "docs").mkdir()
        for name, text in SAMPLE.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        _run_module(module, WARM_UPS[module], folder)
        os.chdir(os.sep)
    tempfile.tempdir = None
    gc.enable()
    gc.freeze()  # A collection in a fork would copy every page that it passes over.


def _serve(module, descriptor):
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        _warm_up(module)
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
            atexit._run_exitfuncs()
            os._exit(status)  # Taking the interpreter apart would outlast most runs.
        line.send(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


if __name__ == "__main__":
    _serve(sys.argv[1], int(sys.argv[2]))
