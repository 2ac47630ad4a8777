"""The dice that one command rolls."""

from collections import deque
from collections.abc import Callable, Iterable

from app.rules.refusals import Malformed

Source = Callable[[int], int]
"""Gives a fair number from 0 to n − 1."""


class Dice:
    """Uses the GM's real faces first, in order, then the source. Every face is recorded."""

    def __init__(self, source: Source, faces: Iterable[int] = ()) -> None:
        self._source = source
        self.unused = deque(faces)
        self.rolled: list[int] = []
        self.real = 0
        """How many of the faces rolled were the GM's."""

    def roll(self, count: int, sides: int = 6) -> list[int]:
        faces = [self._real_face(sides) if self.unused else self._source(sides) + 1 for _ in range(count)]
        self.rolled += faces
        return faces

    def _real_face(self, sides: int) -> int:
        face = self.unused.popleft()
        self.real += 1
        if not 1 <= face <= sides:
            raise Malformed(f"Real die number {self.real} shows {face}, but the rules roll a d{sides} there.")
        return face
