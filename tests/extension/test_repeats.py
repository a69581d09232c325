"""A slip of markup is reported once in a build: by docutils, or else by opdoc."""

import pytest

OPS = '''
def negate(data):
    """Flip each sign.

    - The first item is long enough to
    run on to a second line.

    Mind ``data` here.

    .. versionadded 1.4
    """


class Scale:
    """Multiply each value."""

    def __init__(self):
        """Start at one.

        .. warnign:: It is slow.
        """
'''
REGISTRY = """
TVM_REGISTER_OP("flip")
    .describe(R"code(Reverse the values.

- The first item is long enough to
run on to a second line.
)code");
"""


@pytest.fixture
def site(work):
    work.write("ops.py", OPS)
    work.write("src/flip.cc", REGISTRY)
    work.site(conf="autoclass_content = 'both'\nopdoc_registries = ['../src']\n")
    return work


def slips(work, build):
    texts = {"ops.py": OPS, "flip.cc": REGISTRY}
    return sorted(
        (name, texts[name].split("\n")[line].split()[1])
        for name, line, rule in build.warnings
        if rule == "markup"
    )


SILENT = [("flip.cc", "on"), ("ops.py", "versionadded")]
EVERY = sorted([*SILENT, ("ops.py", "on"), ("ops.py", "``data`"), ("ops.py", "warnign::")])


@pytest.mark.parametrize("arguments", [(), ("-b", "opdoc", "-j", "2")])
def test_opdoc_says_what_docutils_does_not(site, arguments):
    first = site.build(*arguments)
    assert "Bullet list ends without a blank line" in first.err
    assert slips(site, first) == SILENT
    unchanged = site.build(*arguments)
    assert "Bullet list ends" not in unchanged.err
    assert slips(site, unchanged) == EVERY


def test_nothing_is_left_to_a_silenced_docutils(site):
    assert slips(site, site.build("-D", "suppress_warnings=docutils")) == EVERY
