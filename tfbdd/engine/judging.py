"""Judging one plan against a policy, from its bytes to its masked results."""

import hashlib
from threading import Thread

import msgspec

from tfbdd.engine.coverage import coverage_of
from tfbdd.engine.job import Job
from tfbdd.engine.masking import Masker
from tfbdd.engine.runner import check_answerable
from tfbdd.engine.shares import Shares
from tfbdd.engine.trace import is_meant
from tfbdd.engine.waivers import Waivers
from tfbdd.model.errors import ManyErrors, TfbddError, too_deep
from tfbdd.model.report import PlanResult, ScenarioResult, Waiver
from tfbdd.model.resource import Plan
from tfbdd.model.workers import Workers
from tfbdd.plan.load import load_plan
from tfbdd.plan.resource import ReadPlan
from tfbdd.plan.terraform.source.whereabouts import Sources


class Judged(msgspec.Struct, frozen=True):
    plan: PlanResult
    scenarios: list[ScenarioResult] = []
    waivers: list[Waiver] = []
    """The job's waivers, in order, as this plan leaves them."""
    has_explained: bool = False
    """The plan has the address that `--explain` asks about."""
    parameter_names: frozenset[str] = frozenset()


def judge_bytes(
    data: bytes, label: str, job: Job, source: Sources = None, workers: Workers | None = None
) -> Judged:
    digest = hashlib.sha256()
    hashing = Thread(target=digest.update, args=(data,))  # hashlib lets go of the interpreter lock
    hashing.start()
    try:
        try:
            plan = load_plan(data, label, job.terraform, job.parameters, source)
        finally:
            hashing.join()  # no thread may be running when the workers start
        judged = judge_plan(plan, label, job, workers)
    except RecursionError:
        raise too_deep() from None
    judged.plan.sha256 = digest.hexdigest()
    return judged


def judge_plan(plan: Plan, label: str, job: Job, workers: Workers | None = None) -> Judged:
    if isinstance(plan, ReadPlan):
        plan.facts = job.facts
    masker = Masker(plan)
    try:
        return _judge(plan, label, job, masker, workers)
    except TfbddError as error:
        errors = error.errors if isinstance(error, ManyErrors) else [error]
        masked = [
            TfbddError(masker.scrub(each.cause), masker.scrub(each.remedy), each.where) for each in errors
        ]
        raise (masked[0] if len(masked) == 1 else ManyErrors(masked)) from None


def _judge(plan: Plan, label: str, job: Job, masker: Masker, workers: Workers | None) -> Judged:
    check_answerable(job.scenarios, plan)
    waivers = Waivers(job.waivers, label, masker.scrub)
    notices = list(plan.notices)
    results, whole = Shares(plan, label, job, masker, waivers).judge(workers)
    if whole.slips:
        raise ManyErrors(sorted(whole.slips.values(), key=str))
    notices += [*sorted(whole.plan_notices), *whole.notices]
    explained = (
        [each for each in plan.selectable() if is_meant(each.address, job.explain)] if job.explain else []
    )
    if explained and not any(result.trace for result in results):
        notices.append(f"no scenario selects {job.explain}")
    summary = PlanResult(
        path=label,
        kind=plan.kind,
        changes=plan.changes,
        notices=[masker.scrub(notice) for notice in dict.fromkeys([*notices, *plan.notices])],
        coverage=coverage_of(plan, whole.covered, masker.address) if job.coverage else None,
        source=plan.source_used,
    )
    return Judged(summary, results, waivers.states(whole.used_waivers), bool(explained), plan.parameter_names)
