"""`hangtime flash`, through the real mpremote, onto a simulated Pico."""

import shutil

from hangtime.guard.flash import FIRMWARE


def blank(table, **board):
    pico = table.pins.pico
    pico.unplug()
    shutil.rmtree(pico.drive)
    pico.drive.mkdir()
    pico.env |= board
    return pico


def flash(table):
    return table.cli.run("flash", "--serial", table.pins.pico.port)


def holds_the_firmware(drive):
    files = [drive / "main.py", *(drive / "hangtime_guard").iterdir()]
    return {f.name: f.read_bytes() for f in files} == {
        f.name: f.read_bytes() for f in FIRMWARE.glob("*.py")
    }


def test_a_pico_with_a_program_of_its_own_keeps_that_and_then_plays(on_pico):
    pico = blank(on_pico)
    (pico.drive / "main.py").write_text("blink = 1")
    (pico.drive / "old_main.py").write_text("older = 1")
    pico.plug()
    done = flash(on_pico)
    assert done.returncode == 0, done.stderr
    assert "as old_old_main.py" in done.stdout
    assert (pico.drive / "old_old_main.py").read_text() == "blink = 1"
    assert (pico.drive / "old_main.py").read_text() == "older = 1"
    assert holds_the_firmware(pico.drive)
    assert on_pico.pins.edges == []
    on_pico.start().pins.start_by_hand()


def test_it_replaces_a_running_hangtime_of_another_version(on_pico):
    pico = on_pico.pins.pico
    pico.unplug()
    framing = pico.drive / "hangtime_guard/framing.py"
    framing.write_text(framing.read_text().replace("VERSION = 1", "VERSION = 0"))
    framing.with_name("retired.py").touch()
    pico.plug()
    done = flash(on_pico)
    assert done.returncode == 0, done.stderr
    assert holds_the_firmware(pico.drive)
    assert sorted(path.name for path in pico.drive.iterdir()) == ["hangtime_guard", "main.py"]


def test_another_board_or_an_old_micropython_is_left_alone(on_pico):
    pico = blank(on_pico, BOARD="Raspberry Pi Pico2 with RP2350").plug()
    assert "needs a Pico with an RP2040" in flash(on_pico).stderr
    assert list(pico.drive.iterdir()) == []
    blank(on_pico, BOARD="Pico with RP2040", RELEASE="1.19.1").plug()
    assert "MicroPython 1.19, which is too old" in flash(on_pico).stderr
    assert list(pico.drive.iterdir()) == []


def test_a_running_table_is_not_disturbed(on_pico):
    on_pico.start()
    assert "a running table" in flash(on_pico).stderr
    assert on_pico.http.faults() == {}
