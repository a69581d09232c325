from editor_client import Editor

TEXT = '''\
def shift(data, offset):
    """Move the elements along.

    Args:
        data: The values.
        offset: How far they go.
        offset: A distance.
        legacy: An old switch.
    """
'''


def test_each_likely_edit_is_an_action_that_is_not_preferred(work):
    editor = Editor(work.root)
    uri = editor.open(work.write("ops.py", TEXT))
    editor.answer(uri)
    fixes = {one["title"]: one for one in editor.actions(uri) if " fix " in one["title"]}
    assert list(fixes) == [
        "opdoc: unsafe fix duplicate-param: remove 'offset' from line 7",
        "opdoc: unsafe fix duplicate-param: remove 'offset' from line 6",
        "opdoc: unsafe fix unknown-param: remove 'legacy' from line 8",
    ]
    assert not any(one.get("isPreferred") for one in fixes.values())
    editor.apply(list(fixes.values())[1])
    assert editor.texts[uri] == TEXT.replace("        offset: How far they go.\n", "")
    assert editor.quit() == 0
