"""The tree that dice notation is read into."""

from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Pool:
    """The sum of like dice."""

    count: int
    sides: int


@dataclass(frozen=True)
class Keep:
    """The sum of a pool's highest or lowest dice. Dropping from one end is keeping the other."""

    pool: Pool
    count: int
    highest: bool


@dataclass(frozen=True)
class Exploding:
    """The sum of a pool in which every top face adds a die, which may explode in its turn."""

    pool: Pool


@dataclass(frozen=True)
class D66:
    """The sum of `count` pairs of d6, each read as tens and units."""

    count: int


@dataclass(frozen=True)
class Negation:
    operand: "Node"


@dataclass(frozen=True)
class Sum:
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Product:
    left: "Node"
    right: "Node"


Node: TypeAlias = Number | Pool | Keep | Exploding | D66 | Negation | Sum | Product
Comparison: TypeAlias = Literal["<", "<=", "=", ">=", ">"]


@dataclass(frozen=True)
class Check:
    comparison: Comparison
    target: int

    def passes(self, total: int) -> bool:
        if total == self.target:
            return "=" in self.comparison
        return (">" if total > self.target else "<") in self.comparison


@dataclass(frozen=True)
class Expression:
    root: Node
    check: Check | None
    text: str
    """As typed, without the comment."""
    comment: str
