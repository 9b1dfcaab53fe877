"""What a real sound server receives, and which of ALSA's cards is opened."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.rigs.waiting import until


def heard_in_a_run(live, hall, seconds, stop_after_s=None):
    """When each sound began, in whole seconds from the closing of the relay."""
    until(lambda: len(hall.samples) > 22050 and not any(hall.samples[-22050:]))
    live.phone.send("start", seconds=seconds)
    if stop_after_s:
        time.sleep(stop_after_s)
        live.pins.press("stop")
    until(lambda: live.pins.edges and time.monotonic() > live.pins.edges[0] + seconds + 0.8)
    return [round(began_s - live.pins.edges[0]) for began_s, _ in hall.sounds(live.pins.edges[0])]


@pytest.mark.parametrize(
    ("speech", "heard"),
    [
        ("everything", [0, 1, 2, 3, 4, 5, 6, 7]),
        ("last_five", [0, 2, 3, 4, 5, 6, 7]),
        ("tones", [0, 7]),
        ("silent", []),
    ],
)
def test_a_timed_run_is_counted_down_between_two_tones(live, hall, speech, heard):
    live.start(audio=None, config=f'speech = "{speech}"')
    assert heard_in_a_run(live, hall, 7) == heard


def test_a_stop_silences_the_count(live, hall):
    live.start(audio="null output")
    assert set(heard_in_a_run(live, hall, 5, stop_after_s=1.9)) == {0, 1, 2}


def test_the_greeting_waits_for_a_sound_card_that_is_slow_to_open(live, hall):
    os.kill(hall.pid, signal.SIGSTOP)
    live.start(audio=None)
    os.kill(hall.pid, signal.SIGCONT)
    until(lambda: sum(end - start for start, end in hall.sounds(0)) > 0.8)


def test_volume(live, hall):
    live.start(audio=None, config='speech = "tones"\nvolume = 50')
    heard_in_a_run(live, hall, 0.5)
    assert max(hall.samples) == pytest.approx(9000 / 4, rel=0.05)


# After some quiet periods, the volume is halved and a hum begins. It hums until its input ends.
HUM = """
import sys
from array import array
from hangtime.voice.speaker import Speaker

class Hum:
    volume, quiet_periods = 100, int(sys.argv[1])

    def render(self, frame, frames, heard_at_s):
        self.quiet_periods -= 1
        if self.quiet_periods >= 0:
            return array("h", [0] * frames)
        self.volume = 50
        return array("h", [8000] * frames)

hum = Hum()
speaker = Speaker(None, lambda: hum.volume, 0, hum)
sys.stdin.read()
speaker.close()
"""


@pytest.mark.parametrize("quiet_periods", ["0", "10"])
def test_no_sample_is_played_at_the_volume_before(hall, quiet_periods):
    command = [sys.executable, "-c", HUM, quiet_periods]
    with subprocess.Popen(command, env=os.environ | hall.env, stdin=subprocess.PIPE):
        until(lambda: 2000 in hall.samples, poll_s=0.1)
    assert set(hall.samples) == {0, 2000}


def test_a_card_and_a_volume_that_are_chosen_while_it_runs_are_heard_at_once(live, hall):
    live.start(audio="null")
    assert live.as_owner("/console/settings")[1]["cards"] == ["Null Output"]

    def peak_of_the_test_sound(**changes):
        assert live.as_owner("/console/settings", "PATCH", changes)[0] == 200
        first = len(hall.samples)
        until(lambda: live.as_owner("/console/settings/sound", "POST")[0] == 200)
        until(lambda: any(hall.samples[first:]) and not any(hall.samples[-11025:]), poll_s=0.1)
        return max(hall.samples[first:])

    loud = peak_of_the_test_sound(audio="Null Output")
    assert peak_of_the_test_sound(volume=50) == pytest.approx(loud / 4, rel=0.05)
    live.as_owner("/console/settings", "PATCH", {"speech": "silent"})
    until(lambda: not hall.is_played_on())
    assert "speaker" not in live.http.faults()

    first = len(hall.samples)  # its menu can still be heard, until a play is readied
    until(lambda: live.pins.press("down") or any(hall.samples[first:]), poll_s=0.7)
    live.phone.send("begin", procedure="kickoff")
    until(lambda: not hall.is_played_on())


def test_a_lost_speaker_is_a_fault_until_it_is_back(live, hall):
    live.start(audio=None)
    until(lambda: any(hall.samples))
    live.pins.start_by_hand()
    hall.stop()
    until(lambda: "speaker" in live.http.faults())
    hall.start()
    until(lambda: "speaker" not in live.http.faults())
    until(lambda: any(hall.samples))
    assert live.pins.motor_on


def test_an_unknown_sound_card_is_told_the_choices(live, hall):
    live.start(audio="nul outpt")
    assert 'Did you mean "Null Output"?' in until(lambda: live.http.faults().get("speaker"))


# A Pi's cards, as ALSA lists them. The first HDMI has no screen, and the second can be opened only
# by way of its own default, which encodes. Whatever is opened leaves a file.
CARDS = """
namehint.pcm {
    0 "hw:0,0|DESCvc4-hdmi-0, MAI PCM i2s-hifi-0"
    1 "hw:1,0|DESCvc4-hdmi-1, MAI PCM i2s-hifi-0"
    2 "hw:2,0|DESCUACDemoV1.0, USB Audio"
}
opened.dmix2 { type file, file mixed, slave.pcm { type null } }
opened.plughw2 { type file, file usb, slave.pcm { type null } }
opened.sysdefault1 { type file, file hdmi, slave.pcm { type null } }
pcm.dmix {
    @args [ CARD DEV ] @args.CARD.type string @args.DEV.type string
    @func refer name { @func concat strings [ "opened.dmix" $CARD ] }
}
pcm.plughw {
    @args [ CARD DEV ] @args.CARD.type string @args.DEV.type string
    @func refer name { @func concat strings [ "opened.plughw" $CARD ] }
}
pcm.sysdefault {
    @args [ CARD ] @args.CARD.type string
    @func refer name { @func concat strings [ "opened.sysdefault" $CARD ] }
}
"""
PLAY = """
import sys
from hangtime.voice.speaker import Speaker
from hangtime.voice.timeline import Mixer, Timeline
Speaker(sys.argv[1], lambda: 100, 0, Mixer(Timeline())).close()
"""


@pytest.mark.parametrize(("audio", "card"), [("USB", "usb"), ("hdmi-1", "hdmi")])
def test_a_named_card_plays_with_no_sound_server_beside_a_dead_one(tmp_path, audio, card):
    (tmp_path / "alsa.conf").write_text(CARDS)
    env = {"ALSA_CONFIG_PATH": f"{tmp_path}/alsa.conf", "PULSE_SERVER": f"unix:{tmp_path}/none"}
    command = [sys.executable, "-c", PLAY, audio]
    subprocess.run(command, env=os.environ | env, cwd=tmp_path, check=True)
    assert {path.name for path in tmp_path.iterdir()} == {"alsa.conf", card}
