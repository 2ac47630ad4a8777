"""From a click in one browser to the paint in another, and the page's weight: `python -m bench.paint`."""

import gzip
import os
import shutil

from playwright.sync_api import sync_playwright

from bench.harness import running_server, summary
from tests.support.pages import button

# Both pages are on one machine, so they share a clock.
NOW = "performance.timeOrigin + performance.now()"
NOTE_CLICKS = f"document.addEventListener('click', () => window.clicked = {NOW}, true)"
AWAIT_PAINT = f"""() => {{ window.painted = new Promise((done) => new MutationObserver((_, observer) => {{
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done({NOW})));
}}).observe(document.querySelector('#log'), {{childList: true}})) }}"""


def open_page(browser, table, side, weights):
    def weigh(response):
        if response.request.resource_type in ("script", "stylesheet"):
            weights[response.url] = len(gzip.compress(response.body()))

    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.on("response", weigh)
    invite = table.gm.bot.post(f"{table.campaign.path}/invites", {"table": table.path.split("/")[-1], "side": side})
    page.context.request.post(table.gm.bot.server.url + invite["path"], form={"name": side})
    page.goto(table.gm.bot.server.url + table.path)
    page.wait_for_selector("[data-link=live]")
    page.evaluate(NOTE_CLICKS)
    return page


def main():
    latencies, weights = [], {}
    with running_server() as server, sync_playwright() as playwright:
        path = os.environ.get("SANDTABLE_TEST_BROWSER") or shutil.which("chromium")
        browser, table = playwright.chromium.launch(executable_path=path), server.table()
        pages = {side: open_page(browser, table, side, weights) for side in table.players}
        table.gm.do({"type": "place", "unit": table.id_of("Blue Three"), "position": [530, 900]})
        table.gm.do({"type": "roll_initiative"})
        while side := table.gm.view()["turn"].get("side"):
            [other] = [page for page in pages.values() if page is not pages[side]]
            other.wait_for_timeout(400)
            other.evaluate(AWAIT_PAINT)
            button(pages[side], "End turn").click()
            latencies.append((other.evaluate("window.painted") - pages[side].evaluate("window.clicked")) / 1000)
    print(f"click to paint in another browser   {summary(latencies)}")
    print(f"scripts and styles, gzipped         {sum(weights.values()) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
