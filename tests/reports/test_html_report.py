"""The HTML report, as a browser shows it."""

import shutil

import pytest

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MARKUP = "</script><img src=x onerror=alert(1)><!--"
SCALE = '''
    def scale(data, factor=2):
        """Scale \N{ROCKET} the intervall.

        :param data: The input.
        :param factor: How much. Default is 3.
        """
        return data * factor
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


@pytest.fixture(scope="module")
def browser():
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not executable:
        pytest.skip("no Chromium or Chrome is on PATH")
    offline = ["--disable-background-networking", "--disable-component-update"]
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=offline)


@pytest.fixture
def show(browser, work):
    """Open the report on lib/. It must raise no error, and load nothing but itself."""
    page = browser.new_page()
    report = work.root / "report.html"
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def open_report(*arguments):
        done = work.run("check", "lib", "--format=html", "--output", report, *arguments)
        assert done.status in (0, 1), done.err
        page.goto(report.as_uri())
        return page

    yield open_report
    page.close()
    assert errors == []
    assert requests == [report.as_uri()]


@pytest.fixture
def page(show, work):
    work.write("lib/scale.py", SCALE)
    work.write("lib/norms.py", NORMS)
    return show()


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
    expect(page.get_by_text("Sharing text is no fault.")).to_be_visible()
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


def test_a_long_report_is_drawn_a_page_at_a_time(show, work):
    work.write("lib/many.py", "".join(SCALE.replace("scale", f"op{n}") for n in range(120)))
    page = show("--select=wrong-default")
    expect(page.locator("article")).to_have_count(50)
    page.keyboard.type("nn")
    expect(page.locator("#status")).to_have_text("120 of 120, showing 101 to 120")
    page.keyboard.press("k")
    expect(page.locator("article:focus h2")).to_contain_text("op99:")
