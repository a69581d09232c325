"""The HTML report, as a browser shows it."""

import re

import pytest

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect

MARKUP = "</script><img src=x onerror=alert(1)><!--"
SCALE = '''
    def scale(data, factor=2):
        """Scale \N{ROCKET} the intervall.

        :param data: The input.
        :param factor: How much. Default is 3.
        """
        return data * factor
'''
UNLISTED = '''
    def clip(data, *, low: int = 0, **rest):
        """Work on the values.

        :param data: The input.
        """
        return data, low, rest
'''
INFLECTED = '''
    def quantize_graph(target):
        """Get the default \N{ROCKET} quantization steps for the given target."""
        return [target.round]

    def finish_graph(target):
        """Get the default \N{ROCKET} quantization steps for the given target."""
        return [target.emit]

    def avg_pool(data):
        """Pool by the mean.

        :param data: The \N{ROCKET} values of which to take the average.
        """

    def max_pool(data):
        """Pool by the largest.

        :param data: The \N{ROCKET} values of which to take the average.
        """
'''
NORMS = '''
    def batch_norm(data):
        """Normalize across a batch.

        :param data: Input to which batch_norm is applied.
        """

    def layer_norm(data):
        """Normalize within each sample.

        :param data: Input to which batch_norm is applied.
        """
'''


@pytest.fixture
def page(show, work):
    work.write("lib/scale.py", SCALE)
    work.write("lib/norms.py", NORMS)
    return show()


@pytest.fixture
def long_page(show, work):
    work.write("lib/many.py", "".join(SCALE.replace("scale", f"op{n}") for n in range(120)))
    return show("--select=wrong-default")


def visit(page, address):
    """Open an address as someone would who was sent it."""
    report = page.url.partition("#")[0]
    page.goto("about:blank")
    page.goto(report + address)


def address(page):
    return page.evaluate("location.hash")


def links(page):
    return [link.get_attribute("href") for link in page.locator("a.link").all()]


def expect_operators(page, *names):
    expect(page.locator("article .op")).to_have_text([re.compile(rf"\.{n}$") for n in names])


def expect_rules(page, *rules):
    expect(page.locator("article .rule")).to_have_text(list(rules))


def test_places_copies_and_fixes_are_marked(page):
    expect(page.locator(".source mark")).to_have_text(
        ["Input to which batch_norm is applied.", "intervall", "3"]
    )
    expect(page.locator(".related figcaption")).to_contain_text("the original, in batch_norm")
    expect(page.locator(".telling")).to_have_text(["batch", "batch"])
    expect(page.locator(".fix").last.locator("mark")).to_have_text(["3", "2"])


def test_bars_filters_and_search_narrow_the_list(page):
    bar = page.locator("#module-chart button", has_text="scale.py")
    bar.click()
    expect_rules(page, "typo", "wrong-default")
    expect(bar).to_be_focused()
    page.select_option("#rule", "typo")
    expect_rules(page, "typo")
    page.click("#clear")
    page.fill("#search", "LAYER copied")
    expect_rules(page, "copy-paste")
    page.check("#fixable")
    expect(page.locator("#findings")).to_have_text("Nothing matches these filters.")
    page.click("#clear")
    page.select_option("#severity", "hint")
    expect_rules(page)


def test_the_keyboard_is_enough(page):
    for key, rule in [("j", "copy-paste"), ("ArrowDown", "typo"), ("k", "copy-paste")]:
        page.keyboard.press(key)
        expect(page.locator("article:focus-visible .rule")).to_have_text(rule)
    page.keyboard.press("e")
    expect(page.locator("article:focus details pre").first).to_be_visible()
    page.keyboard.type("/misspelled\n")
    expect(page.locator("article:focus .rule")).to_have_text("typo")
    page.keyboard.press("Escape")
    expect_rules(page, "copy-paste", "typo", "wrong-default")


