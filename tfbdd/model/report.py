"""The result of a run, already masked. Its fields are the JSON report's, which users store."""

from typing import Literal

import msgspec

SCHEMA_VERSION = 1
SEVERITIES = ("critical", "high", "medium", "low")

Status = Literal["passed", "failed", "warned", "skipped"]
Reason = Literal["unknown", "accepted", "not-applicable"]
FindingStatus = Literal["failed", "warned", "unknown", "waived", "existing"]
ControlState = Literal[
    "failed", "undecided", "waived", "passed", "partly-checked", "not-applicable", "not-checked"
]
Tool = Literal["terraform", "cloudformation"]

WHOLE_PLAN = "(plan)"
"""Stands for the address of a finding that has none."""


class Location(msgspec.Struct, frozen=True, gc=False):
    file: str
    line: int


class Waiver(msgspec.Struct, frozen=True, kw_only=True):
    rule: str
    address: str
    """Like `rule`, it can be empty in a waiver that names a finding."""
    reason: str
    owner: str
    expires: str
    example: str | None = None
    finding: str | None = None
    plan: str | None = None
    undecided: bool = False
    state: Literal["used", "unused", "expired"] = "unused"


class Finding(msgspec.Struct, gc=False):
    status: FindingStatus
    address: str | None
    """None for a finding about the whole plan."""
    path: str | None
    line: int
    """The line of the step in the feature file."""
    message: str
    source: Location | None = None
    """Where the resource is declared, when that is known."""
    waiver: Waiver | None = None
    """The waiver that covers it, or that did until it expired."""
    id: str | None = None
    """What a waiver calls it. Reports stored by 0.1.0 have none."""
    cause: str | None = None
    """The value that it comes from. Reports for people say the findings that share it once."""
    remedy: str | None = None
    """For an undecided check, how to decide it."""
    must_be_decided: bool = False
    """It is an undecided check that counts as a failure of its scenario."""


class StepResult(msgspec.Struct, gc=False):
    keyword: str
    text: str
    line: int
    status: Literal["passed", "failed", "skipped"]
    table: list[str] = []


class ScenarioResult(msgspec.Struct, kw_only=True):
    name: str
    id: str
    feature: str
    file: str
    line: int
    tags: list[str]
    plan: str
    status: Status
    reason: Reason | None
    findings: list[Finding]
    severity: str | None = None
    remedy: str = ""
    example: dict[str, str] | None = None
    """The cells of its row, in an outline."""
    steps: list[StepResult] = []
    trace: list[str] = []
    """What each step did, under `--debug` or `--explain`."""


class Coverage(msgspec.Struct):
    resources: int
    unjudged: list[str]
    unjudged_types: list[str]


class SourceUsed(msgspec.Struct, frozen=True):
    kind: Literal["snapshot", "folder"]
    path: str
    """The binary plan that holds the snapshot, or the folder."""
    gives: Literal["values", "lines"]
    """`values` includes lines."""


class PlanResult(msgspec.Struct, kw_only=True):
    path: str
    sha256: str | None = None
    kind: str | None = None
    changes: dict[str, int] | None = None
    """How many resources each verb applies to. A replacement is also a create and a delete."""
    notices: list[str] = []
    error: str | None = None
    """Why the plan could not be judged."""
    coverage: Coverage | None = None
    source: SourceUsed | None = None
    """The Terraform source, if the run had one and needed it."""


class Summary(msgspec.Struct):
    passed: int
    failed: int
    warned: int
    skipped: int
    unknown_checks: int


class Run(msgspec.Struct, frozen=True, kw_only=True):
    """The flags that chose the scenarios and set what fails the gate."""

    tags: tuple[str, ...] = ()
    frameworks: tuple[str, ...] = ()
    scenarios: tuple[int, ...] = ()
    fail_on: str | None = None
    fail_on_unknown: bool | str = False
    only_new: bool = False
    no_failure: bool = False
    quit_early: bool = False
    early_exit: bool = False
    cut_short: bool = False
    """One of the last two met a failure, so others may be missing from the report."""


class Control(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    title: str
    state: ControlState = "not-checked"
    not_checked: str | None = None
    """Why all or part of it was not checked in this run. None if all of it was."""
    gap: str | None = None
    """What its framework says that no rule checks."""
    rules: tuple[str, ...] = ()
    """The ids of the rules that ran for it."""
    scenarios: tuple[str, ...] = ()
    """The file and line of each scenario that carries its tag, whether that ran or not."""
    written_for: dict[str, Tool] = {}
    """By file and line, the scenarios that select types which only one tool has."""


class Framework(msgspec.Struct, frozen=True):
    name: str
    title: str
    controls: list[Control]


class Report(msgspec.Struct, kw_only=True):
    tfbdd_version: str
    plans: list[PlanResult]
    scenarios: list[ScenarioResult]
    waivers: list[Waiver] = []
    notices: list[str] = []
    runs: list[Run] = []
    """One, or for a merged report each that differs."""
    frameworks: list[Framework] = []

    @property
    def summary(self) -> Summary:
        statuses = [scenario.status for scenario in self.scenarios]
        counts = (statuses.count(status) for status in ("passed", "failed", "warned", "skipped"))
        passed, failed, warned, skipped = counts
        return Summary(passed, failed, warned, skipped, len(self.findings("unknown")))

    @property
    def exit_code(self) -> int:
        """0 if the gate is open, 1 if a policy failed, 2 if a plan could not be judged."""
        if any(plan.error for plan in self.plans):
            return 2
        return int(any(scenario.status == "failed" for scenario in self.scenarios))

    def findings(self, *statuses: FindingStatus) -> list[tuple[ScenarioResult, Finding]]:
        return [
            (scenario, finding)
            for scenario in self.scenarios
            for finding in scenario.findings
            if finding.status in statuses
        ]
