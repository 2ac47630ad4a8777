import os

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=10_000)
SCREEN = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}
"""With no GPU, drawing the frames of each slide and burst would take much of the suite's time."""


# Playwright runs a loop in this thread, which must end before any async test elsewhere.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ.get("SANDTABLE_TEST_BROWSER"))


@pytest.fixture
def new_page(chromium):
    """Each is a browser of its own. A script error or a breach of the content policy fails the test."""
    contexts, errors = [], []

    def new(**options):
        contexts.append(chromium.new_context(**SCREEN | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        return page

    yield new
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def join(new_page):
    def join(table, name, side=None, role="player", **options):
        invite = {"table": table.path.split("/")[-1], "side": side, "role": role}
        path = table.gm.bot.post(f"{table.campaign.path}/invites", invite)["path"]
        page = new_page(**options)
        page.goto(table.gm.bot.server.url + path)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join").click()
        expect(page.locator("#link")).to_have_text("Live")
        return page

    return join
