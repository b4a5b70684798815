"""Copies of real references whose likeness is known by construction, on which `compare` is fitted and scored."""

import zlib


def is_held(name: str) -> bool:
    """One reference in three is held back, with all of its copies. Versions of one piece share their first letters."""
    return zlib.crc32(name[:3].encode()) % 3 == 0
