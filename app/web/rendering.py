"""Templates, and the answers that pages give."""

import math
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import orjson
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.api.problems import explain, headers_for
from app.paths import TEMPLATES
from app.rules.entries import net, signed
from app.rules.geometry.plane import Point, ahead, bearing


def _percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def _rotation(heading: float) -> str:
    """As a matrix, so that a transition turns the shorter way round."""
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    return f"matrix({cos:.4f} {sin:.4f} {-sin:.4f} {cos:.4f} 0 0)"


def _points(points: list[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _sector(sector: dict[str, Any]) -> str:
    centre, radius, half = sector["centre"], sector["radius"], sector["width"] / 2
    start, middle, end = (_points([ahead(centre, sector["heading"] + turn, radius)]) for turn in (-half, 0, half))
    arc = f"A{radius},{radius} 0 0 1"
    return f"M{_points([centre])} L{start} {arc} {middle} {arc} {end} Z"


def _where(things: Mapping[str, Mapping[str, Any]], **wanted: object) -> list[tuple[str, Mapping[str, Any]]]:
    """Ids and things. Jinja's own `selectattr` is too slow for thousands of counters."""
    return [(key, thing) for key, thing in things.items() if wanted.items() <= thing.items()]


def _open_decisions(view: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """A stack's follow-up question comes before the next stack's first."""
    return sorted(view["decisions"].items(), key=lambda pair: (pair[1].get("at", ""), pair[0]))


def _toggled(keys: list[str], key: str) -> list[str]:
    return [other for other in keys if other != key] if key in keys else [*keys, key]


templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals["open_decisions"] = _open_decisions
templates.filters |= {
    "attributes": lambda value: {field.name: getattr(value, field.name) for field in fields(value)},
    "bearing": bearing,
    "json": lambda value: orjson.dumps(value).decode(),
    "labelled": lambda words: [(word, word[:1].upper() + word[1:]) for word in words],
    "named": lambda pairs: [(key, templates.getattr(thing, "name")) for key, thing in pairs],
    "net": net,
    "percent": _percent,
    "points": _points,
    "rotation": _rotation,
    "sector": _sector,
    "signed": signed,
    "toggled": _toggled,
    "where": _where,
}


def compile_templates() -> None:
    """So that the first visitor does not wait for it."""
    for name in templates.list_templates():
        templates.get_template(name)


def render(template: str, /, **values: Any) -> str:
    return templates.get_template(template).render(values)


def page(template: str, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **values))


def _is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def go(request: Request, path: str) -> Response:
    return Response(headers={"HX-Redirect": path}) if _is_htmx(request) else RedirectResponse(path, 303)


def error_page(request: Request, error: Exception) -> Response:
    """For htmx, a notice alone: the page and whatever was typed on it stay."""
    problem = explain(error)
    template, headers = ("notice.html", {"HX-Reswap": "none"}) if _is_htmx(request) else ("error.html", {})
    return HTMLResponse(render(template, problem=problem), problem["status"], headers | headers_for(error))
