"""Judging a plan's scenarios in groups. Whichever process judges a group, its results are the same."""

from collections.abc import Iterable

import msgspec

from tfbdd.engine.coverage import judged_resources
from tfbdd.engine.existing import Existing
from tfbdd.engine.job import Job, Reviewer
from tfbdd.engine.masking import Masker
from tfbdd.engine.runner import first_stage, in_groups, ready_to_run, run_scenarios
from tfbdd.engine.trace import trace
from tfbdd.engine.verdicts import Judge
from tfbdd.engine.waivers import Waivers
from tfbdd.model.caching import cached_property
from tfbdd.model.declarations import Kind
from tfbdd.model.errors import TfbddError
from tfbdd.model.node import Node
from tfbdd.model.report import Location, ScenarioResult, Waiver
from tfbdd.model.resource import Plan, Resource
from tfbdd.model.workers import Workers
from tfbdd.policy.scenario import Scenario

WORTH_SHARING = 500
"""With fewer resources than this, starting the workers takes longer than they save."""


class Share(msgspec.Struct):
    """What came of one group of scenarios."""

    results: list[ScenarioResult] = []
    notices: list[str] = []
    """Those about its scenarios."""
    plan_notices: set[str] = set()
    """Any group may be the first to meet one of these, so they have no order."""
    slips: dict[str, TfbddError] = {}
    used_waivers: set[Waiver] = set()
    covered: set[int] = set()
    """The positions, among the plan's resources, of those that were judged."""


class _OrderMatters(Exception):
    """A secret turned up on the way, and exactly the later scenarios have to know of it."""


class Shares:
    def __init__(self, plan: Plan, label: str, job: Job, masker: Masker, waivers: Waivers) -> None:
        self._plan = plan
        self._label = label
        self._job = job
        self._masker = masker
        self._waivers = waivers
        self._groups = in_groups(job.scenarios)
        self._positions: dict[Resource | None, int] = {}
        if job.coverage:
            self._positions = {resource: position for position, resource in enumerate(plan.resources())}

    @cached_property
    def _review(self) -> Reviewer | None:
        return self._job.review and self._job.review()(self._plan, self._masker)

    def judge(self, workers: Workers | None) -> tuple[list[ScenarioResult], Share]:
        """Return the results in the job's order, and all the shares as one."""
        shares: list[Share] = []
        if sum(map(len, self._plan.by_type.values())) >= WORTH_SHARING:
            shares = self._first_of_large(workers)
        shares += map(self._judge, self._groups[len(shares) :])
        whole = Share()
        results: dict[Scenario, ScenarioResult] = {}
        for group, share in zip(self._groups, shares, strict=True):
            results.update(zip(group, share.results, strict=True))
            whole.notices += share.notices
            whole.plan_notices |= share.plan_notices
            whole.slips |= share.slips
            whole.used_waivers |= share.used_waivers
            whole.covered |= share.covered
        return [results[scenario] for scenario in self._job.scenarios], whole

    def _first_of_large(self, workers: Workers | None) -> list[Share]:
        """Return the shares of the first groups, which are all of them if the workers succeed."""
        plan, shares = self._plan, list[Share]()
        known_secrets = len(plan.found_secrets)
        if self._job.review:
            self._job.review()  # once, rather than in each process
        crew = None
        if workers is not None and plan.can_be_judged_apart:
            crew = workers(plan.secrets, self._judge_apart, len(self._groups))
        self._prepare()  # also without workers, so that secrets turn up in one order
        if crew is None:
            return shares
        self._masker.take_over(crew.opening())
        shares += (self._judge(self._groups[number]) for number in crew.numbers())
        done = crew.shares()
        if done is None or len(plan.found_secrets) > known_secrets:
            return shares
        apart = {number: share for each in done for number, share in each.items()}
        return shares + [apart[number] for number in range(len(shares), len(self._groups))]

    def _prepare(self) -> None:
        """Do what needs no secrets, while the workers search: most of it is decoding what Givens select."""
        _ = self._plan.changes  # counted now, while both cores are at work
        for scenario, *_ in self._groups:
            if scenario.steps[0].action.mark.kind is Kind.SELECT:
                first_stage(scenario, self._plan)

    def _judge_apart(self, numbers: Iterable[int]) -> dict[int, Share]:
        known_secrets = len(self._plan.found_secrets)
        shares = {}
        for number in numbers:
            shares[number] = self._judge(self._groups[number])
            if len(self._plan.found_secrets) > known_secrets:
                raise _OrderMatters
        return shares

    def _judge(self, group: list[Scenario]) -> Share:
        plan, job, masker, review = self._plan, self._job, self._masker, self._review
        share = Share()
        group = ready_to_run(group, plan)
        existing = Existing(group, plan) if job.only_new else None
        judge = Judge(self._label, masker, job.strictness, self._waivers, existing, _locate)
        results = {}
        covered: set[Resource | None] = set()
        for scenario, stages in run_scenarios(group, plan):
            results[scenario] = judge.result(scenario, stages)
            if job.debug or job.explain:
                results[scenario].trace = trace(scenario, stages, masker, job.explain)
            if job.coverage:
                covered.update(judged_resources(scenario, stages))
            if review is not None and not scenario.is_bundled:
                notices, refusal = review.of(scenario, stages)
                share.notices += notices
                share.slips |= {str(refusal): refusal} if refusal else {}
        share.results = [results[scenario] for scenario in group]
        share.plan_notices = set(plan.notices)
        share.used_waivers = self._waivers.take_used()
        share.covered = {self._positions[each] for each in covered if each in self._positions}
        return share


def _locate(node: Node) -> Location | None:
    owner = node.owner
    return owner.location(node.path if node.resource is owner else ()) if owner else None
