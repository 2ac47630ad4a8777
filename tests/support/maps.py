"""Small maps in the shapes that other programs write."""

import base64
import io
import json
import math

from PIL import Image, ImageDraw

HEX, MARGIN = 37.3, (71, 58)
"""Of `hex_sheet`, in pixels: centre to corner, and the centre of its first hex."""


def saved(image, kind="PNG", **options):
    image.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def picture(width=400, height=300, kind="PNG", colour="olive"):
    return saved(Image.new("RGB", (width, height), colour), kind)


def hex_centre(column, row):
    """Counting from 0. The second column sits lower."""
    return MARGIN[0] + 1.5 * HEX * column, MARGIN[1] + math.sqrt(3) * HEX * (row + column % 2 / 2)


def hex_sheet(columns=14, rows=10):
    """A printed map with a border, as it would be scanned."""
    right, bottom = hex_centre(columns, rows)
    image = Image.new("RGB", (round(right) + 60, round(bottom) + 40), "#e8e0c4")
    pen = ImageDraw.Draw(image)
    pen.ellipse((250, 150, 480, 380), "#9db583")
    for column in range(columns):
        for row in range(rows):
            pen.regular_polygon((*hex_centre(column, row), HEX), 6, outline="#444")
    return saved(image)


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def universal_vtt(**changes):
    """10 by 12 squares cut from a larger map. A wall runs down the middle, with a door and a window in it."""
    file = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 2, "y": 12}, "map_size": {"x": 10, "y": 12}, "pixels_per_grid": 32},
        "line_of_sight": [points((7, 0), (7, 16)), points((7, 17), (7, 22)), points((40, 40), (50, 40))],
        "portals": [
            {"bounds": points((7, 16), (7, 17)), "closed": True},
            {"bounds": points((7, 22), (7, 24)), "closed": False},
        ],
        "image": base64.b64encode(picture(320, 384, "WEBP")).decode(),
    }
    return json.dumps({key: value for key, value in (file | changes).items() if value is not None}).encode()
