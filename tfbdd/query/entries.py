"""Finding a key at one level of a value, and following a dotted path through several."""

from collections.abc import Sequence
from typing import Any

from tfbdd.model.node import Node
from tfbdd.model.partial import one_of
from tfbdd.model.resource import Plan
from tfbdd.model.values import ABSENT, Unknown, Value
from tfbdd.query.keys import Key, plain_key

_PAIR_FIELDS = (("key", "value"), ("Key", "Value"))
_CONTENT_FIELDS = {content for _, content in _PAIR_FIELDS}


def pair_fields(value: Any) -> tuple[str, str] | None:
    """Return the two field names if this is a list of `{key, value}` blocks."""
    if type(value) is not list or not value or type(value[0]) not in (dict, Unknown):
        return None
    if type(value[0]) is dict and value[0].keys().isdisjoint(_CONTENT_FIELDS):
        return None
    blocks = [block for block in value if type(block) is not Unknown]
    for name, content in _PAIR_FIELDS if blocks else ():
        if all(type(block) is dict and name in block and content in block for block in blocks):
            return name, content
    return None


def is_pairs(node: Node) -> bool:
    """Tell whether a value is a list of `{key, value}` blocks."""
    return pair_fields(node.raw) is not None


def is_field_of_pairs(node: Node, key: Key) -> bool:
    """Tell whether a key means a field of `{key, value}` blocks, rather than one of the blocks."""
    return any(key.names_in(block) for block in node.raw[:2] if type(block) is dict)


def own_entries(node: Node, key: Key) -> list[Node]:
    """Return the entries called `key` in a map or in a list of `{key, value}` blocks."""
    if type(node.raw) is dict:
        return [node.child(name) for name in key.names_in(node.raw)]
    if (known := node.known_part()) is not None:
        return own_entries(known, key)
    fields = pair_fields(node.raw)
    if fields is None:
        return []
    name, content = fields
    blocks = node.children()
    names = [block.get(name) for block in blocks]
    found = [block.get(content) for block, each in zip(blocks, names, strict=True) if key.spells(each.raw)]
    rivals = [(block, each) for block, each in zip(blocks, names, strict=True) if may_spell(each, key)]
    if found:
        return found + [_if_so_named(block.get(content), each, found[0]) for block, each in rivals]
    return [] if is_field_of_pairs(node, key) else [each.unknown_part(key.text) for _, each in rivals]


def may_spell(node: Node, key: Key) -> bool:
    text = node.text_with_holes
    return node.unknown and (text is None or text.equals(key.text, key.case_sensitive) is None)


def _if_so_named(content: Node, name: Node, sure: Node) -> Node:
    """A block whose name is unknown may give the key a second value. If not, it adds nothing new."""
    # Always the same unknown, so that the engine can try its possibilities.
    made = content.resource.plan.once(_second_values) if content.resource else {}
    both = content.identity, sure.identity, name.identity
    if both not in made:
        either = one_of([Value.of(content.raw), Value.of(sure.raw)], Value(name.raw))
        made[both] = either.plain(), (content, sure, name)  # which keep their identities
    return content.holding(made[both][0])


def _second_values(_: Plan) -> dict[object, Any]:
    return {}


def step_into(node: Node, segment: Key | int) -> list[Node]:
    """Take one step along a path. It enters every block of a list, and marks those that lack the key."""
    raw = node.raw
    name = segment if isinstance(segment, int) else segment.text
    if type(raw) is Unknown:
        known = own_entries(node, segment) if isinstance(segment, Key) else []
        return known or [node.unknown_part(name)]
    if isinstance(segment, int):
        if type(raw) is list:
            return [_element(node, segment)]
        # One block may be written without the list around it, as in an IAM statement.
        if type(raw) is dict and raw and segment in (0, -1):
            return [node]
        return [node.stand_in(name, raw if node.missing else ABSENT)]
    if found := own_entries(node, segment):
        return found
    children = node.children() if type(raw) is list or segment.text == "*" else []
    if segment.text == "*" and children:
        return children
    if children:
        if segment.text.isascii() and segment.text.isdecimal() and len(segment.text) < 10:
            return step_into(node, int(segment.text))
        if pair_fields(raw) is None or is_field_of_pairs(node, segment):
            return [inner for block in children for inner in step_into(block, segment)]
    return [node.stand_in(name, raw if node.missing else ABSENT)]


def _element(node: Node, position: int) -> Node:
    """An element that may be left out makes the position of those beyond it unknown."""
    elements = node.children()
    for passed in elements[: position + 1] if position >= 0 else elements[position:]:
        if passed.is_optional:
            return node.stand_in(position, passed.waiting())
    return elements[position] if -len(elements) <= position < len(elements) else node.stand_in(position)


def follow(node: Node, segments: Sequence[Key | int]) -> list[Node]:
    """Follow a path. What is left of it may also be one key with dots, as in `tags.example.com/team`."""
    if not segments:
        return [node]
    names = [segment for segment in segments if isinstance(segment, Key)]
    if len(names) == len(segments) > 1:
        rest = plain_key(".".join(name.text for name in names), names[0].case_sensitive)
        if found := own_entries(node, rest):
            return found
    return [end for inner in step_into(node, segments[0]) for end in follow(inner, segments[1:])]
