"""An uploaded picture under a map."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import StringConstraints

Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


@dataclass(frozen=True, kw_only=True)
class Picture:
    """Where it lies, in the map's own measure. It is at `/pictures/DIGEST`."""

    digest: Digest
    x: float = 0
    y: float = 0
    width: float
    height: float


def picture_of(terrain: object) -> Picture | None:
    picture: Picture | None = getattr(terrain, "picture", None)
    return picture
