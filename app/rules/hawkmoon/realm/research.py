"""The arithmetic of research: months, chances, funds and the cost of further units."""

from typing_extensions import TypedDict

from app.rules.hawkmoon.realm.tables import RealmTables, Research
from app.rules.hawkmoon.throws import totals


class ResearchOdds(TypedDict):
    months: int
    critical: float
    success: float
    failure: float
    fumble: float


def research_months(table: Research, intelligence: int, *, known: bool, lone: bool) -> int:
    """Doubling comes last."""
    months = max(1, (table.known_months if known else table.new_months) - intelligence)
    return months * table.lone_factor if lone else months


def research_odds(rules: RealmTables, skill: int, intelligence: int, *, known: bool, lone: bool) -> ResearchOdds:
    chances = rules.catalogue.d100.chances(skill)
    return ResearchOdds(
        months=research_months(rules.research, intelligence, known=known, lone=lone),
        critical=chances["critical"],
        success=chances["success"],
        failure=chances["failure"],
        fumble=chances["fumble"],
    )


def funds(table: Research) -> dict[int, float]:
    """The chance of each sum that an attempt may cost."""
    return {total * table.funds_unit: chance for total, chance in sorted(totals(table.funds).items())}


def unit_cost(table: Research, first_cost: int, percent: int, *, mass: bool) -> int:
    return max(table.least_cost, first_cost * percent // 100 // (table.mass_divisor if mass else 1))
