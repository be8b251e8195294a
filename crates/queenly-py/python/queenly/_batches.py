"""Cuts the blocks that a ledger lacks into tasks of a few seconds."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

TASK_SECONDS = 6.0
"""Long enough to hide a task's overhead, and short enough that a crash loses little."""
SHORTEST_SECONDS = 0.5
"""A task starts with no lists made, which costs a shorter one much of its time."""


class Batch(NamedTuple):
    blocks: list[int]
    share: float
    """Of the whole count's expected time."""


class Batches:
    """Blocks differ in cost by orders of magnitude, so tasks are sized by cost and by the pace so far."""

    def __init__(self, work: Iterable[tuple[int, float]]) -> None:
        self._work = deque(work)
        self.share_left = sum(share for _, share in self._work)
        self._share_timed = 0.0
        self._seconds = 0.0

    def __bool__(self) -> bool:
        return bool(self._work)

    def take(self, slots: int) -> Batch:
        """The next task for a cluster that runs `slots` at once."""
        wanted = self._wanted_share(slots)
        block, share = self._work.popleft()
        blocks = [block]
        while self._work and share + self._work[0][1] <= wanted:
            block, more = self._work.popleft()
            blocks.append(block)
            share += more
        self.share_left -= share
        return Batch(blocks, share)

    def timed(self, batch: Batch, seconds: float) -> None:
        self._share_timed += batch.share
        self._seconds += seconds

    def _wanted_share(self, slots: int) -> float:
        if self._seconds <= 0:
            return 0.0
        per_second = self._share_timed / self._seconds
        # Tasks shrink towards the end, so that the workers finish together.
        fair = max(self.share_left / (3 * slots), SHORTEST_SECONDS * per_second)
        # A pace taken from little work is trusted only a little further.
        return min(fair, TASK_SECONDS * per_second, 8 * self._share_timed)
