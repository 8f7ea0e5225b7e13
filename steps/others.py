"""Making a comparison that looks its second value up in the item at hand."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from tfbdd.stepapi import (
    METADATA,
    Comparison,
    Group,
    Key,
    Node,
    TfbddError,
    Truth,
    at_top_level,
    every,
    occurrences,
    some,
)

from .judging import metadata

Test = Callable[[Node, Node], Truth]


class Others:
    """What a key holds for one item, by the block or the linked resource in which each occurrence lies."""

    def __init__(self, item: Node, key: Key, by_block: bool) -> None:
        self.all = _looked_up(item, key)
        self._by_block: dict[object, list[Node]] = {}
        for each in self.all if by_block and len(self.all) > 1 else ():
            for block in _blocks_around(each):
                self._by_block.setdefault(block, []).append(each)

    def beside(self, node: Node) -> list[Node]:
        """Return those that a value is compared with. It is never compared with itself."""
        blocks = _blocks_around(node) if self._by_block else ()
        path = node.path
        for nearest in (*(self._by_block.get(block, []) for block in blocks), self.all):
            if others := [
                each for each in nearest if each.resource is not node.resource or each.path != path
            ]:
                return others
        return [node.stand_in(None)]


def _blocks_around(node: Node) -> Iterator[object]:
    """Yield the elements of lists that hold a value, the innermost first, and then its linked resource."""
    path = node.path
    ends = (end for end in range(len(path) - 1, 0, -1) if type(path[end - 1]) is int)
    yield from ((node.resource, path[:end]) for end in ends)
    if node.resource is not node.owner:
        yield node.resource


def _looked_up(item: Node, key: Key) -> list[Node]:
    selected = item
    while selected.parent is not None:
        selected = selected.parent
    if selected.resource is None:
        raise TfbddError(
            f"a count or a flattened list belongs to no resource, so it has no {key.text}",
            "Compare it with a written value.",
        )
    has_keys = any(each.is_map or each.known_part() is not None for each in item.elements())
    found = occurrences(item, key) if has_keys and item is not selected else []
    if all(each.absent for each in found):
        is_metadata = key.lower in METADATA and at_top_level(selected, key)[0].absent
        found = [metadata(selected, key)] if is_metadata else occurrences(selected, key)
    return [each for one in found for each in (one.children() if isinstance(one, Group) else [one])]


def related(
    wanted: str,
    tests: Sequence[tuple[Key, Test]],
    keyword: str,
    negated: bool,
    can_be_whole: bool = False,
    one_is_enough: bool = False,
    by_block: bool = True,
    searches_keys: bool = False,
    scope: Literal["every leaf", "some leaf"] = "every leaf",
) -> Comparison:
    # Of several other values, a check needs all to be as it says, and a filter one.
    needs_all = (keyword == "then") is not negated and not one_is_enough
    quantifier = every if needs_all else some

    def against(node: Node, other: Node, test: Test) -> Truth:
        if other.unset:
            other = other.by_default()
        if other.blank or node.missing or node.is_null:
            return False
        if can_be_whole and (node.has_entries or node.unknown or not other.is_list):
            return test(node, other)
        return quantifier(not each.blank and test(node, each) for each in other.elements())

    def for_item(item: Node) -> Comparison:
        found = [(Others(item, key, by_block), test) for key, test in tests]

        def holds_for_node(node: Node) -> Truth:
            return every(
                quantifier(against(node, other, test) for other in others.beside(node))
                for others, test in found
            )

        def beside(node: Node) -> list[Node]:
            return [other for others, _ in found for other in others.beside(node)]

        def holds_for_a_key(document: str) -> bool:
            return _as_bool(
                some(holds_for_node(Node(name)) for name in _keys_in(Node(None).holding(document)))
            )

        is_whole = can_be_whole and any(each.has_entries for each in found[0][0].all)
        return Comparison(
            wanted,
            holds_for_a_key if searches_keys else lambda value: _as_bool(holds_for_node(Node(value))),
            "whole" if is_whole else scope,
            negated=negated,
            holds_for_node=holds_for_node,
            compared_with=beside,
            searches=searches_keys,
        )

    return Comparison(wanted, lambda _: True, for_item=for_item)


def _keys_in(node: Node) -> Iterator[str]:
    yield from node.names
    for child in node.children():
        yield from _keys_in(child)


def _as_bool(truth: Truth) -> bool:
    """Reading an unknown value leaves the step undecided."""
    return truth if isinstance(truth, bool) else bool(truth.value)
