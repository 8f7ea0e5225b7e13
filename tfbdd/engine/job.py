"""What a run asks of each plan."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

import msgspec

from tfbdd.engine.masking import Masker
from tfbdd.engine.selection import Stage
from tfbdd.engine.verdicts import Strictness
from tfbdd.model.errors import TfbddError
from tfbdd.model.report import Waiver
from tfbdd.model.resource import Plan
from tfbdd.policy.scenario import Scenario
from tfbdd.providers.schemas import BUNDLED, Facts


class Reviewer(Protocol):
    """Looks for slips. A run of bundled rules has none, and does not load that code."""

    def of(self, scenario: Scenario, stages: Sequence[Stage]) -> tuple[list[str], TfbddError | None]: ...


StartReview = Callable[[Plan, Masker], Reviewer]


class Job(msgspec.Struct, frozen=True, kw_only=True):
    """Everything that is the same for all plans of a run."""

    scenarios: Sequence[Scenario]
    strictness: Strictness
    waivers: Sequence[Waiver] = ()
    only_new: bool = False
    terraform: str | None = None
    parameters: Mapping[str, Any] | None = None
    debug: bool = False
    explain: str | None = None
    coverage: bool = False
    facts: Facts = BUNDLED
    review: Callable[[], StartReview] | None = None
    """Its first call does the part of the review that is the same for all plans."""
