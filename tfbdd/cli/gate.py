"""The main job: judge plans against features."""

import argparse
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from tfbdd import __version__
from tfbdd.cli.arguments import Parser, add_policy_flags, policy_inputs, policy_options
from tfbdd.cli.console import complain
from tfbdd.cli.output import add_output_flags

if TYPE_CHECKING:
    from tfbdd.api import Options
    from tfbdd.cli.features_ahead import FeaturesAhead
    from tfbdd.cli.reports import Reports
    from tfbdd.model.report import Report
    from tfbdd.model.workers import Workers

_DESCRIPTION = """Judge Terraform plans against Gherkin policies.
Exit 0: the gate is open. Exit 1: a policy failed. Exit 2: tfbdd could not judge."""
_COMMANDS = """other commands (each has its own --help):
  init    write a starter policy folder       lint    check policies without a plan
  test    run the unit tests of policies      steps   list the vocabulary
  show    a plan as policies see it           report  merge stored JSON reports
  lsp     a language server for editors       waive   write waivers for a report's findings"""

# terraform-compliance passes these on to its runner, where none of them changes a verdict.
_IDLE_SWITCHES = (
    "--dry-run",
    "--shuffle",
    "--with-traceback",
    "--junit-relaxed",
    "--no-line-jump",
    "--write-ids",
    "--syslog",
)
_IDLE_OPTIONS = ("--marker", "--formatter")


def _positions(text: str) -> list[int]:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*(,\s*[0-9]{1,9}\s*)*", text):
        raise argparse.ArgumentTypeError("write positions such as 1,3")
    return [int(position) for position in text.split(",")]


def _parser() -> Parser:
    parser = Parser(
        "tfbdd", _DESCRIPTION, usage="tfbdd -p PLAN -f FEATURES [--tags EXPR] [options]", epilog=_COMMANDS
    )
    parser.add_argument("-v", "--version", action="version", version=f"tfbdd {__version__}")
    add = parser.add_argument_group("plans").add_argument
    add(
        "-p",
        "--planfile",
        action="append",
        required=True,
        metavar="PLAN",
        help="plan or state JSON, a binary plan, a template, a folder of these, or -; repeats",
    )
    add("-t", "--terraform", metavar="PATH", help="the program that reads binary plans")
    add(
        "--source",
        action="append",
        default=[],
        metavar="PATH",
        help="the root module's folder, or the binary plan if it is not beside the JSON: the source decides "
        "values that the plan leaves unknown, and gives lines; once, or once for each -p",
    )
    add("--parameters", metavar="FILE", help="the parameter values for CloudFormation templates")
    add_policy_flags(parser)
    add = parser.add_argument_group("what fails the gate").add_argument
    add(
        "--fail-on-unknown",
        nargs="?",
        const=True,
        default=False,
        metavar="EXPR",
        help="fail on checks that are undecided; with EXPR, only in scenarios with these tags",
    )
    add("--fail-on", choices=("critical", "high", "medium", "low"), help="lower severities only warn")
    add(
        "--waivers",
        action="append",
        default=[],
        metavar="FILE",
        help="a TOML file of accepted failures; repeats",
    )
    add("--only-new", action="store_true", help="fail only on what this plan introduces")
    add("-n", "--no-failure", "--no-failures", action="store_true", help="every failure only warns")
    add("--wip", action="store_true", help="swap exit codes 0 and 1")
    add("-s", "--scenarios", type=_positions, default=[], metavar="1,3", help="run scenarios by position")
    add("-q", "--quit-early", action="store_true", help="a step stops at its first violating resource")
    add("-e", "--early-exit", action="store_true", help="stop after the first failed step")
    add_output_flags(parser)
    add = parser.add_argument_group("understanding a run").add_argument
    add("--explain", metavar="ADDRESS", help="follow one resource through each scenario")
    add("-d", "--debug", action="store_true", help="print each step's selection")
    add("--coverage", action="store_true", help="list the resources and types that no scenario judged")
    for flag in _IDLE_SWITCHES:
        parser.add_argument(flag, action="append_const", const=flag, dest="idle", help=argparse.SUPPRESS)
    for flag in _IDLE_OPTIONS:
        parser.add_argument(flag, action="append", type=flag.format, dest="idle", help=argparse.SUPPRESS)
    return parser


def _parameters(path: str | None) -> Mapping[str, Any] | None:
    if path is None:
        return None
    from tfbdd.plan.cloudformation.parameters import read_parameters

    return read_parameters(path)


def _options(given: argparse.Namespace) -> "Options":
    return {
        **policy_options(given),
        "waivers": given.waivers,
        "fail_on_unknown": given.fail_on_unknown,
        "fail_on": given.fail_on,
        "no_failure": given.no_failure,
        "only_new": given.only_new,
        "quit_early": given.quit_early,
        "early_exit": given.early_exit,
        "scenarios": given.scenarios,
        "terraform": given.terraform,
        "parameters": _parameters(given.parameters),
        "debug": given.debug,
        "explain": given.explain,
        "coverage": given.coverage,
    }


def main(arguments: Sequence[str]) -> int:
    given = _parser().parse_args(arguments)
    from tfbdd.cli.features_ahead import FeaturesAhead
    from tfbdd.cli.forks import Copies

    if given.idle:
        complain(f"{flag} has no effect" for flag in given.idle)
    with closing(FeaturesAhead(given.features, bool(given.framework))) as features:
        from tfbdd.cli.reports import Reports

        reports = Reports(given)
        with reports.replaced_on_error(given.planfile, _other_inputs(given)), closing(Copies()) as copies:
            report = _judge(given, features, reports, copies)
            reports.write(report)
    return 1 - report.exit_code if given.wip and report.exit_code < 2 else report.exit_code


def _other_inputs(given: argparse.Namespace) -> list[str]:
    single = filter(None, (given.parameters, given.terraform))
    return [*policy_inputs(given), *given.waivers, *given.source, *single]


def _judge(
    given: argparse.Namespace, features: "FeaturesAhead", reports: "Reports", copies: "Workers"
) -> "Report":
    from tfbdd.api import Gate, find_stacks
    from tfbdd.cli.forks import is_worth_forking
    from tfbdd.cli.plan_ahead import PlanAhead

    with closing(features):
        plan = PlanAhead(given.planfile)
        stacks = find_stacks(given.planfile, given.source)
        reports.spare(str(stack.plan) for stack in stacks)
        if len(stacks) == 1:
            features.use_the_wait(str(stacks[0].plan), stacks[0].source)
        gate = Gate(given.features, features.take, **_options(given))
    if len(stacks) == 1:
        (stack,) = stacks
        # A team's own steps may print, or keep something from one scenario to the next.
        workers = copies if is_worth_forking() and not given.steps else None
        return gate.report([gate.judge(plan.take() or stack.plan, str(stack.plan), stack.source, workers)])
    from tfbdd.cli.stacks import judge_all

    report = gate.report(judge_all(gate, stacks))
    complain(line for plan in report.plans if plan.error for line in plan.error.split("\n"))
    return report
