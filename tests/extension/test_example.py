"""The example site, its drifted twin, and the README's account of them."""

import re

from conftest import ROOT, sphinx_build

from sphinxext_opdoc.rules.catalogue import RULES


def test_the_example_builds_clean(tmp_path):
    build = sphinx_build("example_docs", tmp_path, "-W", cwd=ROOT)
    assert (build.status, build.err) == (0, "")


def test_the_twin_holds_a_slip_for_each_rule_as_the_readme_shows(tmp_path):
    build = sphinx_build("example_docs/drifted", tmp_path, "-W", "-D", "opdoc_hints=1", cwd=ROOT)
    assert build.status == 1
    hinted = re.findall(r"HINT: .*\[opdoc\.([\w-]+)\]", build.out)
    assert {*build.rules, *hinted} == RULES.keys() - {"outdated-name"}
    stale = [rule for name, _, rule in build.warnings if name == "guide.rst"]
    assert stale == ["broken-example", "dead-name"]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    shown = re.findall(r"^example_docs/.*WARNING.*$", readme, re.MULTILINE)
    assert shown
    assert set(shown) <= set(build.err.splitlines())


def test_links_to_operators_can_be_read_on_a_phone(browser, tmp_path):
    sphinx_build("example_docs", tmp_path, cwd=ROOT)
    page = browser.new_page(viewport={"width": 375, "height": 700})
    page.goto((tmp_path / "cpp.html").as_uri())

    def brightness(selector, style):
        colour = page.locator(selector).first.evaluate(f"one => getComputedStyle(one).{style}")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    ground = brightness(".sphinxsidebar", "backgroundColor")
    assert abs(brightness(".sphinxsidebar a code", "color") - ground) > 125
    assert brightness(".body a code.xref", "color") == brightness(".body a.reference", "color")
