"""The arithmetic of a mission: volleys, their results, and ammunition. The odds and the dice both use it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from app.rules.entries import Volley
from app.rules.goss.tables import FireTable

FACES = range(10)


def volleys(table: FireTable, points: int, intensive: int = 0, *, decline: bool = False) -> list[int]:
    full, remainder = divmod(points, table.volley)
    return [table.volley] * (full + intensive) + [remainder] * (remainder > 0 and not decline)


def in_words(strengths: Sequence[int]) -> str:
    return f"{'volleys' if strengths[1:] else 'a volley'} of {', '.join(map(str, strengths))}"


def held(table: FireTable, drm: int) -> int:
    return max(-table.drm_limit, min(table.drm_limit, drm))


def land(table: FireTable, strength: int, die: int, drm: int) -> Volley:
    value = die + strength + drm
    row = table.result(value)
    return Volley(strength=strength, die=die, value=value, hits=row.hits, shifts=row.shifts)


def depleted(table: FireTable, die: int, *, fired: int, intensive: int, extended: bool, adv: int, guns: int) -> int:
    """`fired` counts the intensive volleys too."""
    return min(guns, max(0, die + (fired - 1) + table.extended * extended - adv) + intensive)


def spread(outcomes: Iterable[list[int]]) -> list[float]:
    """The chance of each sum, of dice given as what each of their faces is worth."""
    sums: dict[int, float] = {0: 1}
    for faces in outcomes:
        grown: defaultdict[int, float] = defaultdict(float)
        for total, chance in sums.items():
            for worth in faces:
                grown[total + worth] += chance / len(faces)
        sums = grown
    return [sums.get(total, 0) for total in range(max(sums) + 1)]


def hit_chances(table: FireTable, strengths: Iterable[int], drm: int) -> list[float]:
    return spread([land(table, strength, die, drm)["hits"] for die in FACES] for strength in strengths)


def shift_chances(table: FireTable, strengths: Iterable[int], drm: int) -> list[float]:
    """No unit holds more than two."""
    chances = spread([land(table, strength, die, drm)["shifts"] for die in FACES] for strength in strengths)
    return [*chances[: table.most_shifts], *([sum(chances[table.most_shifts :])] * (len(chances) > table.most_shifts))]
