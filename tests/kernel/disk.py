"""A disk with a write cache, which a power cut empties. The kernel reaches it as /dev/nbd0."""

import fcntl
import os
import random
import socket
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.kernel.table import sh
from tests.rigs.waiting import until

DEVICE = "/dev/nbd0"
SIZE = 64 * 1024 * 1024
SECTOR = 512
# From linux/nbd.h.
_SET_SOCK, _SET_SIZE, _DO_IT, _SET_FLAGS = 0xAB00, 0xAB02, 0xAB03, 0xAB0A
_TAKES_FLUSHES = 0b101
_READ, _WRITE, _FLUSH = 0, 1, 3
_REQUEST = struct.Struct(">4x2xH8sQI")  # its kind, its handle, an offset and a length
_DONE = struct.pack(">II", 0x67446698, 0)


class Disk:
    """After a cut it goes on answering, so that the kernel can let go of it, but keeps nothing."""

    def __init__(self, chance: random.Random) -> None:
        self.heeds_flushes = True
        self.is_cut = False
        self.dropped = 0  # how many sectors the last cut took from the cache
        self._chance = chance
        self._medium = bytearray(SIZE)
        self._seen = bytearray(SIZE)  # the medium, under the cache
        self._cached: set[int] = set()  # the offset of each sector
        self._countdown: tuple[int, Callable[[], None]] | None = None
        self._lock = threading.RLock()
        sh("modprobe nbd nbds_max=1")
        ours, kernels = socket.socketpair()
        device = os.open(DEVICE, os.O_RDWR)
        fcntl.ioctl(device, _SET_SOCK, kernels.detach())
        fcntl.ioctl(device, _SET_SIZE, SIZE)
        fcntl.ioctl(device, _SET_FLAGS, _TAKES_FLUSHES)
        threading.Thread(target=self._serve, args=(ours,), daemon=True).start()
        threading.Thread(target=fcntl.ioctl, args=(device, _DO_IT), daemon=True).start()
        until(lambda: int(Path("/sys/block/nbd0/size").read_text()))

    def format(self) -> None:
        sh(f"mkfs.ext4 -qF -b 4096 -E lazy_itable_init=0,lazy_journal_init=0 {DEVICE}")

    @contextmanager
    def powered(self, folder: Path) -> Iterator[None]:
        """Mounts it. Afterward the kernel has forgotten all that it knew of the disk."""
        folder.mkdir(exist_ok=True)
        sh(f"mount -t ext4 -o noatime {DEVICE} {folder}")
        try:
            yield
        finally:
            self._countdown = None
            sh(f"umount {folder}; blockdev --flushbufs {DEVICE}")
            with self._lock:
                self._seen[:], self.is_cut = self._medium, False
                self._cached.clear()

    def cut(self, share_kept: float = 0) -> None:
        """Of the sectors in the cache, a random share had reached the medium."""
        with self._lock:
            kept = {at for at in sorted(self._cached) if self._chance.random() < share_kept}
            self.dropped = len(self._cached - kept)
            self._cached = kept
            self._store()
            self.is_cut = True

    def before_request(self, number: int, blow: Callable[[], None]) -> None:
        """Calls `blow` in place of answering, when that many more writes and flushes have come."""
        with self._lock:
            self._countdown = number, blow

    def _store(self) -> None:
        if not self.is_cut:
            for at in self._cached:
                self._medium[at : at + SECTOR] = self._seen[at : at + SECTOR]
        self._cached.clear()

    def _serve(self, link: socket.socket) -> None:
        with link.makefile("rb") as requests:
            while header := requests.read(_REQUEST.size):
                kind, handle, offset, length = _REQUEST.unpack(header)
                written = requests.read(length) if kind == _WRITE else b""
                with self._lock:
                    answer = self._obey(kind, offset, length, written)
                link.sendall(_DONE + handle + answer)

    def _obey(self, kind: int, offset: int, length: int, written: bytes) -> bytes:
        if kind == _READ:
            return bytes(self._seen[offset : offset + length])
        if self._countdown:
            left, blow = self._countdown
            self._countdown = (left - 1, blow) if left > 1 else None
            if not self._countdown:
                blow()
        if kind == _WRITE:
            self._seen[offset : offset + length] = written
            self._cached.update(range(offset, offset + length, SECTOR))
        elif kind == _FLUSH and self.heeds_flushes:
            self._store()
        return b""
