"""The page in a browser that Playwright can't drive. It answers to `PhonePage`'s words."""

from hangtime.client.pairing import new_code
from tests.rigs.browser import HAS_GONE_BACK, PHONE
from tests.rigs.waiting import until

POLL_S = 0.1
CONTROL = "\ue009"  # as WebDriver names that key
# The middle of the control with this name, once a finger there would reach it.
SPOT = """([name, across]) => {
  // Not by `labels`: once that has been read, WebKitGTK 2.50 may crash after a reload.
  const label = (each) => each.closest("label") ?? document.querySelector(`[for="${each.id}"]`);
  const words = (each) => (each.ariaLabel ?? (label(each) ?? each).firstChild?.textContent)?.trim();
  const found = [...document.querySelectorAll("button, a, input, [role=slider]")].find(
    (each) => each.matches(":not(:disabled, :disabled *)")
      && [words(each), each.textContent, each.role].includes(name));
  const reach = () => {
    const { left, top, width, height } = found.getBoundingClientRect();
    const spot = [left + width * across, top + height / 2].map(Math.round);
    return found.contains(document.elementFromPoint(...spot)) ? spot : null;
  };
  return found && (reach() ?? (found.scrollIntoView({ block: "center" }), null));
}"""
NOTE_ERRORS = """() => {
  const note = (what) => sessionStorage.errors = (sessionStorage.errors ?? "") + what;
  addEventListener("error", (event) => note(event.message));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}"""
# A list's options open in a window of the system's, which takes no pointer from a driver.
CHOOSE = """([id, value]) => {
  const list = document.getElementById(id);
  list.value = value;
  list.dispatchEvent(new Event("change", { bubbles: true }));
}"""


class DrivenPage:
    def __init__(self, command, port, pointer):
        self.command, self._pointer = command, pointer
        self.origin = f"http://127.0.0.1:{port}"
        command("Navigate", url=self.origin)
        self.evaluate(NOTE_ERRORS)
        frame = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        command("SetWindowRect", width=PHONE[0] + frame[0], height=PHONE[1] + frame[1])
        self.wait_for("(size) => String([innerWidth, innerHeight]) === String(size)", PHONE)

    @property
    def errors(self):
        return self.evaluate("() => sessionStorage.errors ?? ''")

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self.command("ExecuteScript", script=script, args=[argument])

    def wait_for(self, function, argument=None):
        return until(lambda: self.evaluate(function, argument), poll_s=POLL_S)

    def reload(self):
        self.command("Refresh")
        self.evaluate(NOTE_ERRORS)

    def own(self, table):
        code = new_code(table.data_dir, "owner")[0]
        self.wait_for(HAS_GONE_BACK)
        self.evaluate("(code) => { location.hash = `pair=${code}` }", code)
        self.spot_of("Settings")
        self.wait_for("() => document.querySelector('.app').dataset.live === 'true'")

    def text(self, selector):
        return self.evaluate("(what) => document.querySelector(what)?.textContent", selector)

    def shows(self, text):
        self.wait_for("(text) => document.body.textContent.includes(text)", text)

    def spot_of(self, name, across=0.5):
        return self.wait_for(SPOT, [name, across])

    def tap(self, *names, across=0.5):
        for name in names:
            self._act(self._move(*self.spot_of(name, across)), _button("Down"), _button("Up"))

    def hold(self, name):
        self._act(self._move(*self.spot_of(name)), _button("Down"))

    def slide_to(self, x, y):
        self._act(self._move(x, y))

    def let_go(self):
        self._act(_button("Up"))

    def type(self, name, text):
        self.tap(name)
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])

    def paste(self):
        """What the clipboard puts into a field."""
        self.evaluate("() => document.body.appendChild(document.createElement('textarea')).focus()")
        presses = [("keyDown", CONTROL), ("keyDown", "v"), ("keyUp", "v"), ("keyUp", CONTROL)]
        keys = [{"type": kind, "value": key} for kind, key in presses]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])
        pasted = self.wait_for("() => document.querySelector('textarea').value")
        self.evaluate("() => document.querySelector('textarea').remove()")
        return pasted

    def choose(self, list_id, value):
        self.wait_for("(id) => Boolean(document.getElementById(id))", list_id)
        self.evaluate(CHOOSE, [list_id, value])

    def _move(self, x, y):
        return {"type": "pointerMove", "x": x, "y": y, "duration": 0}

    def _act(self, *actions):
        source = {"type": "pointer", "id": "finger", "parameters": {"pointerType": self._pointer}}
        self.command("PerformActions", actions=[{**source, "actions": actions}])


def _button(way):
    return {"type": f"pointer{way}", "button": 0}
