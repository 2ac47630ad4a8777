"""What a GM may change about something. One description draws the form, checks the command and writes the log."""

from collections.abc import Iterable, Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.rules.refusals import Malformed

LONGEST_NAME = 60

Setting = bool | int | str
Settings = Mapping[str, Any]
"""By a dial's key, each of that dial's type."""


class Dial(TypedDict):
    """A flag, a whole number from `least` to `most`, one of `options`, or else a name."""

    key: str
    label: str
    value: Setting
    least: NotRequired[int]
    most: NotRequired[int]
    options: NotRequired[dict[str, str]]
    """Labels by value."""
    heading: NotRequired[str]


def number(key: str, label: str, value: int, least: int, most: int) -> Dial:
    return Dial(key=key, label=label, value=value, least=min(least, value), most=max(most, value))


def flag(key: str, label: str, value: object) -> Dial:
    return Dial(key=key, label=label, value=bool(value))


def naming(value: str, key: str = "name", label: str = "Name") -> Dial:
    return Dial(key=key, label=label, value=value)


def choice(key: str, label: str, value: str | None, options: Mapping[str, str] | Iterable[str], none: str = "") -> Dial:
    """`none` labels the empty value, where that is allowed."""
    labels = dict(options) if isinstance(options, Mapping) else {each: words(each) for each in options}
    labels = ({"": none} if none else {}) | labels
    return Dial(key=key, label=label, value=value if value and value in labels else next(iter(labels)), options=labels)


def under(heading: str, *dials: Dial) -> list[Dial]:
    return [dial | {"heading": heading} for dial in dials]


def words(key: str) -> str:
    return key[:1].upper() + key[1:].replace("-", " ").replace("_", " ")


def picked(settings: Settings, *keys: str) -> dict[str, Any]:
    return {key: settings[key] for key in keys if key in settings}


def within(settings: Settings, prefix: str) -> dict[str, Any]:
    """Those with keys like `armour.front`, by what follows the prefix."""
    return {key.removeprefix(f"{prefix}."): value for key, value in settings.items() if key.startswith(f"{prefix}.")}


def turned(dials: Iterable[Dial], wanted: Settings) -> tuple[dict[str, Setting], str]:
    """Those settings that are changes, and the same in words."""
    known, changes, told = {dial["key"]: dial for dial in dials}, {}, []
    for key, given in wanted.items():
        if key not in known:
            raise Malformed(f"There is no “{key}” to change. There are: {', '.join(known)}.")
        dial = known[key]
        if (value := _checked(dial, given)) != dial["value"]:
            changes[key] = value
            told.append(f"{dial['label']} {_shown(dial, dial['value'])} → {_shown(dial, value)}")
    return changes, "; ".join(told)


def _checked(dial: Dial, value: Setting) -> Setting:
    if "options" in dial:
        fits, wanted = value in dial["options"], f"one of: {', '.join(each or '“”' for each in dial['options'])}"
    elif "least" in dial:
        fits = type(value) is int and dial["least"] <= value <= dial["most"]
        wanted = f"a whole number from {dial['least']} to {dial['most']}"
    elif isinstance(dial["value"], bool):
        fits, wanted = isinstance(value, bool), "true or false"
    else:
        value = " ".join(value.split()) if isinstance(value, str) else ""
        fits, wanted = 0 < len(value) <= LONGEST_NAME and min(value) >= " ", f"from 1 to {LONGEST_NAME} characters"
    if not fits:
        raise Malformed(f"{dial['label']} must be {wanted}.")
    return value


def _shown(dial: Dial, value: Setting) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return dial.get("options", {}).get(str(value), str(value))
