"""The commands that only a draft takes."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field, StrictFloat, StrictInt, StringConstraints

from app.rules.building import hexes, measured
from app.rules.building.workshop import Brush, Workshop
from app.rules.command import Command, Id, Position
from app.rules.draft import DRAFT, Draft
from app.rules.entries import Event
from app.rules.game import Play
from app.rules.geometry.hexes import HexGrid
from app.rules.geometry.hexmap import HexMap
from app.rules.geometry.measured import Feature, MeasuredMap
from app.rules.geometry.picture import Digest, Picture
from app.rules.geometry.plane import rounded
from app.rules.refusals import Malformed, Refusal, Unknown

Building = Play[Any, Any]
Shop = Workshop[Any, Any]
Length = Annotated[StrictFloat, Field(gt=0, le=1e6)]
Count = Annotated[StrictInt, Field(ge=0, le=999)]
Briefing = Annotated[str, StringConstraints(max_length=4000, strip_whitespace=True, pattern=r"^[^\x00]*$")]


class DraftCommand(Command):
    def build(self, play: Building, shop: Shop) -> str:
        """Gives what was done, for the draft's log."""
        raise NotImplementedError


class Undo(DraftCommand):
    """GM only, on a draft: take back its last change, and sent again, the one before."""

    type: Literal["undo"]


class Brief(DraftCommand):
    """GM only, on a draft: what every player reads as the encounter starts."""

    type: Literal["brief"]
    text: Briefing

    def build(self, play: Building, shop: Shop) -> str:
        play.put(replace(play.get(Draft, DRAFT), briefing=self.text))
        return "The briefing is rewritten."


def _paintable(play: Building, shop: Shop) -> MeasuredMap | HexMap:
    if shop.ground is None:
        raise Refusal("This game's map cannot be changed.")
    terrain: MeasuredMap | HexMap = play.terrain
    return terrain


def _brush(play: Building, shop: Shop, key: str) -> Brush:
    brushes = {brush.id: brush for brush in shop.brushes(play)}
    if key not in brushes:
        raise Unknown(f"There is no such brush. This map takes: {', '.join(brushes)}.")
    return brushes[key]


def _in_terrain(play: Building, brush: str) -> bool:
    if isinstance(play.terrain, HexMap):
        return ":" not in brush
    return brush in measured.TOPMOST_FIRST


class Paint(DraftCommand):
    """GM only, on a draft: add to the map. `GET /tables/{table}/draft` lists the brushes."""

    type: Literal["paint"]
    brush: Id
    points: list[Position | Id] = Field(min_length=1, max_length=8000, description="Each [x, y], or a hex.")
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=60, pattern=r"^[^\x00-\x1f]*$")] = ""

    def build(self, play: Building, shop: Shop) -> str:
        terrain, brush = _paintable(play, shop), _brush(play, shop, self.brush)
        if brush.words and not self.text:
            raise Malformed("Say what it is called.")
        points: list[Any] = (
            hexes.hexes_for(terrain.grid, brush, self.points)
            if isinstance(terrain, HexMap)
            else measured.points_for(terrain, brush, self.points)
        )
        if not _in_terrain(play, brush.id):
            shop.paint(play, brush.id, points, self.text)
        elif isinstance(terrain, HexMap):
            play.terrain = hexes.paint(terrain, brush.id, points, self.text)
        else:
            play.terrain = measured.check(measured.paint(terrain, brush.id, points, self.text))
        return f"Painted: {brush.name}."


class Erase(DraftCommand):
    """GM only, on a draft: rub out what is in those hexes, or the topmost kind of shape that a line touches."""

    type: Literal["erase"]
    points: list[Position | Id] | None = Field(min_length=1, max_length=8000, description="With null, the whole map.")
    brush: Id | None = Field(default=None, description="Only what this painted.")
    within: Annotated[StrictFloat, Field(ge=0, le=1e4)] = Field(default=0, description="How near counts as touching.")

    def build(self, play: Building, shop: Shop) -> str:
        terrain = _paintable(play, shop)
        chosen = [_brush(play, shop, self.brush).id] if self.brush else [brush.id for brush in shop.brushes(play)]
        own = [key for key in chosen if not _in_terrain(play, key)]
        if isinstance(terrain, HexMap):
            inside = set(hexes.hexes_for(terrain.grid, None, self.points) if self.points else terrain.grid.axial)
            for key in chosen:
                if key in own:
                    shop.erase(play, key, inside.__contains__)
                else:
                    play.terrain = hexes.erase(play.terrain, key, inside.__contains__)
        else:
            stroke = measured.points_for(terrain, None, self.points or ())
            for key in (*own, *(key for key in measured.TOPMOST_FIRST if key in chosen)):
                if key in own:
                    shop.erase(play, key, measured.toucher(stroke, self.within))
                else:
                    play.terrain = measured.erase(play.terrain, key, stroke, self.within)
                if stroke and (play.changes or play.terrain != terrain):
                    break
        if not play.changes and play.terrain == terrain:
            raise Refusal("There is nothing to erase there.")
        return "Erased."


