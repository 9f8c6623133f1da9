"""A palette PNG, written from bands that are compressed separately so that they can be reused.

A step changes only a few bands of a pitch, and compression is most of a picture's cost. Pillow can
only compress a whole image.
"""

import struct
import threading
import zlib
from collections.abc import Iterable
from typing import NamedTuple

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_BASE = 65_521
# The next effort saves 2 kB, and takes a fifth longer.
_EFFORT = 2
# A picture that is larger than this is compressed again as a whole, which saves a quarter.
_LARGE_BYTES = 40_000
_WHOLE_EFFORT = 5


class _OfThisThread(threading.local):
    """Making a compressor costs a third as much as using it on a band."""

    def __init__(self) -> None:
        self.packer = zlib.compressobj(_EFFORT, wbits=-15, memLevel=5)


_own = _OfThisThread()


class Band(NamedTuple):
    compressed: bytes
    checksum: int
    length: int


def band(lines: Iterable[bytes]) -> Band:
    data = b"\0" + b"\0".join(lines)  # Each line starts with its filter: none.
    # A full flush makes the next band independent of this one.
    compressed = _own.packer.compress(data) + _own.packer.flush(zlib.Z_FULL_FLUSH)
    return Band(compressed, zlib.adler32(data), len(data))


def lines_of(band: Band) -> bytes:
    """Each still starts with its filter's byte."""
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(band.compressed)


def png(size: tuple[int, int], palette: bytes, bands: list[Band]) -> bytes:
    # Adler-32 is two running sums, so the whole's can be had from the parts'.
    low, high = 1, 0
    for _, checksum, length in bands:
        high += (checksum >> 16) + length * (low - 1)
        low += (checksum & 0xFFFF) - 1
    ending = struct.pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)
    data = b"".join([_ZLIB_HEADER, *(each.compressed for each in bands), _LAST_BLOCK, ending])
    file = _file(size, palette, data)
    if len(file) > _LARGE_BYTES:
        file = _file(size, palette, zlib.compress(zlib.decompress(data), _WHOLE_EFFORT))
    return file


def _file(size: tuple[int, int], palette: bytes, data: bytes) -> bytes:
    header = struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0)
    chunks = {b"IHDR": header, b"PLTE": palette, b"IDAT": data, b"IEND": b""}
    return _SIGNATURE + b"".join(map(_chunk, chunks, chunks.values()))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
