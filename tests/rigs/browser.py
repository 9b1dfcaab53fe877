"""The page in the system's Chromium."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from hangtime.client.pairing import new_code
from tests.rigs.waiting import until

AXE = Path(__file__).parents[2] / "controller/dashboard/node_modules/axe-core/axe.min.js"
PHONE = (390, 664)  # what Safari leaves to a page on a recent iPhone
TELEVISIONS = [(1024, 768), (1280, 800), (1280, 720), (1920, 1080)]
# An ordinary user's table has this fault, and root's has not. Its line would take up room.
HIDE_PRIORITY = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".fault[data-code=priority] { display: none !important }");
  document.adoptedStyleSheets = [sheet];
}"""
LINGER_MS = 1200  # a place above STOP stays empty for so long before another button takes it
# For a test of many taps: new buttons neither wait for their place nor ignore the first taps.
NO_SETTLING = f"""later = setTimeout;
    setTimeout = (job, ms) => later(job, [350, {LINGER_MS}].includes(ms) ? 0 : ms);"""
# The league's waits, for a page's turn and a final score to be read, are cut short.
NO_LEAGUE_WAITS = """soon = setTimeout;
    setTimeout = (job, ms) => soon(job, [12_000, 30_000].includes(ms) ? 300 : ms);"""
# While `held` is a list, what the page sends waits in it.
HOLD_BACK = """
held = null;
transmit = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  held ? held.push(() => transmit.call(this, data)) : transmit.call(this, data);
};
"""
# A browser goes back in its own time, and a link that is opened before it gets there is lost.
HAS_GONE_BACK = """() => history.state?.["hangtime.views.1"].at(-1).browsing
  === document.querySelector(".app")?.dataset.view"""
# Counts the times that a finger lands.
COUNT_TAPS = 'taps = 0; addEventListener("pointerdown", () => taps++, true);'
# Of these elements, the ones that can't be wholly seen as the page now stands.
OUT_OF_VIEW = """(all) => all.filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const frame = each.closest(".strip") ?? each; // a field that has just come up takes no touch
  return each.checkVisibility() && ![top + 2, bottom - 2].every(
    (y) => frame.contains(document.elementFromPoint((left + right) / 2, y)));
}).map((each) => each.ariaLabel ?? each.textContent)"""
# Notes each word that the motor's lamp shows.
WATCH_LAMP = """
lamp = [];
new MutationObserver(() => {
  const word = document.querySelector(".motor")?.textContent;
  if (word && word !== lamp.at(-1)) lamp.push(word);
}).observe(document, { subtree: true, childList: true, characterData: true });
"""
# Each new context would draw an address bar's popups, and start a spare process. This list
# replaces Playwright's own, so it repeats those that matter here.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "PaintHolding,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,DestroyProfileOnBrowserClose,"
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PreconnectToSearch"
)
LOCAL_NAMES = "--host-resolver-rules=MAP *.local 127.0.0.1"
expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    """The headless shell, which has no windows to keep up, is the cheaper of the two."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=["--disable-gpu", f"--disable-features={UNWANTED}", LOCAL_NAMES],
        )
        yield browser
        browser.close()


class PhonePage:
    def __init__(self, browser, port, path="/", size=(360, 640), script="", **options):
        self.origin = f"http://127.0.0.1:{port}"
        self.asked, self.errors = [], []
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, has_touch=True, **options)
        self.page = page = self.context.new_page()
        page.set_default_timeout(20_000)
        page.add_init_script(f"({HIDE_PRIORITY})()")
        page.add_init_script(script)
        page.on("request", lambda request: self.asked.append(request.url))
        page.on("websocket", lambda socket: self.asked.append(socket.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console", lambda line: "Security Policy" in line.text and self.errors.append(line.text)
        )
        page.goto(self.origin + path)
        self._devtools = self.context.new_cdp_session(page)
        self.motor = page.locator(".motor")
        self.timer = page.get_by_role("timer", name="Seconds")
        self.slider = page.get_by_role("slider").first

    def pair(self, table):
        """By a link such as the command line prints."""
        self._open_link(new_code(table.data_dir)[0])
        expect(self.button("Say that again")).to_be_enabled()
        return self

    def own(self, table, part=None):
        """Pair as an owner, which opens the console, and go to one of its parts."""
        self._open_link(new_code(table.data_dir, "owner")[0])
        expect(self.item("Settings")).to_be_visible()
        self.has_the_table()
        if part:
            self.item(part).tap()
        return self

    def has_the_table(self):
        """When its state comes, the page may move, and a tap in that moment is lost."""
        expect(self.page.locator(".app")).to_have_attribute("data-live", "true")

    def _open_link(self, code):
        until(lambda: self.page.evaluate(HAS_GONE_BACK))
        self.page.goto(f"{self.origin}/#pair={code}")

    def item(self, title):
        return self.page.locator("button.item", has_text=re.compile(f"^{re.escape(title)} "))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def tap_field(self, yards, which=0):
        """So many yards from the goal line on the left. Each end zone is 10 deep."""
        field = self.page.get_by_role("slider").nth(which)
        box = field.bounding_box()
        field.tap(position={"x": box["width"] * (yards + 10) / 120, "y": box["height"] / 2})

    def slide_on_field(self, yards, by_px):
        box = self.slider.bounding_box()
        self._finger = (box["x"] + box["width"] * (yards + 10) / 120, box["y"] + box["height"] / 2)
        self.touch("Start")
        for share in (0.5, 1):
            self.touch("Move", right_by=by_px * share)
        self.touch("End")

    def named(self, name):
        return self.page.get_by_label(name, exact=True)

    def hold(self, name):
        expect(self.button(name)).to_be_enabled()
        self.button(name).hover()
        self.page.mouse.down()

    def spot_of(self, name):
        expect(self.button(name)).to_be_enabled()
        box = self.button(name).bounding_box()
        return (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def touch(self, kind, name=None, down_by=0, right_by=0):
        """One real touch event: Start, Move, End or Cancel."""
        if name:
            self._finger = self.spot_of(name)
        x, y = self._finger
        points = [] if kind in ("End", "Cancel") else [{"x": x + right_by, "y": y + down_by}]
        self._devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )

    def set_text_size(self, scale):
        """As the browser's own setting does."""
        self._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": round(16 * scale)}})

    def shows(self, text):
        expect(self.page.locator("body")).to_contain_text(text)

    def serious_faults(self, *rules):
        """By the given rules of axe, or else by all."""
        if not self.page.evaluate("'axe' in window"):
            self._devtools.send("Runtime.evaluate", {"expression": AXE.read_text()})
        options = {"resultTypes": ["violations"], **({"runOnly": list(rules)} if rules else {})}
        found = self.page.evaluate("async (how) => (await axe.run(how)).violations", options)
        return [
            (fault["id"], fault["nodes"][0]["html"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]

    def out_of_view(self, selector):
        return self.page.locator(selector).evaluate_all(OUT_OF_VIEW)

    def room(self):
        """The height that the buttons above STOP have."""
        return self.page.locator(".panel, .dock").evaluate_all(
            "(parts) => parts.reduce((sum, part) => sum + part.offsetHeight, 0)"
        )

    def overflows(self):
        """What reaches past the side of the screen. Captions and names are cut off by design, and
        a bracket scrolls."""
        return self.page.evaluate(
            """[...document.querySelectorAll("body *:not(.captions *, .name *, .bracket *)")]
                .filter((each) => each.getBoundingClientRect().right > innerWidth + 1)
                .map((each) => each.outerHTML.slice(0, 80))"""
        )