def _measured(play: Building, shop: Shop) -> MeasuredMap:
    if not isinstance(terrain := _paintable(play, shop), MeasuredMap):
        raise Refusal("This map has hexes: use set_grid.")
    return terrain


def _size(terrain: MeasuredMap) -> str:
    return f"The map is {terrain.width:g} by {terrain.height:g} {terrain.measure}."


class Resize(DraftCommand):
    """GM only, on a draft: move a measured map's right and bottom edges."""

    type: Literal["resize"]
    width: Length
    height: Length

    def build(self, play: Building, shop: Shop) -> str:
        _measured(play, shop)
        measured.resize(play, self.width, self.height)
        shop.refit(play)
        return _size(play.terrain)


class SetScale(DraftCommand):
    """GM only, on a draft: say how far apart two points truly are. Everything keeps its place on the picture."""

    type: Literal["set_scale"]
    points: tuple[Position, Position]
    distance: Length

    def build(self, play: Building, shop: Shop) -> str:
        terrain, apart = _measured(play, shop), math.dist(*self.points)
        if apart < 0.01:
            raise Malformed("Point at two different places.")
        measured.stretch(play, terrain.width * self.distance / apart, terrain.height * self.distance / apart)
        shop.refit(play)
        return _size(play.terrain)


class SetGrid(DraftCommand):
    """GM only, on a draft: change a hex map's grid, and lay it over the picture. What is left out stays as it is."""

    type: Literal["set_grid"]
    columns: Count | None = None
    rows: Count | None = None
    first_column: Count | None = None
    first_row: Count | None = None
    top: Literal["flat", "pointed"] | None = None
    staggered: Literal["even", "odd"] | None = None
    centres: tuple[Position, Position] | None = Field(
        default=None, description="Of the first hex and the last, as fractions of the picture's width and height."
    )

    def build(self, play: Building, shop: Shop) -> str:
        if not isinstance(terrain := _paintable(play, shop), HexMap):
            raise Refusal("This map has no hexes: use resize or set_scale.")
        given = self.model_dump(exclude={"type", "faces", "centres"}, exclude_none=True)
        grid: HexGrid = hexes.check_grid(replace(terrain.grid, **given))
        lines = "first_column" if grid.top == "flat" else "first_row"
        if not self.staggered and (getattr(grid, lines) - getattr(terrain.grid, lines)) % 2:
            # Numbering the hexes afresh must not move them on the picture.
            grid = replace(grid, staggered="odd" if grid.staggered == "even" else "even")
        picture = terrain.picture
        if self.centres:
            if picture is None:
                raise Refusal("There is no picture to lay the grid over.")
            picture = hexes.aligned(grid, picture.digest, *self.centres)
        hexes.regrid(play, grid, picture)
        shop.refit(play)
        return f"The map is {grid.columns} by {grid.rows} hexes."


@dataclass(frozen=True, kw_only=True)
class Upload:
    """One of the campaign's maps."""

    digest: Digest
    aspect: Annotated[float, Field(ge=0.01, le=100)]
    """Height over width."""
    across: Annotated[float, Field(gt=0, le=1e6)] | None
    """In squares, if it came from a Universal VTT file."""
    walls: tuple[Feature, ...]
    """Measured in squares too."""


class UseMap(DraftCommand):
    """GM only, on a draft: put one of the campaign's maps under it. A Universal VTT file brings its scale and walls."""

    type: Literal["use_map"]
    map: Id | None = Field(description="With null, no picture.")

    def lay(self, play: Building, shop: Shop, upload: Upload | None) -> str:
        terrain = _paintable(play, shop)
        if upload is None:
            play.terrain = replace(terrain, picture=None)
            return "The picture is taken away."
        if isinstance(terrain, HexMap):
            across, down = terrain.grid.size
            width = min(across, down / upload.aspect)
            height = width * upload.aspect
            middle = Picture(
                digest=upload.digest, x=(across - width) / 2, y=(down - height) / 2, width=width, height=height
            )
            play.terrain = replace(terrain, picture=middle)
            return "A picture is laid under the map."
        square: float = play.rules.square
        width = upload.across * square if upload.across else terrain.width
        measured.stretch(play, width, width * upload.aspect)
        new: MeasuredMap = play.terrain
        features = new.features
        if upload.across:
            walls = (
                replace(each, points=tuple(rounded((x * square, y * square)) for x, y in each.points))
                for each in upload.walls
            )
            features = (*(each for each in features if each.kind not in ("wall", "door")), *walls)
        picture = Picture(digest=upload.digest, width=new.width, height=new.height)
        play.terrain = measured.check(replace(new, features=features, picture=picture))
        shop.refit(play)
        return f"A picture is laid under the map. {_size(new)}"


def note(play: Building, text: str) -> None:
    play.log(Event(kind="note", text=text))


DRAFTING = (Paint, Erase, Resize, SetScale, SetGrid, UseMap, Brief, Undo)
