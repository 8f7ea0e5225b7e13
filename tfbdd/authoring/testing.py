"""Running tests of policies. Each test becomes one entry of an ordinary report."""

from collections.abc import Iterator, Sequence
from typing import Any

from tfbdd import __version__
from tfbdd.api import Options, load_facts, load_policy
from tfbdd.authoring.inline import inline_plan
from tfbdd.authoring.testfile import PolicyTest, Statement
from tfbdd.engine.job import Job
from tfbdd.engine.judging import judge_plan
from tfbdd.engine.masking import Masker
from tfbdd.engine.verdicts import Strictness
from tfbdd.model.caching import cached_property
from tfbdd.model.errors import ManyErrors, TfbddError, nearest
from tfbdd.model.plain import as_text
from tfbdd.model.report import Finding, Report, ScenarioResult
from tfbdd.model.resource import Plan
from tfbdd.plan.load import load_plan
from tfbdd.plan.reading import read_plan_bytes
from tfbdd.policy.compiler import Policy
from tfbdd.policy.rules import Rule, place, rules_of, written_name
from tfbdd.policy.scenario import Scenario
from tfbdd.policy.substitution import UndefinedVariable
from tfbdd.policy.tags import TagFilter
from tfbdd.providers.schemas import Facts
from tfbdd.report.wording import subject
from tfbdd.slips.walk import walk

WHOLE_PLAN = "(plan)"
_EXPECTED = {"fails": "fail", "is undecided": "be undecided", "passes": "pass"}


def run_tests(tests: Sequence[PolicyTest], features: Sequence[str], options: Options) -> Report:
    policies = _Policies(features, options, tests)
    facts = load_facts(**options)
    slips = walk([row for rule in policies.selected for row in rule], facts).slips.values()
    errors = list(
        {
            str(each.as_error()): each.as_error() for found in slips for each in found if each.slip.sure
        }.values()
    )
    by_plan: dict[object, dict[PolicyTest, Rule]] = {}
    for test in tests:
        try:
            if rows := policies.rows_for(test.says):
                by_plan.setdefault(test.plan_path or test, {})[test] = rows
        except TfbddError as error:
            errors.append(error.at(test.where))
    results: dict[PolicyTest, ScenarioResult] = {}
    seen_failing: set[str] = set()
    for sharing in by_plan.values():
        first = next(iter(sharing))
        try:
            trial = _Trial(first, [row for rows in sharing.values() for row in rows], facts)
        except TfbddError as error:
            errors.append(TfbddError(error.lines()[0], error.remedy, first.where))
            continue
        for test, rows in sharing.items():
            errors += trial.missing_addresses(test)
            results[test] = trial.result(test, rows)
            if test.says.fails and results[test].status == "passed":
                seen_failing.update(place(row) for row in rows)
    if errors:
        raise ManyErrors(errors)
    if not results:
        raise TfbddError("the tags select no scenario that has a test", "Widen --tags.")
    return Report(
        tfbdd_version=__version__,
        plans=[],
        scenarios=[results[test] for test in tests if test in results],
        notices=[
            f'no test has seen "{rule[0].id}" fail ({place(rule[0])})'
            for rule in policies.selected
            if seen_failing.isdisjoint(map(place, rule))
        ],
    )


class _Policies:
    """The features, compiled once for each set of variables that the tests give."""

    def __init__(self, features: Sequence[str], options: Options, tests: Sequence[PolicyTest]) -> None:
        self._features = features
        self._options = options
        self._compiled: dict[str, Policy] = {}
        whole = self._compile({})
        if any(isinstance(error, UndefinedVariable) for error in whole.errors):
            # Only the tests that run such a scenario need to give its variable.
            whole = self._compile(
                {name: each for test in tests for name, each in test.says.variables.items()}
            )
        if whole.errors:
            raise ManyErrors(whole.errors)
        self._tags = TagFilter(options.get("tags", ()))
        self._tags.check_names(whole.tags)
        rules = rules_of(whole.scenarios)
        self.selected = [rule for rule in rules if any(self._tags.selects(row.tags) for row in rule)]
        self._named: dict[str, list[Rule]] = {}
        for rule in rules:
            for name in {rule[0].id, *map(written_name, rule)}:
                self._named.setdefault(name, []).append(rule)

    def _compile(self, variables: dict[str, Any]) -> Policy:
        key = repr(variables)
        if key not in self._compiled:
            given = {**self._options.get("variables", {}), **variables}
            options: Options = {**self._options, "tags": (), "variables": given}
            self._compiled[key] = load_policy(self._features, **options)
        return self._compiled[key]

    def rows_for(self, says: Statement) -> Rule:
        """Return the scenarios that a test runs, which are none if the tags leave them out."""
        rows = [row for row in self._rule(says.scenario) if _has_cells(row, says.row)]
        if not rows:
            raise TfbddError(
                f'"{says.scenario}" has no such row', 'Give cells of its Examples: row = { column = "cell" }.'
            )
        wanted = {place(row) for row in rows if self._tags.selects(row.tags)}
        policy = self._compile(says.variables)
        rows = [row for row in policy.scenarios if place(row) in wanted]
        if len(rows) < len(wanted):
            own = (
                error
                for error in policy.errors
                if any(_is_within(error, each) for each in self._rule(says.scenario))
            )
            fault = next(own, policy.errors[0])
            raise TfbddError(f"with this test's variables, {fault.lines()[0]}", fault.remedy)
        return rows

    def _rule(self, name: str) -> Rule:
        rules = self._named.get(name, [])
        if not rules:
            meant = nearest(name, self._named)
            remedy = f'Did you mean "{meant}"?' if meant else "Give a scenario's @id: or its name."
            raise TfbddError(f'there is no scenario "{name}"', remedy)
        if len(rules) > 1:
            places = " and ".join(place(rule[0]) for rule in rules[:2])
            raise TfbddError(f'"{name}" could be {places}', "Give each scenario an @id: of its own.")
        return rules[0]