def test_it_follows_the_colour_scheme_and_fits_a_phone(page):
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_markup_in_a_docstring_or_a_path_stays_text(show, work):
    work.write(f"lib/{MARKUP}.py", SCALE.replace("How much.", f"{MARKUP} $data."))
    page = show()
    expect(page.locator(".source").last).to_contain_text(f"lib/{MARKUP}.py")
    expect(page.locator(".source").last).to_contain_text(f"{MARKUP} $data.")
    expect(page.locator("img")).to_have_count(0)


def test_a_clean_run_says_so(show, work):
    work.write("lib/scale.py", SCALE.replace("intervall", "interval").replace("is 3", "is 2"))
    page = show()
    expect(page.locator("#findings")).to_have_text("No findings.")
    expect(page.locator("#summary")).to_contain_text("1 operator checked")


def test_a_long_report_is_drawn_a_page_at_a_time(long_page):
    page = long_page
    expect(page.locator("article")).to_have_count(50)
    page.keyboard.type("nn")
    expect(page.locator("#status")).to_have_text("120 of 120, showing 101 to 120")
    page.keyboard.press("k")
    expect(page.locator("article:focus h2")).to_contain_text("op99:")


def test_the_view_outlasts_a_reload_and_can_be_sent(page):
    page.fill("#search", "scale: 'factor'")
    page.select_option("#rule", "wrong-default")
    page.select_option("#module", "scale.py")
    page.select_option("#severity", "warning")
    page.check("#fixable")
    sent = address(page)
    for arrive in (page.reload, lambda: visit(page, sent)):
        arrive()
        expect_rules(page, "wrong-default")
        boxes = [page.input_value(f"#{box}") for box in ("search", "rule", "module", "severity")]
        assert boxes == ["scale: 'factor'", "wrong-default", "scale.py", "warning"]
        expect(page.locator("#fixable")).to_be_checked()


def test_back_undoes_a_whole_search_or_one_filter(page):
    page.keyboard.type("/scale")
    page.select_option("#rule", "typo")
    assert address(page) == "#q=scale&rule=typo"
    page.go_back()
    expect_rules(page, "typo", "wrong-default")
    expect(page.locator("#rule")).to_have_value("")
    page.go_back()
    expect_rules(page, "copy-paste", "typo", "wrong-default")
    expect(page.locator("#search")).to_have_value("")
    page.go_forward()
    expect(page.locator("#search")).to_have_value("scale")


def test_the_boxes_agree_with_the_list_after_a_visit_elsewhere(page, work):
    page.select_option("#rule", "typo")
    page.goto((work.root / "elsewhere.html").as_uri())
    page.go_back()
    expect(page.locator("#rule")).to_have_value("typo")
    expect_rules(page, "typo")


def test_pages_are_in_the_address_and_back_returns_to_the_place(long_page):
    page = long_page
    page.locator("#next").scroll_into_view_if_needed()
    page.click("#next")
    assert address(page) == "#page=2"
    page.go_back()
    expect(page.locator("#page")).to_have_text("Page 1 of 3")
    expect(page.locator("#next")).to_be_in_viewport()
    page.go_forward()
    page.reload()
    expect(page.locator("#status")).to_have_text("120 of 120, showing 51 to 100")


def test_a_link_finds_its_finding_on_any_page_and_behind_any_filter(long_page):
    page = long_page
    page.fill("#search", "op77")
    (link,) = links(page)
    page.click("a.link")
    assert address(page) == f"#q=op77&{link[1:]}"
    for sent in (link, f"{link}&q=op12&page=3"):
        visit(page, sent)
        expect(page.locator("article[aria-current]:focus h2")).to_contain_text("op77:")
        expect(page.locator("article:focus")).to_be_in_viewport(ratio=1)
        expect(page.locator("#page")).to_have_text("Page 2 of 3")


