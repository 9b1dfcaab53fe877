from array import array

import pytest

from hangtime.voice.sounds import RATE
from hangtime.voice.timeline import Mixer, Sound, StreamClock, Timeline


def flat(seconds, level=100):
    return array("h", [level]) * round(seconds * RATE)


def plan(timeline):
    return [(round(sound.starts_s, 2), sound.text) for sound in timeline.sounds]


@pytest.fixture
def timeline():
    timeline = Timeline()
    timeline.count([Sound(at_s, flat(0.5), str(4 - at_s)) for at_s in (1, 2, 3)], now_s=0)
    return timeline


def test_a_number_that_a_sentence_would_delay_is_dropped(timeline):
    timeline.say([("Pivot", flat(1.3))], 0.1, 0)
    assert plan(timeline) == [(0.1, "Pivot"), (2, "2"), (3, "1")]
    timeline.cut(1.2)
    assert plan(timeline) == [(2, "2"), (3, "1")]


def test_a_cut_silences_what_is_being_said_and_spares_the_numbers_to_come(timeline):
    timeline.cut(1.1)
    assert plan(timeline) == [(2, "2"), (3, "1")]


def test_no_cut_silences_an_alarm():
    timeline = Timeline()
    timeline.say([("Pull its plug", flat(3)), ("Stopped", flat(1))], 0, 0, is_alarm=True)
    timeline.cut(1)
    timeline.say([("All clear", flat(1))], 1, 1)
    assert [text for _, text in plan(timeline)] == ["Pull its plug", "All clear"]
    assert plan(timeline)[1][0] >= 3


def test_the_end_of_a_count_silences_its_numbers(timeline):
    timeline.uncount(1.1)
    assert plan(timeline) == []


def test_sentences_take_turns_after_a_tone_and_late_ones_are_dropped():
    timeline = Timeline()
    timeline.tone(flat(0.1), 0, 0)
    timeline.say([("one", flat(2)), ("two", flat(3))], 0, 0)
    timeline.say([("late", flat(1))], 0, 0)
    assert plan(timeline) == [(0, ""), (0.1, "one"), (2.22, "two")]


def play(timeline, seconds, wobble_s=0.0, from_s=0.0):
    mixer, out = Mixer(timeline), array("h")
    while len(out) < seconds * RATE:
        wobble_s = -wobble_s
        out += mixer.render(len(out), 662, from_s + len(out) / RATE + wobble_s)
    return out


def test_a_sound_begins_on_its_sample(timeline):
    out = play(timeline, 2)
    assert out.index(100) == RATE
    assert out.index(0, RATE) == RATE * 1.5


def test_a_wobbling_clock_tears_no_sound():
    timeline = Timeline()
    ramp = array("h", range(1, 5000))
    timeline.tone(ramp, 0.5, 0)
    assert array("h", filter(None, play(timeline, 1, wobble_s=0.004))) == ramp


def test_a_late_callback_moves_the_streams_clock_only_if_the_card_ran_dry():
    clock, period = StreamClock(queued_s=0.1, delay_s=0.2), RATE // 50
    assert clock.heard_at_s(0, 5) == pytest.approx(5.3)
    assert clock.heard_at_s(period, 5.1) == pytest.approx(5.32)
    assert clock.heard_at_s(2 * period, 6) == pytest.approx(6.2)
    assert clock.heard_at_s(3 * period, 6) == pytest.approx(6.22)


def test_a_sound_card_that_comes_back_does_not_catch_up(timeline):
    assert not any(play(timeline, 0.5, from_s=1.2))


def test_sentences_that_a_stall_has_delayed_are_said_whole_and_in_turn():
    timeline = Timeline()
    timeline.say([("Sack", flat(0.4, 100)), ("Loss of 7", flat(0.6, 30))], 0.1, 0)
    heard = array("h", filter(None, play(timeline, 2, from_s=0.9)))
    assert heard == flat(0.4, 100) + flat(0.6, 30)
    assert not any(play(timeline, 2, from_s=1.7))


def test_a_tone_sounds_over_speech_without_wrapping_round():
    timeline = Timeline()
    timeline.say([("loud", flat(1, 30_000))], 0, 0)
    timeline.tone(flat(0.1, 9000), 0.5, 0.4)
    assert set(play(timeline, 0.9)) == {30_000, 32_767}
