"""Where a finding comes from, so that reports can say one cause once, and how to decide an undecided one."""

import re

from tfbdd.engine.messages import Wording
from tfbdd.model.node import Node, top
from tfbdd.model.outcome import Problem
from tfbdd.model.plain import Path
from tfbdd.model.resource import Resource
from tfbdd.model.values import Origin

_MODULE = r'(?:module\.[\w-]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\.)*'
_OF_A_MODULE = r"(?:local|var|path)\.|module\.[\w-]+\Z"
_DESCRIPTION = r"\w+ "
"""Words such as `a function call`, which name no one thing."""
_OF_AN_INSTANCE = ("each.", "count.", "self.")
_WITH_SOURCE = "Give tfbdd the source: keep the binary plan beside the JSON, or pass --source DIR."
_WITHOUT_WAITING = "Write the value out, or apply what it waits on first."


def cause_of(problem: Problem, wording: Wording) -> str | None:
    """Name the value behind a problem: where it is written or, if it is unknown, what it waits on."""
    node = problem.node
    if node.resource is None:
        return None
    home, path = _home(node, node.resource)
    address = wording.address(home.address)
    names = wording.waits_on(node)
    if names and not any(re.match(_DESCRIPTION, name) for name in names):
        return ", ".join(_in_full(name, address) for name in names)
    if path:
        is_at_home = home is node.resource is node.owner
        return f"{address}.{wording.path(node) if is_at_home else wording.path_end(node, len(path))}"
    # A resource as a whole is many values, so what was found in it must be the same too.
    found = "" if problem.reasons else wording.found(problem)
    what = found or wording.own_words(node, problem.wanted) or wording.path(node)
    return f"{address}: {what}" if what else None


def _home(node: Node, resource: Resource) -> tuple[Resource, Path]:
    """Follow a setting to the companion that holds it, where its path ends in the same way."""
    path = node.path
    lender = resource.lender(path)
    if lender is None:
        return resource, path
    attributes = top(lender).names
    return lender, next((path[start:] for start, key in enumerate(path) if key in attributes), ())


def _in_full(name: str, address: str) -> str:
    """A name such as `local.policy` means another value in each module."""
    if name.startswith(_OF_AN_INSTANCE):
        return f"{address}.{name}"
    module = re.match(_MODULE, address)
    return f"{module[0]}{name}" if module and re.match(_OF_A_MODULE, name) else name


def way_to_decide(unknown: Node) -> str:
    """Say what would let a plan answer a check that waits on this value."""
    resource = unknown.resource
    plan = resource.plan if resource else None
    if unknown.unknown and "is not set" in unknown.raw.note:
        return "Set the value yourself instead of leaving it to the provider."
    if plan is not None and plan.kind == "template":
        return "Write the value into the template, or pass the parameters that it uses with --parameters."
    if plan is not None and plan.kind == "plan" and not plan.shows_configuration:
        return "Pass the whole plan, as `terraform show -json` writes it."
    is_pending = unknown.unknown and unknown.raw.origin is Origin.PENDING
    source = plan.source_used if plan else None
    if source is not None and source.gives == "lines":
        return "Pass --source the very code that was planned, with its modules, or else the binary plan."
    if plan is not None and plan.kind == "plan" and source is None:
        return f"{_WITH_SOURCE} Or {_WITHOUT_WAITING.lower()}" if is_pending else _WITH_SOURCE
    return _WITHOUT_WAITING
