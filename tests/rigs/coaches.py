"""Two coaches who play a whole game with the buttons alone.

They look at the state where real coaches would look at the board, and find choices by ear.
"""

import random
import time

from hangtime.core.panel.buttons import SECOND_TAP_MS
from tests.rigs.waiting import until


class LivePanel:
    """A real table, with what the coaches use of a ClockTable."""

    def __init__(self, live):
        self._live = live
        self.wait = time.sleep

    @property
    def state(self):
        self._live.phone.send("ping")  # whatever the presses changed comes before its reply
        return self._live.phone.state

    @property
    def words(self):
        return [event["text"] for event in self._live.phone.events("said")]

    @property
    def motor_on(self):
        return self._live.pins.motor_on

    def press(self, button, seconds=0.08):
        told = len(self.words)
        self._live.pins.hold(button)
        time.sleep(seconds)
        self._live.pins.let_go(button)
        time.sleep(0.06)
        if button in ("up", "down"):
            until(lambda: len(self.words) > told)


class Coaches:
    def __init__(self, table, seed=1, listen_s=0):
        self.table = table
        self.transcript = []  # each press, and the index of the first words after it
        self._random = random.Random(seed)
        self._listen_s = listen_s

    def new_game(self, alone=False, real_dice=False):
        self.choose("New game")
        self.press("up" if alone else "down", "up" if real_dice else "down")

    def play_to_the_end(self):
        for _ in range(3000):
            state = self.table.state
            if state["game"]["winner"]:
                return state["game"]
            if state["procedure"]:
                self._play_step(state)
            else:
                self._between_plays(state)
        raise AssertionError(self.script()[-2000:])

    def script(self):
        words, ends = self.table.words, [at for _, at in self.transcript[1:]] + [None]
        presses = zip(self.transcript, ends, strict=True)
        return "\n".join(f"{name:8}{' '.join(words[at:end])}" for (name, at), end in presses)

    def press(self, *buttons, **held):
        for button in buttons:
            self.transcript.append((button, len(self.table.words)))
            self.table.press(button, **held)

    def choose(self, label):
        for _ in range(40):
            self.press("up")
            if self.table.words[-1] == label:
                return self.press("next")
        raise AssertionError(f"{label} is not among {self.table.words[-40:]}")

    def _play_step(self, state):
        run, offered = state["run"], [form["action"] for form in state["actions"]]
        step = state["procedure"]["step"]
        asks = any(
            (form["action"], form["place"]) == ("answer", "step") for form in state["actions"]
        )
        if state["motor"]["on"]:
            self.table.wait(0.2)
            if run["mode"] == "open":
                self.press(run["team"] or "home")
                self.table.wait(0.55)
        elif asks and step != "distance" and self._random.random() < 0.7:
            self._listen()
            self.press(self._random.choice(["next", "next", "next", "down", "up"]))
        elif run and ("next" not in offered or self._random.random() < 0.2):
            self.table.wait(0.55)
            self.press(run["team"] or "home")
            self.table.wait(0.1)
        elif "next" in offered:
            self.press("next")
        elif step == "distance":
            self.press("up", "next")

    def _between_plays(self, state):
        game = state["game"]
        due = [form for form in state["actions"] if form["due"]]
        blanks = [f for f in due[0]["fields"] if not f.get("fixed") and not f.get("optional")]
        if len(due) > 1 and game["waiting"]:
            self.press(self._random.choice(["up", "down"]))
        elif len(due) > 1:
            self.press(*["up"] * self._random.randrange(3), "next")
        elif blanks and game["phase"] == "try":
            self.press("next")
            self._fill(blanks[0])
        elif blanks or game["waiting"] or due[0]["action"] == "play":
            for blank in blanks or [None]:
                self._fill(blank)
        elif game["phase"] != "scrimmage" or game["down"] < 4:
            self.table.wait(self._listen_s)
            self.press("next")
        elif game["ball_on"] < 60:
            self.choose("Punt")
        else:
            self.choose("Field goal")
            if self.table.state["rev"] == state["rev"]:
                self.press(self._random.choice(["up", "down"]))  # is it good?

    def _listen(self):
        self.table.wait(SECOND_TAP_MS / 1000)

    def _fill(self, field):
        self._listen()
        if field and (field["type"] == "boolean" or len(field.get("options", ())) == 2):
            usual = ["next"] * 4 if "default" in field else []
            self.press(self._random.choice([*usual, "up", "down"]))
        elif field and field["type"] == "choice":
            self.press(*["up"] * self._random.choice([0, 0, 0, 1, 3]), "next")
        else:
            if field and field.get("side"):
                if self._random.random() < 0.5:
                    self.press("up", seconds=self._random.choice([0.7, 1.3, 3.1]))
                self.press(*self._random.choice([["down"], [], ["up"] * 2, ["up"] * 4]))
            self.press("next")
