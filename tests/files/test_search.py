from sphinxext_opdoc.files.search import shared_search
from sphinxext_opdoc.files.store import Store, path_asked_about


def written(folder, **contents):
    for name, content in contents.items():
        (folder / name).write_text(content)
    return [str(folder / name) for name in contents]


def test_a_pattern_is_tried_on_each_line_that_has_the_word(tmp_path):
    paths = written(
        tmp_path, a="# Pad\nx = Pad\nclass Pad", b="class Padded: Pad\n", c="class Pad:"
    )
    found = shared_search(Store(), paths).holding("Pad", r"(?:\A|\n)class ", r"\b")
    assert list(found) == [paths[0], paths[2]]


def test_a_remembered_search_rests_on_the_same_files(tmp_path):
    paths, store = written(tmp_path, a="pad", b="crop"), Store()
    noted = []
    for _ in range(2):
        store.consulted = {}
        assert list(shared_search(store, paths).holding("pad")) == paths[:1]
        noted.append(store.consulted)
    assert noted[0] == noted[1]
    assert list(map(path_asked_about, noted[1])) == paths

    written(tmp_path, b="crop more")
    assert Store().unchanged(noted[1])
    written(tmp_path, b="crop and pad")
    assert not Store().unchanged(noted[1])
    store.refresh()
    assert list(shared_search(store, paths).holding("pad")) == paths
