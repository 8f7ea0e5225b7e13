"""Wording that the text report shares with other formats."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from tfbdd.model.report import SEVERITIES, WHOLE_PLAN, Finding, Report, Run, ScenarioResult, Waiver

_INSTANCE_KEY = re.compile(r'\[(?:\d+|"(?:[^"\\]|\\.)*")\]')
_ROW = r" - row \d+\Z"
_OUTCOMES = {
    ("passed", None): "passed",
    ("failed", None): "failed",
    ("failed", "unknown"): "undecided and failing the gate",
    ("warned", None): "warned",
    ("warned", "unknown"): "undecided",
    ("skipped", "unknown"): "undecided",
    ("skipped", "accepted"): "accepted",
    ("skipped", "not-applicable"): "did not apply",
}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def summary_line(report: Report) -> str:
    outcomes = Counter(_OUTCOMES.get((each.status, each.reason), each.status) for each in report.scenarios)
    words = dict.fromkeys([*_OUTCOMES.values(), *outcomes])
    counts = ", ".join(f"{outcomes[word]} {word}" for word in words if outcomes[word])
    parts = [counted(len(report.scenarios), "scenario") + (f" ({counts})" if counts else "")]
    findings = Counter(finding.status for each in report.scenarios for finding in each.findings)
    if findings["unknown"]:
        parts.append(f"{counted(findings['unknown'], 'check')} undecided")
    parts += [f"{findings[status]} {status}" for status in ("waived", "existing") if findings[status]]
    if unjudged := sum(plan.error is not None for plan in report.plans):
        parts.append(f"{counted(unjudged, 'plan')} not judged")
    return ", ".join([*parts, *filter(None, [cut_short(report)])])


def cut_short(report: Report) -> str:
    flags = dict.fromkeys(flag for run in report.runs if run.cut_short for flag in _stopping_flags(run))
    return f"cut short by {' and '.join(flags)}, so there may be more failures" if flags else ""


def _stopping_flags(run: Run) -> list[str]:
    return ["--quit-early"] * run.quit_early + ["--early-exit"] * run.early_exit


def _flags(run: Run) -> Iterator[str]:
    def quoted(expression: str) -> str:
        return expression if re.fullmatch(r"[\w@:,./-]+", expression) else f'"{expression}"'

    yield from (f"--tags {quoted(expression)}" for expression in run.tags)
    yield from (f"--framework {name}" for name in run.frameworks)
    if run.scenarios:
        yield f"--scenarios {','.join(map(str, run.scenarios))}"
    if run.fail_on:
        yield f"--fail-on {run.fail_on}"
    if run.fail_on_unknown:
        limit = "" if run.fail_on_unknown is True else f" {quoted(run.fail_on_unknown)}"
        yield f"--fail-on-unknown{limit}"
    yield from ["--only-new"] * run.only_new + ["--no-failure"] * run.no_failure + _stopping_flags(run)


def ran_with(report: Report, also_defaults: bool = False) -> list[str]:
    """Say which flags chose the scenarios and set what fails the gate."""
    flags = dict.fromkeys(" ".join(_flags(run)) for run in report.runs)
    defaults = "every scenario and the default thresholds"
    return [f"Ran with {each or defaults}" for each in flags] if also_defaults or any(flags) else []


def source_read(report: Report) -> list[str]:
    """Say which Terraform source was read, if any."""
    read = [plan.source for plan in report.plans if plan.source]
    if not read or len(report.plans) > 1:
        return [f"Source: read for {len(read)} of {len(report.plans)} plans"] if read else []
    (source,) = read
    limit = " (lines only)" if source.gives == "lines" and report.summary.unknown_checks else ""
    return [f"Source: the {'snapshot in' if source.kind == 'snapshot' else 'folder'} {source.path}{limit}"]


def by_severity(scenario: ScenarioResult) -> int:
    """Sort key: the most severe first, and those without a severity last."""
    return SEVERITIES.index(scenario.severity) if scenario.severity in SEVERITIES else len(SEVERITIES)


def title(scenario: ScenarioResult) -> str:
    """Return a scenario's name as its author wrote it, without the number of its row."""
    return re.sub(_ROW, "", scenario.name) if scenario.example is not None else scenario.name


def own_id(scenario: ScenarioResult) -> str | None:
    """Return the rule's id, unless that is just its title, with or without an outline's `<column>`."""
    written = scenario.id
    for column, cell in (scenario.example or {}).items():
        written = written.replace(f"<{column}>", cell)
    return None if scenario.name.startswith(written) else scenario.id


def subject(finding: Finding) -> str:
    return finding.address or WHOLE_PLAN


@lru_cache(maxsize=1024)
def without_keys(address: str) -> str:
    """Return the address of the block that an instance is made from."""
    return _INSTANCE_KEY.sub("", address) if "[" in address else address


def waiver_terms(waiver: Waiver) -> str:
    return f"waived by {waiver.owner} until {waiver.expires}: {waiver.reason}"


def _waiver_name(waiver: Waiver) -> str:
    parts = {"of": waiver.rule, "for": waiver.address, "with the finding": waiver.finding, "in": waiver.plan}
    return " ".join(["the waiver", *(f"{word} {part}" for word, part in parts.items() if part)])


def notices(report: Report) -> list[str]:
    """Return what a reader must know besides the findings."""
    said = [*report.notices, *(f"{plan.path}: {notice}" for plan in report.plans for notice in plan.notices)]
    for waiver in report.waivers:
        if waiver.state != "used":
            state = f"expired on {waiver.expires}" if waiver.state == "expired" else "matches nothing"
            said.append(f"{_waiver_name(waiver)} ({waiver.owner}) {state}")
    return said


def run_notes(report: Report) -> list[str]:
    """Return how the run was made, for formats that have no summary line to say so."""
    was_cut = cut_short(report)
    return [*ran_with(report), *([f"The run was {was_cut}"] if was_cut else [])]
