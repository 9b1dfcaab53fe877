"""What a failing memory card does to the journal of a table that is not running."""

SECTOR = 512


def spoil(data_dir, chance):
    """Spoils one sector or bit of one of the journal's files, or empties it. Says what it did.

    `chance` is a `random.Random`. The second copies together are as likely as any other file.
    """
    kinds = [
        [path for path in sorted(data_dir.glob(pattern)) if path.stat().st_size]
        for pattern in (
            "journal.db",
            "journal.db",
            "journal.db-wal",
            "journal.db-shm",
            "games/*.gz",
        )
    ]
    path = chance.choice(chance.choice([paths for paths in kinds if paths]))
    data = bytearray(path.read_bytes())
    how = chance.choices(["bit", "noise", "zeros", "ones", "emptied"], [4, 2, 1, 1, 1])[0]
    # Half fall on the first pages, which are few and which every game needs.
    at = chance.randrange(min(len(data), chance.choice([len(data), 40_960])))
    if how == "emptied":
        data.clear()
    elif how == "bit":
        data[at] ^= 1 << chance.randrange(8)
    else:
        at -= at % SECTOR
        fill = {"noise": chance.randbytes(SECTOR), "zeros": bytes(SECTOR), "ones": b"\xff" * SECTOR}
        data[at : at + SECTOR] = fill[how][: len(data) - at]
    path.write_bytes(data)
    return f"{path.relative_to(data_dir)}: {how}" + (f" at {at}" if data else "")
