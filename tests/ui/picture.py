"""Just enough of images for the tests, without an imaging library."""

import struct
import zlib
from dataclasses import dataclass, field

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png_size(path):
    """Return the width and height of a whole PNG file."""
    data = path.read_bytes()
    if not (data.startswith(PNG_SIGNATURE) and data.endswith(png_chunk(b"IEND", b""))):
        raise AssertionError(f"{path} is not a whole PNG file")
    return struct.unpack_from(">II", data, 16)


def is_light(color):
    return sum(color) / len(color) > 255 / 2


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    rgb: bytes = field(repr=False)

    def pixel(self, x, y):
        start = 3 * (y * self.width + x)
        return tuple(self.rgb[start:start + 3])

    def save(self, path):
        stride = 3 * self.width
        rows = b"".join(b"\0" + self.rgb[start:start + stride]
                        for start in range(0, len(self.rgb), stride))
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)
        path.write_bytes(PNG_SIGNATURE + png_chunk(b"IHDR", header)
                         + png_chunk(b"IDAT", zlib.compress(rows)) + png_chunk(b"IEND", b""))
