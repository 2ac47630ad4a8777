"""Maps in a campaign's file or a scenario's."""

import hashlib
import io
from typing import Any, Literal

from pydantic import BaseModel

from app.campaigns.maps import map_row
from app.campaigns.names import Name
from app.campaigns.pictures import SERVED_PIXELS, Layout, opened, thumbnail
from app.store.zips import Archive


class MapRecord(BaseModel):
    name: Name | Literal[""]
    """Empty for a note's picture."""
    layout: Layout


def picture_name(digest: str) -> str:
    return f"pictures/{digest}.webp"


def unpacked(archive: Archive, record: MapRecord, campaign_id: str) -> dict[str, Any]:
    """Its row, once its picture is known to be one that an upload could have made. This blocks."""
    with archive.checking(f"the map {record.name}"):
        picture = archive.read(picture_name(record.layout.digest))
        image = opened(io.BytesIO(picture))
        served = image.format == "WEBP" and image.width * image.height <= SERVED_PIXELS
        if not served or hashlib.sha256(picture).hexdigest() != record.layout.digest:
            raise ValueError
        return map_row(campaign_id, record.name, record.layout, picture, thumbnail(image))
