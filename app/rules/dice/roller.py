"""The dice that one command rolls."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

from app.rules.refusals import Malformed

Source = Callable[[int], int]
"""Gives a fair number from 0 to n − 1."""


class Dice:
    """Uses the GM's real faces first, in order, then the source. Every face is recorded."""

    def __init__(self, source: Source, faces: Iterable[int] = ()) -> None:
        self._source = source
        self._given = deque(faces)
        self._kept: deque[int] = deque()
        self._real: list[int] = []
        """Places in `rolled` of the GM's faces."""
        self.rolled: list[int] = []

    def roll(self, count: int, sides: int = 6, *, lowest: int = 1) -> list[int]:
        """`lowest` is 0 for a die that reads from 0."""
        for _ in range(count):
            face = self._real_face(range(lowest, lowest + sides))
            self.rolled.append(self._source(sides) + lowest if face is None else face)
        return self.rolled[len(self.rolled) - count :]

    def any_real(self, start: int, end: int) -> bool:
        return any(start <= place < end for place in self._real)

    def put_by(self) -> tuple[int, ...]:
        """Hand over the faces not yet used, for a pause."""
        unused = (*self._kept, *self._given)
        self._kept.clear()
        self._given.clear()
        return unused

    def take_up(self, faces: Sequence[int]) -> None:
        self._kept.extendleft(reversed(faces))

    def _real_face(self, faces: range) -> int | None:
        # Whoever answers a decision cannot mend faces given before it, so if one does not fit, the rest are dropped.
        if self._kept and self._kept[0] not in faces:
            self._kept.clear()
        if not (self._kept or self._given):
            return None
        face = (self._kept or self._given).popleft()
        self._real.append(len(self.rolled))
        if face not in faces:
            raise Malformed(
                f"Real die number {len(self._real)} shows {face}, but it must be {faces[0]} to {faces[-1]}."
            )
        return face
