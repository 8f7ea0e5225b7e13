"""From the problems that a scenario's steps met to its findings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tfbdd.engine.causes import cause_of, way_to_decide
from tfbdd.engine.existing import Existing
from tfbdd.engine.identity import Identities
from tfbdd.engine.masking import Masker
from tfbdd.engine.messages import Wording
from tfbdd.engine.selection import Stage
from tfbdd.engine.waivers import Waivers
from tfbdd.model.node import Node
from tfbdd.model.outcome import Problem
from tfbdd.model.report import Finding, FindingStatus, Location
from tfbdd.policy.scenario import Scenario, Step


class Found(NamedTuple):
    finding: Finding
    address: str | None = None
    """Before it is masked."""


class Findings:
    """Makes the findings of one scenario on one plan."""

    def __init__(
        self,
        scenario: Scenario,
        stages: Sequence[Stage],
        failure: FindingStatus,
        masker: Masker,
        waivers: Waivers,
        existing: Existing | None,
        locate: Callable[[Node], Location | None],
    ) -> None:
        self.wording = Wording(masker, scenario, stages)
        self.failure = failure
        self._scenario = scenario
        self._stages = stages
        self._waivers = waivers
        self._existing = existing
        self._locate = locate
        self._identities = Identities(scenario, self.wording, masker)

    def of_step(self, position: int) -> list[Found]:
        step, stage = self._scenario.steps[position], self._stages[position]
        found = [self._of_problem(position, problem, None) for problem in stage.problems]
        found += [self._of_problem(position, *each) for each in stage.undecided_problems]
        if stage.skips and not step.may_skip:
            sentence = self.wording.policy_text(step.action.sentence)
            message = f'"{sentence}" leaves nothing selected, and the scenario may not be skipped'
            found.append(self.about(step, message))
            self._waivers.apply(found[-1].finding, self._scenario, None)
        return found

    def about(self, step: Step, message: str) -> Found:
        """Return a failure that is no resource's."""
        return Found(Finding(self.failure, None, None, step.line, message, id=self._identities.of_step(step)))

    def _of_problem(self, position: int, problem: Problem, condition: Node | None) -> Found:
        """`condition` is the unknown value that would tell whether the rule applies at all."""
        scenario, wording, node = self._scenario, self.wording, problem.node
        step = scenario.steps[position]
        address = owner.address if (owner := node.owner) else None
        is_undecided = problem.undecided or condition is not None
        place = self._locate(node)  # first, since the source may show on the way that the value is secret
        finding = Finding(
            "unknown" if is_undecided else self.failure,
            address and wording.address(address),
            wording.path(node) or None,
            step.line,
            wording.message(problem, step, condition),
            place,
            id=self._identities.of_problem(problem, step, condition),
            cause=cause_of(problem, wording),
            remedy=way_to_decide(node if condition is None else condition) if is_undecided else None,
        )
        self._waivers.apply(finding, scenario, address)
        if finding.status == self.failure and self._existing:
            finding.status = "existing" if self._existing.claim(scenario, position, problem) else self.failure
        return Found(finding, address)
