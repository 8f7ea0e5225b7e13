"""A plan as policies see it. Every value, key and address goes through the masker."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from tfbdd.engine.masking import Masker
from tfbdd.engine.trace import is_meant
from tfbdd.model.errors import TfbddError, nearest
from tfbdd.model.node import Node, top
from tfbdd.model.resource import Plan, Resource
from tfbdd.model.values import UNSET
from tfbdd.report.wording import counted

_WIDTH = 2000
_HEADINGS = {"managed": "Resources", "data": "Data sources"}


def show(plan: Plan, wanted: str | None) -> list[str]:
    masker = Masker(plan)
    everything = list(plan.selectable())
    if wanted is None:
        lines = _overview(plan, everything)
    elif addressed := [each for each in everything if is_meant(each.address, wanted)]:
        lines = (line for each in addressed for line in _details(each, masker))
    elif typed := [each for each in everything if fnmatchcase(each.type.lower(), wanted.lower())]:
        lines = (f"{masker.address(each.address)}{_actions(each)}" for each in typed)
    else:
        meant = nearest(
            wanted, {name for each in everything for name in (each.type, masker.address(each.address))}
        )
        raise TfbddError(
            f"the {plan.kind} has no address or type {wanted}",
            f"Did you mean {meant}?" if meant else "Leave it out to list the types.",
        )
    return [*lines, *(f"Note: {masker.scrub(notice)}" for notice in plan.notices)]


def _actions(resource: Resource) -> str:
    return f"  ({', '.join(resource.actions)})" if resource.actions else ""


def _overview(plan: Plan, everything: Sequence[Resource]) -> Iterator[str]:
    removed = set(plan.removed)
    groups: dict[str, Counter[str]] = {}
    for each in everything:
        heading = "Only destroyed or forgotten" if each in removed else _HEADINGS.get(each.mode, "Also")
        groups.setdefault(heading, Counter())[each.type] += 1
    if drifted := Counter(each.type for each in plan.drifted()):
        groups["Drifted"] = drifted
    for heading, counts in groups.items():
        yield f"{heading}:"
        yield from (f"{count:>6}  {type_}" for type_, count in sorted(counts.items()))
    total = sum(map(len, plan.by_type.values()))
    yield f"A {plan.kind} with {counted(total, 'resource')} of {counted(len(plan.by_type), 'type')}"


def _details(resource: Resource, masker: Masker) -> Iterator[str]:
    yield f"{masker.address(resource.address)}{_actions(resource)}"
    ends = list(_ends(top(resource), masker))
    sections = {
        "Metadata": [
            f"{name} = {_metadata(top(resource).stand_in(name, value), masker)}"
            for name, value in resource.metadata.items()
        ],
        "Attributes": [
            f"{_place(end, masker)} = {masker.value(end, _WIDTH)}"
            for end in ends
            if not end.unknown and not end.missing
        ],
        "Known after apply": [
            f"{_place(end, masker)}: {masker.scrub(_why_unknown(end))}" for end in ends if end.unknown
        ],
        "Unset, so the provider will pick": [_place(end, masker) for end in ends if end.raw is UNSET],
        "Links": list(_links(resource, masker)),
    }
    for heading, lines in sections.items():
        if lines:
            yield f"  {heading}:"
            yield from (f"    {line}" for line in lines)


def _metadata(node: Node, masker: Masker) -> str:
    """What repeats a part of the address is shown as the address shows it."""
    if node.key in ("address", "module_address", "mode", "type", "name"):
        return f'"{masker.address(node.text())}"'
    if node.key == "index" and node.is_text:
        return f'"{masker.instance_key(node.text())}"'
    return masker.value(node)


def _ends(node: Node, masker: Masker) -> Iterator[Node]:
    """Yield the leaves, and each secret as a whole, so that not even its layout shows."""
    children = [] if node.parent is not None and masker.is_secret(node) else node.children()
    if children:
        yield from (end for child in children for end in _ends(child, masker))
    elif node.parent is not None or node.unknown:
        yield node


def _place(node: Node, masker: Masker) -> str:
    lender = node.resource.lender(node.path) if node.resource else None
    return (masker.path(node) or "everything") + (
        f" (from {masker.address(lender.address)})" if lender else ""
    )


def _why_unknown(node: Node) -> str:
    cause = node.raw
    waits = f"waits on {', '.join(cause.waits_on)}" if cause.waits_on else ""
    return "; ".join(filter(None, (cause.origin.value, waits, cause.note)))


def _links(resource: Resource, masker: Masker) -> Iterator[str]:
    for link in resource.links():
        other = masker.address(link.other.address)
        notes = [note for note, holds in (("companion", link.owning), ("perhaps", not link.sure)) if holds]
        arrow = f"{link.argument} -> {other}" if link.outgoing else f"<- {other}.{link.argument}"
        yield f"{arrow} ({', '.join(notes)})" if notes else arrow
