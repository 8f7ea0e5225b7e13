"""Following links: from a resource to those of one type, and on from these."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from tfbdd.model.caching import cached_property
from tfbdd.model.node import Group, Linked, Node, Unlinked, group, linked
from tfbdd.model.resource import Link, Plan, Resource
from tfbdd.model.values import WITHOUT_CONFIGURATION, Origin, Rest, Unknown, best, untraceable
from tfbdd.query.entries import follow, step_into
from tfbdd.query.keys import Key, type_and_argument


def visible(node: Node, links: Sequence[Link]) -> Sequence[Link]:
    if isinstance(node, Unlinked):
        return [link for link in links if link.owning and not link.outgoing]
    return links


def undecided_link(node: Node, key: str, link: Link) -> Node:
    """Return the unknown that stands for something reached through a link that is not sure."""
    holder = node.resource if link.outgoing and node.resource is not None else link.other
    note = (
        "the plan does not show whether it refers to that"
        if link.optional
        else "the plan does not say which instance it refers to"
    )
    return node.stand_in(key, untraceable(note, [f"{holder.address}.{link.argument}"]))


def linked_type(node: Node, resource: Resource, key: Key) -> list[Node]:
    """Return what a resource is linked to under `TYPE` or `TYPE(ARGUMENT)`: one answer, or none."""
    name, argument = type_and_argument(key)
    types = resource.plan.types_named(name, key.case_sensitive)
    if not types:
        return []

    def counts(link: Link) -> bool:
        return argument is None or argument.spells(link.argument)

    is_named = argument is not None
    by_type = [resource.links(type_, is_named) for type_ in types]
    links = by_type[0]
    if is_named or len(by_type) > 1:
        links = [link for each in by_type for link in each if counts(link)]
    if isinstance(node, Unlinked) and not is_named:
        return as_list(node, key, visible(node, links))
    if not links and not resource.plan.shows_links:
        return [node.stand_in(key.text, WITHOUT_CONFIGURATION)]
    ends = _ends_of(links)
    # A resource that shows what it refers to is taken at its word. Others may still refer to it unseen.
    if not ends.has_outgoing:
        hidden = resource.hidden_referrers if links else resource.hidden_links
        unseen = (link for type_ in types for link in hidden(type_, is_named))
        if further := next(filter(counts, unseen), None):
            ends = _Ends([*links, further])
    return ends.as_list(node, key)


def as_list(node: Node, key: Key, links: Sequence[Link]) -> list[Node]:
    """Return the other ends as one list, whose last element is unknown if there may be more."""
    return _ends_of(links).as_list(node, key)


class _Ends:
    """What some links lead to, whichever resource has them."""

    def __init__(self, links: Sequence[Link]) -> None:
        self._links = links
        self.has_outgoing = any(link.outgoing for link in links)
        self._held: dict[Resource, Link] = {}
        for link in links:
            if link.sure or (link.holds and link.other not in self._held):
                self._held[link.other] = link
        self._maybe = next((link for link in links if link.other not in self._held), None)
        self._values = [best(other.values) for other in self._held]

    def as_list(self, node: Node, key: Key) -> list[Node]:
        if self._maybe is not None or not self._held:
            more = None if self._maybe is None else undecided_link(node, key.text, self._maybe)
            return _listed(node, key, self._members(node, key), more)
        return [Group(self._values, node.resource, node, key.text, _Later(partial(self._members, node, key)))]

    def _members(self, node: Node, key: Key) -> list[Node]:
        choices: dict[str, Unknown] = {}
        for link in self._held.values():
            if not link.sure and link.argument not in choices:
                choices[link.argument] = undecided_link(node, key.text, link).raw
        return [
            linked(other, node, None if link.sure else choices[link.argument])
            for other, link in self._held.items()
        ]


def _ends_of(links: Sequence[Link]) -> _Ends:
    """Many resources can share one tuple of links, which is then gone through once."""
    if not isinstance(links, tuple) or len(links) < 2:
        return _Ends(links)
    known: dict[int, _Ends] = links[0].other.plan.once(_known_ends)
    if id(links) not in known:
        known[id(links)] = _Ends(links)  # which keeps the tuple alive
    return known[id(links)]


def _known_ends(_: Plan) -> dict[int, _Ends]:
    return {}


class _Later(Sequence[Node]):
    """Nodes that are made when one is looked at. A step that only asks whether there are any makes none."""

    def __init__(self, make: Callable[[], list[Node]]) -> None:
        self._make = make

    @cached_property
    def _nodes(self) -> list[Node]:
        return self._make()

    def __len__(self) -> int:
        return len(self._nodes)

    def __iter__(self) -> Iterator[Node]:
        return iter(self._nodes)

    def __getitem__(self, position: Any) -> Any:
        return self._nodes[position]


def _listed(node: Node, key: Key, members: list[Node], more: Node | None) -> list[Node]:
    if not members:
        return [] if more is None else [more]
    if more is not None:
        members.append(more.holding(more.raw.with_shape(Rest(), Origin.UNTRACEABLE)))
    return [group(members, node, key.text)]


def leads_on(node: Node, key: Key | int) -> bool:
    """Tell whether a key names a type of the plan, and the value is what an earlier link led to."""
    first = node.members[0] if isinstance(node, Group) and node.members else node
    if isinstance(first, Group):
        return leads_on(first, key)
    if not isinstance(first, Linked) or not isinstance(key, Key) or first.resource is None:
        return False
    return bool(first.resource.plan.types_named(type_and_argument(key)[0], key.case_sensitive))


def next_hop(node: Node, key: Key) -> list[Node]:
    """Return one list of all that linked resources lead to, and an absent node for each that leads nowhere.

    A resource that is reached in several ways is listed once, so that no chain grows beyond the plan.
    """
    alike: dict[object, list[Node]] = {}
    for start in node.elements():
        choice = start.choice if isinstance(start, Linked) else None
        alike.setdefault(start if choice is None else choice, []).append(start)
    reached: dict[Resource | None, Node] = {}
    more: Node | None = None
    others = []
    for starts in alike.values():
        answer = _from_one(starts[0], key) if starts[0] in alike else _from_one_of(starts, key)
        if not isinstance(answer, Group):
            if answer.unknown and starts[0].is_optional:
                more = answer
            else:
                others.append(answer)
            continue
        for member in answer.members:
            if not isinstance(member, Linked):
                more = member
            elif member.choice is None or member.resource not in reached:
                reached[member.resource] = member
    return _listed(node, key, list(reached.values()), more) + others


def _from_one(start: Node, key: Key) -> Node:
    if not isinstance(start, Linked) or start.resource is None:
        return start.get(key.text)
    return next(iter(linked_type(start, start.resource, key)), start.stand_in(key.text))


def _from_one_of(candidates: list[Node], key: Key) -> Node:
    """The link leads to one of these, so only what they all agree on is known."""
    first = candidates[0]
    assert isinstance(first, Linked) and first.choice is not None
    answers = [_from_one(each, key) for each in candidates]
    ends = {frozenset(member.resource for member in each.children()) for each in answers}
    has_unknown = any(member.unknown for each in answers for member in each.elements())
    if len(candidates) > 1 and len(ends) == 1 and not has_unknown:
        return answers[0]
    is_there = len(candidates) > 1 and all(isinstance(each, Group) for each in answers)
    holder = first if first.parent is None else first.parent
    return holder.stand_in(key.text, first.choice.with_shape(None, Origin.PENDING if is_there else None))


def along_links(node: Node, segments: Sequence[Key | int]) -> list[Node]:
    """Follow a path from what a link led to. Each type at its start is a further link."""
    first = segments[0] if segments else None
    if isinstance(first, Key) and leads_on(node, first):
        reached = next_hop(node, first)
    elif isinstance(first, int) and isinstance(node, Group):
        reached = step_into(node, first)
    else:
        return follow(node, segments)
    return [end for each in reached for end in along_links(each, segments[1:])]