def test_links_outlast_edits_elsewhere_and_a_dead_one_says_so(page, show, work):
    copy, typo, default = links(page)
    work.edit("lib/norms.py", "def batch_norm", "import math\n\ndef batch_norm")
    work.edit("lib/scale.py", "the intervall.", "the interval.\n\n    More is said here.")
    page = show("--hints")
    assert {copy, default} <= set(links(page))
    visit(page, typo)
    expect(page.locator("#notice")).to_contain_text("The linked finding is not in this report.")
    expect(page.locator("article.warning")).to_have_count(2)


def test_a_link_does_not_pass_to_a_like_finding(show, work):
    text = 'def clip(data):\n    """Clip ``low` here.\n\n    And then ``high` there.\n    """\n'
    work.write("lib/clip.py", text)
    _, second = links(show())
    work.edit("lib/clip.py", "``low`", "``low``")
    assert links(show()) == [second]


def test_a_malformed_address_still_shows_the_report(page):
    for sent in ("#%", "#&&=&page=-3", "#page=99", "#page=x&__proto__=1", "#fixable=0"):
        visit(page, sent)
        expect(page.locator("#status")).to_have_text("3 of 3")
    visit(page, "#rule=<img src=x>&module=scale.py&severity=%E0%A4")
    expect(page.locator("#notice")).to_contain_text("<img src=x>")
    expect(page.locator("#rule")).to_have_value("")
    expect_rules(page, "typo", "wrong-default")
    page.click("#clear")
    expect(page.locator("#notice")).to_be_empty()


def test_a_location_finds_its_card(page, work):
    shown = page.locator(".source .where").last.inner_text()
    assert shown == "lib/scale.py:5:41"
    for typed in (shown, f"{shown}:", "(scale.py:5)", r"lib\scale.py:5", f"{work.root}/{shown}"):
        page.fill("#search", typed)
        expect_rules(page, "wrong-default")
    page.fill("#search", "norms.py:4")  # The copy's original.
    expect_rules(page, "copy-paste")
    for typed in ("cale.py:5", "scale.py:50", "scale.py:5:1"):
        page.fill("#search", typed)
        expect_rules(page)


def test_operators_come_before_other_matches(show, work):
    names = ("clip", "padding", "add_bias", "add")
    work.write("lib/ops.py", "".join(UNLISTED.replace("clip", name) for name in names))
    page = show("--select=undocumented-param")
    page.fill("#search", "add")
    expect_operators(page, *reversed(names))
    expect(page.locator("#status")).to_have_text("4 of 4; operator matches (3) come first")
    expect(page.locator(".divider + article h2")).to_contain_text("clip:")


def test_escape_undoes_the_least(page):
    page.select_option("#rule", "typo")
    page.keyboard.type("/scale\ne")
    expect(page.locator("article details[open]")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("article details[open]")).to_have_count(0)
    assert address(page) == "#q=scale&rule=typo"
    page.keyboard.press("/")
    page.keyboard.press("Escape")
    assert address(page) == "#rule=typo"


def test_j_goes_on_from_what_is_in_view(long_page):
    for number in (20, 40):  # The second time, a card far above has the focus.
        card = long_page.locator("article").nth(number)
        card.evaluate("card => card.scrollIntoView()")
        long_page.keyboard.press("j")
        expect(card).to_be_focused()


def test_the_filter_bar_never_covers_the_card_in_focus(long_page):
    page = long_page
    for width in (375, 900, 1060, 1265):
        page.set_viewport_size({"width": width, "height": 600})
        page.keyboard.type("jjjjjjkkkk")
        bar, card = (page.locator(one).bounding_box() for one in ("#filters", "article:focus"))
        assert card["y"] >= max(0, bar["y"] + bar["height"])
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_copy_stands_beside_its_original(page):
    for width in (900, 1060, 1250, 1600):
        page.set_viewport_size({"width": width, "height": 700})
        copy, original = (page.locator(one).first.bounding_box() for one in (".source", ".related"))
        assert copy["y"] == original["y"]


