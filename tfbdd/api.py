"""The Python API. It prints nothing, never exits, never forks and is safe in threads."""

import datetime
import gc
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, Literal, TypedDict, Unpack

import msgspec
import orjson

from tfbdd import __version__
from tfbdd.engine.job import Job, StartReview
from tfbdd.engine.judging import Judged, judge_bytes
from tfbdd.engine.verdicts import Strictness
from tfbdd.model.errors import ManyErrors, TfbddError
from tfbdd.model.report import SEVERITIES, Finding, PlanResult, Report, Run, ScenarioResult, Waiver
from tfbdd.model.workers import Workers
from tfbdd.plan.reading import read_plan_bytes
from tfbdd.plan.terraform.source.whereabouts import Sources
from tfbdd.policy import frameworks
from tfbdd.policy.compiler import Policy, compile_policy
from tfbdd.policy.drafts import ParsedAhead
from tfbdd.policy.modules import load_registry
from tfbdd.policy.scenario import Scenario
from tfbdd.policy.sources import with_baselines
from tfbdd.policy.substitution import as_variables
from tfbdd.policy.tags import TagFilter
from tfbdd.providers.schemas import BUNDLED, Facts
from tfbdd.report.controls import assessed
from tfbdd.report.formats import render
from tfbdd.report.merging import merge_waivers

__all__ = ["Finding", "Gate", "Options", "Report", "ScenarioResult", "TfbddError", "check", "render"]

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
PlanInput = PathLike | bytes | Mapping[str, Any]
"""A path, the content of a plan file, or its parsed JSON."""


class Options(TypedDict, total=False):
    """The keyword arguments of `check` and `Gate`. Each does what the flag of that name does."""

    tags: str | Sequence[str]
    frameworks: Paths
    variables: Mapping[str, Any]
    steps: Paths
    schemas: Paths
    waivers: Paths
    fail_on_unknown: bool | str
    fail_on: Literal["critical", "high", "medium", "low"] | None
    no_failure: bool
    only_new: bool
    quit_early: bool
    early_exit: bool
    scenarios: Sequence[int]
    terraform: str | None
    identity: str | None
    source: Paths
    parameters: Mapping[str, Any] | None
    debug: bool
    explain: str | None
    coverage: bool


def check(plans: PlanInput | Iterable[PlanInput], features: Paths, **options: Unpack[Options]) -> Report:
    """Judge plans against features. Raises `TfbddError` if that cannot be done for any one of them."""
    gate = Gate(features, **options)
    stacks = find_stacks(plans, options.get("source", ()))
    return gate.report([gate.judge(each.plan, f"plan {n}", each.source) for n, each in enumerate(stacks, 1)])


class Stack(msgspec.Struct, frozen=True):
    """A plan and what `--source` names for it."""

    plan: PlanInput
    source: Sources = None


def find_stacks(plans: PlanInput | Iterable[PlanInput], sources: Paths = ()) -> list[Stack]:
    """Open up folders, and pair the plans with one source for all or with one each.

    A single plan may have two: its binary plan and its folder.
    """
    listed = [plans] if isinstance(plans, str | os.PathLike | bytes | Mapping) else list(plans)
    folders: Sequence[str | None] = _paths(sources) or [None]
    if not listed:
        raise TfbddError("there is no plan to judge", "Pass at least one.")
    if len(listed) == 1 and sorted(os.path.isdir(each) for each in _paths(sources)) == [False, True]:
        return [Stack(each.plan, tuple(_paths(sources))) for each in find_stacks(listed)]
    if len(folders) not in (1, len(listed)):
        raise TfbddError("there are not as many sources as plans", "Give --source once, or once for each -p.")
    stacks: dict[object, Stack] = {}
    for position, plan in enumerate(listed):
        source = folders[position % len(folders)]
        if isinstance(plan, bytes | Mapping):
            stacks[position] = Stack(plan, source)
        elif not os.path.isdir(plan):
            stacks.setdefault(os.path.normpath(plan), Stack(os.fspath(plan), source))
        else:
            from tfbdd.plan.folders import inputs_in

            for path in inputs_in(os.fspath(plan)):
                # Terragrunt lays its plans out like the units that they belong to.
                unit = source and os.path.join(source, os.path.relpath(os.path.dirname(path) or ".", plan))
                stacks.setdefault(path, Stack(path, unit if unit and os.path.isdir(unit) else source))
    return list(stacks.values())


