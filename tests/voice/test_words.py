import select
import socket
from array import array

import pytest

from hangtime.config.files import load_book
from hangtime.core.base import words
from hangtime.core.base.countdown import Countdown, Cue, cues
from hangtime.system.problem import Problem
from hangtime.voice import sounds
from hangtime.voice.sounds import CLIPS, RATE, Sounds
from hangtime.voice.vocabulary import book_phrases, shipped_phrases
from tests.rigs.clock_table import BOOKS

OWN_WORDS = 'extends = "mwefl"\nprocedures.kickoff.steps.pivot.say = "Pivot. --help me, Zambonis!"'


def test_the_clips_are_those_that_the_shipped_books_need():
    assert {path.stem for path in CLIPS.glob("*.ogg")} == set(shipped_phrases(BOOKS.values()))


def test_every_length_and_key_can_be_said_from_clips():
    lengths = [words.duration(ms) for ms in (*range(50, 5000, 50), *range(1000, 3_601_000, 1000))]
    assert Sounds().lacking([*lengths, "Up for five seconds.", "Next for intercepted."]) == []


def test_every_speed_can_be_offered_and_set_from_clips():
    texts = (f"{words.Say.TRY_SPEED.format(percent=n)} Speed {n}." for n in range(10, 101))
    assert Sounds().lacking([*texts, "All clear. Not now.", "Next for yes."]) == []


@pytest.mark.parametrize(
    ("ms", "text"),
    [
        (1000, "1 second"),
        (2750, "2.75 seconds"),
        (120_000, "120 seconds"),
        (181_000, "3 minutes 1 second"),
    ],
)
def test_lengths_in_words(ms, text):
    assert words.duration(ms) == text


def test_a_leagues_own_words_are_rendered_by_espeak(write):
    sounds = Sounds()
    lacking = sounds.lacking(book_phrases(load_book(write(OWN_WORDS))))
    assert lacking == ["--help me, Zambonis!"]
    sounds.render(lacking)
    speech = sounds.speech(lacking[0])
    assert 0.8 < len(speech) / RATE < 3
    assert max(speech) > 5000


def test_espeak_does_not_wait_for_a_frozen_sound_server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.create_server("frozen", family=socket.AF_UNIX) as server:
        monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/frozen")
        Sounds().render(["Zambonis!"])
        assert select.select([server], [], [], 0)[0] == []


def test_without_espeak_the_rest_is_still_said(monkeypatch):
    monkeypatch.setenv("PATH", "")
    sounds = Sounds()
    with pytest.raises(Problem, match="apt install espeak-ng"):
        sounds.render(["Zambonis!"])
    assert sounds.speech("Zambonis! Pivot.") == sounds.speech("Pivot.")


@pytest.mark.parametrize(
    ("speech", "said"),
    [
        ("everything", "2 minutes,1 minute,50,Receivers,30,20,10,9,8,7,6,5,4,3,2,1"),
        ("last_five", "Receivers,5,4,3,2,1"),
        ("tones", ""),
        ("silent", ""),
    ],
)
def test_how_much_of_a_countdown_is_said(speech, said):
    countdown = Countdown("offense", 130_000, 130_000, calls=(Cue(90_000, "Receivers"),))
    assert ",".join(cue.text for cue in cues(countdown, speech)) == said


def test_numbers_count_back_from_the_end():
    assert cues(Countdown("run", 2750, 12_750), "everything") == [
        Cue(10_750, "2"),
        Cue(11_750, "1"),
    ]


def named(home, away="Colts", home_spoken=None):
    sounds = Sounds()
    sounds.name_teams({"home": home, "away": away}, {"home": home_spoken or home, "away": away})
    sounds.render_names()
    return sounds


@pytest.mark.parametrize("name", ["Saints", "St. Louis?", "49ers", "Côte d'Azur", "the", "(a|b"])
def test_a_teams_name_is_said_within_the_sentence(name):
    sounds = named(name)
    assert len(sounds.speech(f"{name} 7, Colts 3.")) > len(sounds.speech("7, Colts 3.")) + RATE / 9
    assert sounds.speech(f"{name} 7.") != sounds.speech("Home team 7.")
    assert sounds.speech("Say the address") == Sounds().speech("Say the address")


def test_a_team_may_have_a_separate_spoken_name():
    assert named("NYG", home_spoken="Giants").speech("NYG 7.") == named("Giants").speech("Giants 7")


@pytest.mark.parametrize("name", ["東京", "Спартак", "🏈"])
def test_a_name_in_another_script_is_said_as_home_team(name):
    assert named(name).speech(f"{name} 7.") == Sounds().speech("Home team 7.") != array("h")


def test_until_its_name_is_rendered_a_team_is_home_or_away():
    sounds = named("Saints")
    sounds.name_teams({"home": "Jets", "away": "Colts"}, {"home": "Jets", "away": "Colts"})
    assert sounds.speech("Jets 7.") == sounds.speech("Home team 7.") != array("h")


def test_a_warmed_up_voice_decodes_nothing_as_a_countdown_begins(monkeypatch):
    voice = Sounds()
    voice.warm_up()
    monkeypatch.delattr(sounds, "_decode")
    assert all(voice.speech(str(number)) for number in range(1, 10))
