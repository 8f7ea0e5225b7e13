"""What the command lends to the engine for a large plan. The Python API lends nothing."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

Opening = TypeVar("Opening", covariant=True)
Share = TypeVar("Share", covariant=True)


class Crew(Protocol[Opening, Share]):
    """Copies of this process at work. Nothing that they do is kept, but what they hand back."""

    def opening(self) -> Opening | None:
        """Wait for what a copy began with. None if it raised or died."""

    def numbers(self) -> Iterator[int]:
        """Yield numbers from the first, until they meet those that the copies have taken from the last."""

    def shares(self) -> Iterable[Share] | None:
        """Wait for what `work` gave in each copy. None if any of them raised or died."""


class Workers(Protocol):
    def __call__(
        self, begin: Callable[[], Opening], work: Callable[[Iterable[int]], Share], count: int
    ) -> Crew[Opening, Share] | None:
        """Start copies, if any can be. Each calls `begin`, and then `work` with numbers below `count`."""