def load_policy(
    features: Paths,
    ahead: ParsedAhead | None = None,
    is_for_plans: bool = False,
    /,
    **options: Unpack[Options],
) -> Policy:
    """Compile features. Faults in them are listed in the result rather than raised."""
    asked = frameworks.read_frameworks(_paths(options.get("frameworks", ())))
    specs = with_baselines(_paths(features)) if asked else _paths(features)
    wanted = TagFilter([*_tags(options), *frameworks.tag_expressions(asked)])
    registry = load_registry(_paths(options.get("steps", ())))
    variables = as_variables(options.get("variables", {}))
    # Only a team's own steps or variables can give a bundled rule a fault.
    trusts_bundled = is_for_plans and not variables and not options.get("steps")
    policy = compile_policy(
        specs, registry, variables, wanted, options.get("identity"), ahead, trusts_bundled
    )
    policy.frameworks = [frameworks.with_scenarios(each, policy.tagged, policy.scenarios) for each in asked]
    policy.errors += frameworks.tag_faults(policy.tagged, asked)
    policy.errors = policy.errors or list(frameworks.unchecked(policy.frameworks))
    if not policy.errors and policy.ids:
        wanted.check_names(policy.tags)
        policy.notices += wanted.slips(policy.tags)
    return policy


def load_facts(**options: Unpack[Options]) -> Facts:
    paths = _paths(options.get("schemas", ()))
    return Facts.with_schemas(paths) if paths else BUNDLED


