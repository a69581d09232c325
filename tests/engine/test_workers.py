"""The pool of processes."""

from concurrent.futures import process
from types import SimpleNamespace

from sphinxext_opdoc.engine.running import workers


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    sizes = []
    real_pool = process.ProcessPoolExecutor

    def small_pool(size, **options):
        sizes.append(size)
        return real_pool(1, **options)

    monkeypatch.setattr(process, "ProcessPoolExecutor", small_pool)
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    assert list(workers.in_workers(abs, range(-100, 0), 128)) == list(range(100, 0, -1))
    assert sizes == [61]
