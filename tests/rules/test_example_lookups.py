"""Examples and links are judged against other folders, in a build and through the cache."""

USER = '''def scale_rows(data):
    """Stretch each row, unlike :func:`scale_columns`.

    >>> from pkg.far.tools import pad
    >>> pad(scale_rows([1]), width=2)
    """
'''
BOTH = ["broken-example", "dead-name"]


def write_package(work):
    for folder in ("pkg", "pkg/far", "pkg/remote"):
        work.write(f"{folder}/__init__.py", "")
    work.write("pkg/user.py", USER)
    work.write("pkg/far/tools.py", "def pad(data, size=1):\n    pass\n")
    work.write("pkg/remote/more.py", "")


def test_a_cached_verdict_follows_the_files_that_it_rests_on(work):
    def rules():
        return sorted(finding["rule"] for finding in work.findings("pkg"))

    write_package(work)
    assert rules() == BOTH
    work.write("pkg/remote/more.py", "def scale_columns(data):\n    pass\n")
    assert rules() == ["broken-example"]
    work.edit("pkg/far/tools.py", "size", "width")
    work.write("pkg/remote/more.py", "")
    assert rules() == ["dead-name"]


def test_a_build_finds_the_same(work):
    write_package(work)
    work.site(".. automodule:: pkg.user\n   :members:\n")
    assert sorted(work.build().rules) == BOTH


def test_what_is_made_at_run_time_is_not_judged(work):
    work.write("pkg/__init__.py", "")
    work.write("pkg/units.py", "from filler import fill, this_module\n\nfill(this_module())\n")
    work.write(
        "pkg/shapes.py",
        '''class Shape:
    """A figure.

    >>> from pkg.units import metre
    >>> Shape(lazy=True)
    """

    def __new__(cls, sides=None, lazy=False):
        return super().__new__(cls) if sides else print

    def __init__(self, sides, lazy=False):
        self.sides = sides
''',
    )
    assert work.findings("pkg") == []


def test_a_star_import_hides_no_submodule(work):
    work.write("pkg/__init__.py", "from pkg.mesh import *\n")
    work.write("pkg/mesh/__init__.py", "from .mesh import Mesh\nfrom .lines import Line\n")
    work.write("pkg/mesh/lines.py", "class Line:\n    pass\n")
    text = "Unlike :class:`pkg.mesh.Line` or `pkg.mesh.Gone`, it feeds the `pkg.mesh.io` logger."
    work.write("pkg/mesh/mesh.py", f'class Mesh:\n    """{text}"""\n')
    assert [finding["subject"] for finding in work.findings("pkg")] == ["pkg.mesh.Gone"]


def test_a_variable_that_a_star_import_brings_hides_the_submodule(work):
    work.write("pkg/clocks/__init__.py", "from .clock import *\nfrom .dial import *\n")
    work.write("pkg/clocks/clock.py", "clock = object()\n")
    work.write("pkg/clocks/dial.py", "__all__ = ['face']\ndial = face = object()\n")
    work.write("pkg/__init__.py", '"""See `pkg.clocks.clock.tick` and `pkg.clocks.dial.turn`."""\n')
    assert [finding["subject"] for finding in work.findings("pkg")] == ["pkg.clocks.dial.turn"]
