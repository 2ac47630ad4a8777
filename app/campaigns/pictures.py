"""Reading a picture or a Universal VTT file that a GM has sent. This blocks, so it is for a thread."""

import base64
import binascii
import hashlib
import io
import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Annotated

import orjson
import shapely
from PIL import Image, ImageOps
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app.play.limits import TooLarge, in_units
from app.rules.building.commands import Upload
from app.rules.building.measured import MOST_POINTS
from app.rules.geometry.measured import Feature, Kind
from app.rules.refusals import Malformed

PICTURE_BYTES = 50 * 1024**2
VTT_BYTES = 100 * 1024**2
MOST_PIXELS = 150_000_000
SERVED_PIXELS, SERVED_SIDE = 16_000_000, 8192
"""What a phone can hold."""
THUMBNAIL = (320, 320)
NOMINAL_SQUARE = 100
"""Pixels, for a picture that says nothing of its grid."""
MOST_VALUES = 1_000_000
"""In a Universal VTT file. Each takes many times its length to parse."""
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
NEITHER = "That is neither a picture (PNG, JPEG, WebP, AVIF, GIF or BMP) nor a Universal VTT file (.dd2vtt, .uvtt)."

# Pillow's own limit only warns up to twice its figure. `opened` holds ours before a pixel is decoded.
Image.MAX_IMAGE_PIXELS = None
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


class _Read(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Point(_Read):
    x: Coordinate
    y: Coordinate


class _Resolution(_Read):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point | None = None
    pixels_per_grid: float = Field(ge=1, le=1e5)


class _Portal(_Read):
    bounds: list[_Point]
    closed: bool = True


class _UniversalVtt(_Read):
    """Older files lack some lists."""

    resolution: _Resolution
    image: str
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None

    def lines(self) -> Iterator[tuple[Kind, list[_Point]]]:
        for line in (*(self.line_of_sight or ()), *(self.objects_line_of_sight or ())):
            yield "wall", line
        # One that is not closed is a window or an open door, which hides nothing.
        yield from (("door", portal.bounds) for portal in self.portals or () if portal.closed)


@dataclass(frozen=True)
class Scaled:
    picture: bytes
    """WebP, with nothing of the original's metadata."""
    thumbnail: bytes
    size: tuple[int, int]
    """Of the original, the right way up."""


@dataclass(frozen=True, kw_only=True)
class Layout(Upload):
    columns: int
    rows: int


def opened(file: IO[bytes]) -> Image.Image:
    """Only its heading has been read."""
    try:
        image = Image.open(file, formats=FORMATS)
    except _DAMAGE:
        raise Malformed(NEITHER) from None
    if image.width * image.height > MOST_PIXELS:
        raise TooLarge(
            f"That picture is {image.width:,} by {image.height:,} pixels, and the limit is {MOST_PIXELS // 10**6} "
            "megapixels. Save it smaller."
        )
    if max(image.size) > 100 * min(image.size):
        raise Malformed(f"That picture is {image.width:,} by {image.height:,} pixels, too thin to be a map.")
    return image


def scaled(file: IO[bytes]) -> Scaled:
    image = opened(file)
    size = image.size
    part = min(1, SERVED_SIDE / max(size), math.sqrt(SERVED_PIXELS / (size[0] * size[1])))
    wanted = (int(size[0] * part), int(size[1] * part))
    try:
        image.draft(None, wanted)
        if image.mode.startswith("I"):
            image = image.point(lambda level: level / 256)
        mode = "RGBA" if image.has_transparency_data else "RGB"
        image = (image if image.mode == mode else image.convert(mode)).resize(wanted, reducing_gap=2)
        ImageOps.exif_transpose(image, in_place=True)
    except _DAMAGE:
        raise Malformed("That picture is damaged or cut short. Save it again.") from None
    upright = size if image.size == wanted else (size[1], size[0])
    return Scaled(_webp(image), thumbnail(image), upright)


def _webp(image: Image.Image) -> bytes:
    image.save(out := io.BytesIO(), "WEBP", quality=85, method=2)
    return out.getvalue()


def thumbnail(image: Image.Image) -> bytes:
    image.thumbnail(THUMBNAIL)
    return _webp(image)


def read_map(file: IO[bytes]) -> tuple[Layout, Scaled]:
    """What it is goes by its first bytes, whatever it is called."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    is_vtt = file.read(4096).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    file.seek(0)
    if size > (limit := VTT_BYTES if is_vtt else PICTURE_BYTES):
        raise TooLarge(
            f"That is too large: a {'Universal VTT file' if is_vtt else 'picture'} may be {in_units(limit)}."
        )
    if not is_vtt:
        picture = scaled(file)
        return _layout(picture, None, ()), picture
    vtt = _parsed(file.read())
    try:
        embedded = base64.b64decode(vtt.image.rpartition(",")[2])
    except (binascii.Error, ValueError):
        embedded = b""
    if not embedded:
        raise Malformed(
            "That Universal VTT file has no picture in it that can be read. Export it again, with its image."
        )
    picture, squares = scaled(io.BytesIO(embedded)), vtt.resolution.map_size
    # Tools that shrink the picture leave `pixels_per_grid` as it was.
    square = picture.size[0] / squares.x if squares and squares.x >= 1 else vtt.resolution.pixels_per_grid
    return _layout(picture, square, _walls(vtt, picture.size[0] / square, picture.size[1] / square)), picture


def _layout(picture: Scaled, square: float | None, walls: tuple[Feature, ...]) -> Layout:
    width, height = picture.size
    return Layout(
        digest=hashlib.sha256(picture.picture).hexdigest(),
        aspect=height / width,
        across=square and width / square,
        walls=walls,
        columns=max(1, round(width / (square or NOMINAL_SQUARE))),
        rows=max(1, round(height / (square or NOMINAL_SQUARE))),
    )


def _parsed(text: bytes) -> _UniversalVtt:
    if text.count(b",") > MOST_VALUES:
        raise TooLarge("That file holds far more walls and lights than any map could, so it was not opened.")
    try:
        return _UniversalVtt.model_validate(orjson.loads(text.removeprefix(b"\xef\xbb\xbf")))
    except orjson.JSONDecodeError:
        raise Malformed("That Universal VTT file is damaged or cut short. Export it again.") from None
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise Malformed(
            f"That is not a Universal VTT file as we know them: its `{place}` is missing or wrong."
        ) from None


def _walls(vtt: _UniversalVtt, across: float, down: float) -> tuple[Feature, ...]:
    """In squares from the picture's corner. A cropped file keeps the walls of the whole map, which are cut to fit."""
    origin, frame = vtt.resolution.map_origin, shapely.box(0, 0, across, down)
    walls = []
    for kind, line in vtt.lines():
        if len(line) > 1:
            whole = shapely.LineString([(point.x - origin.x, point.y - origin.y) for point in line])
            inside = whole if frame.covers(whole) else shapely.line_merge(shapely.intersection(whole, frame))
            for part in shapely.get_parts(shapely.simplify(inside, 0.01)):
                if part.length:
                    walls.append(Feature(kind=kind, points=tuple((round(x, 3), round(y, 3)) for x, y in part.coords)))
    if sum(len(wall.points) for wall in walls) > MOST_POINTS:
        raise TooLarge(f"That map's walls have more than {MOST_POINTS:,} corners. Export a smaller part of it.")
    return tuple(walls)
