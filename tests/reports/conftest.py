import pytest


@pytest.fixture
def show(browser, work):
    """Open the report on lib/. It must raise no error, and load nothing but itself."""
    page = browser.new_page()
    report = work.root / "report.html"
    elsewhere = work.write("elsewhere.html", "<p>Another page</p>")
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
    assert {url.partition("#")[0] for url in requests} <= {report.as_uri(), elsewhere.as_uri()}
