"""A feature file as it is written, before its sentences are bound to steps."""

from collections.abc import Callable, Mapping, Sequence

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.errors import TfbddError

Keywords = Mapping[str, Sequence[str]]


class DraftStep(msgspec.Struct, frozen=True):
    keyword: str
    kind: str
    """`given`, `when` or `then`."""
    text: str
    file: str
    line: int
    table: tuple[str, ...] | None


class Row(msgspec.Struct, frozen=True):
    cells: dict[str, str] | None
    line: int
    tags: tuple[str, ...] = ()


class Draft(msgspec.Struct, frozen=True, eq=False):
    """A scenario or outline as written, with its Backgrounds and inherited tags."""

    name: str
    feature: str
    file: str
    line: int
    tags: tuple[str, ...]
    description: tuple[str, ...]
    steps: tuple[DraftStep, ...]
    rows: Sequence[Row] | None
    """None for a plain scenario."""


class Prose(msgspec.Struct, frozen=True):
    line: int
    text: str
    opens_file: bool
    """It stands under the Feature line, before any Background or scenario."""


class FeatureFile(msgspec.Struct, frozen=True, dict=True):
    drafts: list[Draft]
    prose: list[Prose]
    """Every line that behave took for description."""
    keywords: Keywords
    errors: list[TfbddError]

    @cached_property
    def kinds(self) -> dict[str, str]:
        """Each spelling of Given, When and Then in lower case, with its kind."""
        return {
            word.lower(): kind
            for kind in ("given", "when", "then")
            for word in self.keywords[kind]
            if word.strip() != "*"
        }


ParsedAhead = Callable[[str, str], FeatureFile | None]
"""Gives the file at the first path, which reports call by the second, if another process has parsed it."""