def test_any_form_of_a_telling_word_is_marked_and_explained(show, work):
    work.write("lib/ops.py", INFLECTED)
    page = show()
    expect(page.locator(".source .telling")).to_have_text(["quantization", "average"])
    expect(page.locator(".related .telling")).to_have_text(["quantization", "average"])
    expect(page.locator(".legend").first).to_contain_text("they fit the original")


def test_a_missing_entry_is_shown_with_the_signature(show, work):
    work.write("lib/ops.py", UNLISTED)
    page = show()
    expect(page.locator(".signature code")).to_have_text("clip(data, *, low: int = 0, **rest)")
    expect(page.locator(".signature mark")).to_have_text("low")


def test_hints_look_different_and_say_that_they_fail_nothing(page, show, work):
    page.select_option("#severity", "hint")
    expect(page.locator("#findings")).to_contain_text("only with --hints")
    work.write("lib/ops.py", 'def clip(data):\n    """Limit the values."""\n')
    page = show("--hints")
    hint, warning = (page.locator(f"article.{one}").first for one in ("hint", "warning"))
    expect(hint).to_contain_text("never fails a run")
    expect(warning).not_to_contain_text("never fails a run")
    expect(hint).to_have_css("border-left-style", "dashed")
    expect(warning).to_have_css("border-left-style", "solid")


def test_a_long_module_keeps_the_name_of_its_file(show, work):
    folder = "frontends/interchange_formats/converters/experimental/second_generation"
    work.write(f"lib/{folder}/scale.py", SCALE)
    work.write("lib/norms.py", NORMS)
    page = show()
    expect(page.locator("#module option").last).to_have_text(f"scale.py in {folder}")
    end_shows = """label => {
        const range = document.createRange();
        range.selectNode(label.firstChild.lastChild);
        const [name, room] = [range, label].map((one) => one.getBoundingClientRect());
        return `${range}` === "scale.py" && name.left >= room.left && name.right <= room.right + 1;
    }"""
    label = page.locator("#module-chart .label").first
    assert label.evaluate(end_shows)
    page.set_viewport_size({"width": 375, "height": 700})
    expect(label).to_be_hidden()
    page.get_by_text("By module").click()
    assert label.evaluate(end_shows)


def test_the_keyboard_can_skip_the_charts(page):
    page.focus("#clear")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("article").first).to_be_focused()


def test_a_fix_that_adds_a_line_removes_none(show, work):
    text = 'def clip():\n    """Clip.\n\n    Modes:\n    - hard\n    - soft\n    """\n'
    work.write("lib/ops.py", text)
    page = show()
    expect(page.locator(".fix .line")).to_have_text(["", "- hard"])
    expect(page.locator(".fix .new")).to_have_attribute("data-margin", "5 +")
    expect(page.locator(".fix .old")).to_have_count(0)


def test_an_operator_is_found_by_the_names_that_users_import(show, work):
    work.write(
        "lib/__init__.py", "from lib._core.ops import scale as resize\nfrom ._core import nn"
    )
    work.write("lib/_core/__init__.py", "")
    work.write("lib/_core/ops.py", SCALE)
    work.write("lib/_core/nn/__init__.py", "from .layers import *\n")
    layer = 'class Dense:\n    def call(self):\n        """Use the recieved data."""\n'
    work.write("lib/_core/nn/layers.py", layer)
    page = show("--select=typo")
    for typed, name in [
        ("lib.resize", "scale"),
        ("lib.nn.Dense.call", "call"),
        ("nn.Dense", "call"),
    ]:
        page.fill("#search", typed)
        expect_operators(page, name)
    page.fill("#search", "lib.nn.scale")
    expect_operators(page)


def test_an_assigned_operator_is_found_by_its_exported_name(show, work):
    work.write("lib/__init__.py", "from .ops import total\n")
    made = 'total = make(sum)\ntotal.__doc__ = "Add the recieved values."\n'
    work.write("lib/ops.py", f"from elsewhere import make\n{made}")
    page = show()
    page.fill("#search", "lib.total")
    expect_operators(page, "ops.total")


