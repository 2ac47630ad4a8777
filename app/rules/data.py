"""A game's shipped data: TOML files inside its package."""

import tomllib
from importlib.resources import files
from typing import Any


def read(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def read_scenarios(package: str) -> list[dict[str, Any]]:
    found = sorted((files(package) / "scenarios").iterdir(), key=lambda file: file.name)
    return [tomllib.loads(file.read_text(encoding="utf-8")) for file in found]