class Gate:
    """A compiled policy with its options, to judge any number of plans with."""

    _is_for_plans = True
    """It may leave bundled rules unbound until a plan needs them."""

    def __init__(
        self, features: Paths, _ahead: ParsedAhead | None = None, **options: Unpack[Options]
    ) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"there is no option {min(unknown)}")
        self.policy = load_policy(features, _ahead, self._is_for_plans, **options)
        if self.policy.errors:
            raise ManyErrors(self.policy.errors)
        scenarios = _chosen(self.policy, options.get("scenarios", ()))
        facts = load_facts(**options)
        review = None
        if own := [each for each in scenarios if not each.is_bundled]:
            from tfbdd.slips.idle import idle_notices

            review = cache(partial(_prepare_review, own, facts))
            self.policy.notices += idle_notices(own)
        self.job = Job(
            scenarios=scenarios,
            facts=facts,
            review=review,
            strictness=_strictness(self.policy, options),
            waivers=_waivers(_paths(options.get("waivers", ()))),
            only_new=options.get("only_new", False),
            terraform=options.get("terraform"),
            parameters=options.get("parameters"),
            debug=options.get("debug", False),
            explain=options.get("explain"),
            coverage=options.get("coverage", False),
        )
        self._sources = _paths(options.get("source", ()))
        self._run = _run(self.policy, options)
        self._recipe = partial(Gate, features, **options)

    def __reduce__(self) -> tuple[Callable[[], "Gate"], tuple[()]]:
        """Bound steps cannot be pickled, so another process compiles the policy again."""
        return self._recipe, ()

    def judge(
        self, plan: PlanInput, label: str = "plan", source: Sources = None, _workers: Workers | None = None
    ) -> Judged:
        """Judge one plan. A path is its own label, and `source` wins over the option of that name."""
        try:
            if isinstance(plan, bytes | Mapping):
                data = plan if isinstance(plan, bytes) else _as_json(plan)
            else:
                label = os.fspath(plan)
                data = read_plan_bytes(label)
            source = source or find_stacks(data, self._sources)[0].source
            with _collector_paused():
                return judge_bytes(data, label, self.job, source, _workers)
        except TfbddError as error:
            raise error.at(label) from None

    def report(self, judged: Sequence[Judged]) -> Report:
        if self.job.explain and not any(each.has_explained or each.plan.error for each in judged):
            raise TfbddError(
                "the plan has no resource at the address after --explain",
                "`tfbdd show -p PLAN TYPE` lists addresses.",
            )
        if self.job.parameters and not any(each.plan.error for each in judged):
            from tfbdd.plan.cloudformation.parameters import refuse_strays

            refuse_strays(self.job.parameters, {name for each in judged for name in each.parameter_names})
        scenarios = [scenario for each in judged for scenario in each.scenarios]
        if self.job.strictness.early_exit:
            failed = [position for position, each in enumerate(scenarios, 1) if each.status == "failed"]
            scenarios = scenarios[: failed[0]] if failed else scenarios
        may_stop = self._run.quit_early or self._run.early_exit
        has_failure = any(each.status in ("failed", "warned") for each in scenarios)
        plans = [each.plan for each in judged]
        return Report(
            tfbdd_version=__version__,
            plans=plans,
            scenarios=scenarios,
            waivers=merge_waivers([each.waivers for each in judged]),
            notices=list(self.policy.notices),
            runs=[msgspec.structs.replace(self._run, cut_short=may_stop and has_failure)],
            frameworks=assessed(self.policy.frameworks, plans, scenarios),
        )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A plan is one large structure without garbage, and searching it again and again doubles the time.

    Only the call that paused the collector resumes it, so calls that overlap cannot keep it off for good.
    """
    was_on = gc.isenabled()
    if was_on:
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def not_judged(path: str, error: TfbddError) -> Judged:
    """Stand in for a plan that could not be read, so that the others are still reported."""
    faults = error.errors if isinstance(error, ManyErrors) else [error]
    said = (str(each) if each.where.startswith(path) else f"{path}: {each}" for each in faults)
    return Judged(PlanResult(path=path, error="\n".join(said)))


def _prepare_review(scenarios: Sequence[Scenario], facts: Facts) -> StartReview:
    from tfbdd.engine.slips import Review
    from tfbdd.slips.walk import walk

    return partial(Review, walk(scenarios, facts), facts)


def _waivers(paths: Sequence[str]) -> list[Waiver]:
    if not paths:
        return []
    from tfbdd.engine.waiver_files import read_waivers

    return read_waivers(paths, datetime.datetime.now(datetime.UTC).date())


def _paths(paths: Paths) -> list[str]:
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]


def _tags(options: Options) -> Sequence[str]:
    tags = options.get("tags", ())
    return [tags] if isinstance(tags, str) else tags


def _run(policy: Policy, options: Options) -> Run:
    return Run(
        tags=tuple(_tags(options)),
        frameworks=tuple(framework.name for framework in policy.frameworks),
        scenarios=tuple(options.get("scenarios", ())),
        fail_on=options.get("fail_on"),
        fail_on_unknown=options.get("fail_on_unknown", False),
        only_new=options.get("only_new", False),
        no_failure=options.get("no_failure", False),
        quit_early=options.get("quit_early", False),
        early_exit=options.get("early_exit", False),
    )


def _as_json(plan: Mapping[str, Any]) -> bytes:
    try:
        return orjson.dumps(plan)
    except TypeError:
        raise TfbddError(
            "the plan is not plain JSON data, or is nested too deeply", "Pass its file or its bytes."
        ) from None


def _chosen(policy: Policy, positions: Sequence[int]) -> list[Scenario]:
    scenarios = policy.scenarios
    if not scenarios:
        if policy.ids:
            raise TfbddError(
                "the tags select no scenario", "Widen --tags: a gate that checks nothing must not open."
            )
        raise TfbddError(
            "there is no scenario in the features", "Add one under Feature:, starting with Scenario:."
        )
    if beyond := [position for position in positions if not 1 <= position <= len(scenarios)]:
        raise TfbddError(
            f"there is no scenario number {beyond[0]}", f"They are numbered from 1 to {len(scenarios)}."
        )
    return [scenarios[position - 1] for position in sorted(set(positions))] or scenarios


def _strictness(policy: Policy, options: Options) -> Strictness:
    fail_on = options.get("fail_on")
    if fail_on not in (None, *SEVERITIES):
        raise TfbddError(f'"{fail_on}" is not a severity', f"Use one of {', '.join(SEVERITIES)}.")
    return Strictness(
        _unknown_fails(options.get("fail_on_unknown", False), policy),
        fail_on,
        options.get("no_failure", False),
        options.get("quit_early", False),
        options.get("early_exit", False),
    )


def _unknown_fails(wanted: bool | str, policy: Policy) -> Callable[[Sequence[str]], bool]:
    if isinstance(wanted, bool):
        return lambda _: wanted
    limited = TagFilter([wanted])
    limited.check_names(policy.tags)
    return limited.selects