def test_a_pasted_line_of_the_text_report_finds_its_finding(show, work):
    for name in ("lib/scale.py", "lib/old copy/scale.py"):
        work.write(name, SCALE)
    work.write("lib/norms.py", NORMS)
    page = show()
    *blocks, _ = work.run("check", "lib").out.split("\n\n")
    assert len(blocks) == 5
    for block in blocks:
        line = block.partition("\n")[0]
        for pasted in (line, block.replace("\n", " "), line[: line.rindex(" [") - 4]):
            page.fill("#search", pasted)
            expect(page.locator(".source .where")).to_have_text([line.partition(": ")[0]])
    line, source, _, original = blocks[0].split("\n")
    of_sphinx = re.sub(r":\d+: warning:", ": WARNING:", line).replace("[", "[opdoc.")
    for pasted in (source, original, f"{work.root}/{of_sphinx}", line.replace(".py:", ".py:7", 1)):
        page.fill("#search", pasted)
        expect_rules(page, "copy-paste")


def test_modules_are_listed_in_the_order_of_their_labels(show, work):
    for name in ("a/zoom.py", "b/Crop.py", "b/add.py", "pad.py", "a/add.py"):
        work.write(f"lib/{name}", SCALE)
    expect(show().locator("#module option")).to_have_text(
        ["All modules", "add.py in a", "add.py in b", "Crop.py in b", "pad.py", "zoom.py in a"]
    )


def test_arrows_among_findings_make_no_step_in_the_history(long_page):
    page = long_page
    page.select_option("#rule", "wrong-default")
    page.locator("article").last.focus()
    for key in ["ArrowDown", "ArrowUp", "ArrowDown", "ArrowDown"]:
        page.keyboard.press(key)
    assert address(page) == "#rule=wrong-default&page=2"
    page.go_back()
    assert address(page) == ""


def test_arrows_in_a_list_make_one_step_in_the_history(page):
    page.select_option("#module", "scale.py")
    page.focus("#rule")
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    expect_rules(page, "wrong-default")
    page.go_back()
    assert address(page) == "#module=scale.py"


def test_focus_outlasts_a_change_of_view(long_page):
    page, focused = long_page, long_page.locator("article:focus h2")
    page.keyboard.type("/op77\n")
    page.keyboard.press("Escape")
    expect(page.locator("#page")).to_have_text("Page 2 of 3")
    expect(focused).to_contain_text("op77:")
    expect(focused).to_be_in_viewport()
    page.go_back()
    expect(page.locator("article")).to_have_count(1)
    expect(focused).to_contain_text("op77:")
    page.keyboard.press("/")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(focused).to_contain_text("op0:")
    page.focus("#rule-chart button")
    for key in ("Enter", "Escape"):
        page.keyboard.press(key)
        expect(page.locator("#rule-chart button")).to_be_focused()


@pytest.mark.parametrize("width", [320, 375])
def test_on_a_phone_the_bar_is_steady_and_the_first_result_in_view(long_page, width):
    page = long_page
    page.set_viewport_size({"width": width, "height": 400})  # What a keyboard leaves.
    bar = page.locator("#filters").bounding_box()
    page.get_by_text("By rule").click()
    for change in (
        lambda: page.click("#rule-chart button"),
        lambda: page.type("#search", "op7"),
        lambda: page.type("#search", "7"),
        lambda: page.check("#fixable"),
        lambda: page.click("#clear"),
        lambda: page.select_option("#module", "many.py"),
    ):
        change()
        assert page.locator("#filters").bounding_box() == bar
        message = page.locator("article h2").first.bounding_box()
        assert bar["y"] + bar["height"] <= message["y"] <= 400 - message["height"]
        page.evaluate("scrollBy(0, 900)")
    for control in page.locator("#filters :is(input, select, button):visible").all():
        box = control.bounding_box()
        assert box["y"] + box["height"] <= bar["height"]
        assert box["x"] + box["width"] <= width
