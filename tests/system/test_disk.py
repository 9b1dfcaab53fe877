import os
from pathlib import Path

import pytest

from hangtime.system.disk import write_whole
from tests.rigs.mishaps import no_room


def test_the_data_is_flushed_before_it_has_the_name_and_the_folder_after(write, monkeypatch):
    path, flushes = write("old"), []

    def flush(descriptor):
        flushed = Path(f"/proc/self/fd/{descriptor}")
        flushes.append(
            (flushed.resolve() if flushed.is_dir() else flushed.read_text(), path.read_text())
        )

    monkeypatch.setattr(os, "fsync", flush)
    write_whole(path, b"new")
    assert flushes == [("new", "old"), (path.parent.resolve(), "new")]


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(write):
    path = write("old")
    with pytest.raises(OSError, match="File too large"), no_room():
        write_whole(path, b"new")
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]
