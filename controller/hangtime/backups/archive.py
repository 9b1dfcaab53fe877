"""The zip file: its manifest, its names and its limits. Every call blocks.

Nothing is unpacked under a name from the zip's own list. The manifest says what to read.
"""

import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import BinaryIO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec
from msgspec import Struct

from hangtime.backups.messages import About
from hangtime.core.base.text import printable
from hangtime.core.base.validation import BAD_JSON
from hangtime.system.problem import Problem

FORMAT = 1
MANIFEST = "manifest.json"
KIND = "hangtime backup"
MB = 1_000_000
LARGEST_ZIP = 250 * MB
LARGEST_UNPACKED = 2000 * MB
LARGEST_MEMBER = 50 * MB
LARGEST_MANIFEST = MB
_LARGEST_READ = 4 * MB  # of the zip's list of names, this is some 50,000
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, OverflowError)

TOO_LARGE = f"That file is over {LARGEST_ZIP // MB} MB, so it is not a backup. Choose another."
FOREIGN = "That is not a Hangtime backup. Choose the zip file that a table made."
UNZIPPED = "If it was unzipped into a folder, compress that folder and choose the new zip file."


class Manifest(Struct, frozen=True, kw_only=True):
    kind: str = KIND
    format: int = FORMAT
    about: About
    game_on: str | None
    fingerprint: str  # the same as another backup's if nothing changed in between
    sha256: str  # of the files that `about` implies, with their names


class _Heading(Struct):
    kind: object = None
    format: object = None


def game_name(number: int) -> str:
    return f"games/{number:05}.json"


def league_name(league_id: str) -> str:
    return f"league-{league_id}.json"


def book_name(name: str) -> str:
    """In ASCII, as programs that zip a folder again disagree about other letters."""
    return f"rules/{quote(name, safe=' ')}.toml"


def damaged(cause: object) -> Problem:
    return Problem(
        f"That backup is damaged or has been changed ({printable(str(cause), 300)}). "
        "Download it again, or choose another."
    )


def newer() -> Problem:
    return Problem("A newer Hangtime made that backup. Upgrade this table, and then restore it.")


class Digest:
    """Of named files, in any order."""

    def __init__(self) -> None:
        self._each: dict[str, str] = {}

    def add(self, name: str, data: bytes) -> None:
        self._each[name] = hashlib.sha256(data).hexdigest()

    def __str__(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self._each, order="sorted")).hexdigest()


class CantWrite(Problem):
    """The trouble is with where the backup goes, and not with the table's files."""


class Packer:
    """It only ever appends, so `out` may be a pipe."""

    def __init__(self, out: BinaryIO) -> None:
        self.digest = Digest()
        self._zip = ZipFile(out, "w", strict_timestamps=False)

    def add(self, name: str, data: bytes) -> None:
        self.digest.add(name, data)
        member = ZipInfo(name)  # it has a fixed date, as a zip can't hold a Pi's 1970
        member.external_attr = 0o100644 << 16
        with writing():
            self._zip.writestr(member, data, ZIP_DEFLATED)

    def finish(self, manifest: Manifest) -> None:
        self.add(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        with writing():
            self._zip.close()

    def abandon(self) -> None:
        """Else ZipFile would finish the file as it is collected, and make it look whole."""
        self._zip.fp = None


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CantWrite(
            f"The backup can't be written ({error.strerror}). "
            "Make room on the disk, or check the folder and its permissions."
        ) from None


class Archive:
    def __init__(self, zipped: ZipFile) -> None:
        self.digest = Digest()  # of what has been read
        self._zip = zipped
        members = {each.filename.replace("\\", "/"): each for each in zipped.infolist()}
        _check_list(members)
        self.unpacked_size = sum(each.file_size for each in members.values())
        # A folder that was zipped again has become the top of each name.
        tops = [n.removesuffix(MANIFEST) for n in members if n.rpartition("/")[2] == MANIFEST]
        if len(tops) > 1:
            raise Problem("That zip file holds more than one backup. Compress just one of them.")
        if not tops:
            is_wrapped = any(name.lower().endswith(".zip") for name in members)
            raise Problem(FOREIGN + " This one has a zip file inside: unzip it once." * is_wrapped)
        self._members, self._top = members, tops[0]
        self.manifest = _decode_manifest(self._read(MANIFEST, LARGEST_MANIFEST))

    def read(self, name: str) -> bytes:
        self.digest.add(name, data := self._read(name, LARGEST_MEMBER))
        return data

    def _read(self, name: str, most: int) -> bytes:
        if not (member := self._members.get(self._top + name)):
            raise damaged(f"{name} is missing")
        if member.file_size > most:
            raise damaged(f"{name} is too large")
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Problem(
                "That zip file has a password or an unusual compression. "
                "Choose the one that the table made."
            )
        try:
            with self._zip.open(member) as file:
                # In pieces, as one that lies about its size would be inflated whole.
                return b"".join(iter(lambda: file.read(MB), b""))
        except _ZIP_ERRORS as error:
            raise damaged(error) from None


class _Sparing(io.BufferedReader):
    """zipfile reads a whole list of names at once, and millions would use up a Pi's memory."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LARGEST_READ:
            raise Problem("That zip file holds too many files to be a backup. Choose another.")
        return super().read(size)


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    """Raises `Problem` for anything but a backup that this release can read."""
    check_file(path)
    with _Sparing(io.FileIO(path)) as file:
        start = file.read(4)
        try:
            zipped = ZipFile(file)
        except _ZIP_ERRORS:
            if b"PK\3\4".startswith(start):
                raise Problem("That zip file is cut short. Download the backup again.") from None
            raise Problem(f"{FOREIGN} {UNZIPPED}") from None
        with zipped:
            yield Archive(zipped)


def check_file(path: Path) -> None:
    try:
        if path.is_dir():
            raise Problem(f"{path} is a folder. Compress it, and choose the zip file.")
        if path.stat().st_size > LARGEST_ZIP:
            raise Problem(TOO_LARGE)
        if not path.is_file():
            raise Problem(FOREIGN)
        path.open("rb").close()
    except OSError as error:
        raise Problem(f"{path} can't be read ({error.strerror}). Check the path.") from None


def _check_list(members: dict[str, ZipInfo]) -> None:
    for name, member in members.items():
        is_link = member.external_attr >> 28 == 0o12
        if is_link or ".." in name.split("/") or PureWindowsPath(name).anchor:
            raise Problem(
                f"That zip file has a path outside its folder ({printable(name, 80)}). "
                "Choose one that a table made."
            )
    sizes = [each.file_size for each in members.values()]
    if sum(sizes) > LARGEST_UNPACKED or max(sizes, default=0) > LARGEST_MEMBER:
        raise Problem(
            f"That zip file is too large once unpacked: a backup has up to "
            f"{LARGEST_UNPACKED // MB:,} MB, and {LARGEST_MEMBER // MB} MB in one file. "
            "Choose one that a table made."
        )


def _decode_manifest(data: bytes) -> Manifest:
    """The format is looked at first, so that a later release's work is not taken for damage."""
    try:
        heading = msgspec.json.decode(data, type=_Heading)
        if heading.kind != KIND:
            raise Problem(FOREIGN)
        if isinstance(heading.format, int) and heading.format > FORMAT:
            raise newer()
        return msgspec.json.decode(data, type=Manifest)
    except BAD_JSON as error:
        is_ours = KIND.encode() in data
        raise (damaged(f"{MANIFEST}: {error}") if is_ours else Problem(FOREIGN)) from None