def _has_cells(row: Scenario, cells: dict[str, str | float | bool]) -> bool:
    return all((row.example or {}).get(column) == as_text(cell) for column, cell in cells.items())


def _is_within(error: TfbddError, scenario: Scenario) -> bool:
    return any(error.where == step.where for step in scenario.steps)


class _Trial:
    """One plan, judged once by the scenarios of all the tests that share it."""

    def __init__(self, test: PolicyTest, scenarios: Sequence[Scenario], facts: Facts) -> None:
        path = test.plan_path
        self._label = path or "inline resources"
        self._plan = _load(path, test.says)
        distinct = list(dict.fromkeys(scenarios))
        job = Job(scenarios=distinct, strictness=Strictness(lambda _: False), facts=facts)
        self._results = dict(zip(distinct, judge_plan(self._plan, self._label, job).scenarios, strict=True))
        self._shown = Masker(self._plan).address

    @cached_property
    def _addresses(self) -> set[str]:
        return {WHOLE_PLAN, *(each.address for each in (*self._plan.selectable(), *self._plan.drifted()))}

    def missing_addresses(self, test: PolicyTest) -> Iterator[TfbddError]:
        for address in (*test.says.fails, *test.says.undecided, *test.says.passes):
            if address not in self._addresses:
                meant = nearest(address, self._addresses)
                remedy = (
                    f"Did you mean {self._shown(meant)}?"
                    if meant
                    else "`tfbdd show` lists what a plan holds."
                )
                yield TfbddError(f"there is no {self._shown(address)} in {self._label}", remedy, test.where)

    def result(self, test: PolicyTest, rows: Rule) -> ScenarioResult:
        results = [self._results[row] for row in rows]
        surprises = [
            Finding("failed", address, None, test.line, message)
            for address, message in self._surprises(test.says, results)
        ]
        return ScenarioResult(
            name=test.says.name or test.says.scenario,
            id=results[0].id,
            feature=results[0].feature,
            file=test.file,
            line=test.line,
            tags=[],
            plan=self._label,
            status="failed" if surprises else "passed",
            reason=None,
            findings=surprises,
        )

    def _surprises(self, says: Statement, results: list[ScenarioResult]) -> Iterator[tuple[str | None, str]]:
        stated = {"fails": says.fails, "is undecided": says.undecided, "passes": says.passes}
        expected = {self._shown(address): verdict for verdict, listed in stated.items() for address in listed}
        found: dict[str, Finding] = {}
        findings = [finding for result in results for finding in result.findings]
        for finding in sorted(findings, key=lambda each: each.status == "unknown"):  # a failure comes first
            found.setdefault(subject(finding), finding)
        for address in {**found, **expected}:
            seen, wanted = found.get(address), expected.get(address, "passes")
            verdict = "passes" if seen is None else "is undecided" if seen.status == "unknown" else "fails"
            if verdict != wanted:
                what = f"{verdict}: {seen.message}" if seen else "passes, or is not selected"
                yield None if address == WHOLE_PLAN else address, f"should {_EXPECTED[wanted]}, but {what}"
        applies = any(result.reason != "not-applicable" for result in results)
        if applies and says.not_applicable:
            yield None, "the scenario should select nothing, but it applies"
        elif not applies and not says.not_applicable:
            last = next(step for step in results[0].steps if step.status == "skipped")
            yield (
                None,
                f'nothing is left after "{last.text}"; if that is the point, add not_applicable = true',
            )


def _load(path: str | None, says: Statement) -> Plan:
    if path is None:
        return load_plan(inline_plan(says.resource or ()), "")
    try:
        return load_plan(read_plan_bytes(path), path)
    except TfbddError as error:
        raise error.at(path) from None
