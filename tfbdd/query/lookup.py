"""Deep lookup: a key at the top of a value, else further down, else on a linked resource."""

from collections.abc import Collection, Iterator

from tfbdd.model.node import Group, Linked, Node, linked, one_or_group
from tfbdd.model.plain import JSON_STARTS, entries
from tfbdd.model.resource import Link, Resource
from tfbdd.model.text import Text
from tfbdd.model.values import ABSENT, AtLeast, Guess, OneOf, Unknown
from tfbdd.query.documents import is_document
from tfbdd.query.entries import follow, is_field_of_pairs, may_spell, own_entries, pair_fields
from tfbdd.query.keys import Key, plain_key
from tfbdd.query.links import along_links, as_list, leads_on, linked_type, next_hop, undecided_link, visible
from tfbdd.query.parsing import parse_key
from tfbdd.query.posers import without_posers


class Scattered(Group):
    """The occurrences of a key further down. One of them is enough for the key to be present."""


def find(node: Node, key: Key) -> list[Node]:
    """Return an answer for each block of the value: what was found, or an absent or unknown node."""
    raw = node.raw
    if type(raw) is dict and key.text in raw:
        return [node.child(key.text)]
    if key.query is not None:
        return key.query(node) or [node.stand_in(key.text)]
    if type(node) is not Node and leads_on(node, key.segments[0] if key.segments else key):
        return along_links(node, key.segments) if key.segments else next_hop(node, key)
    if type(raw) is Unknown:
        known = node.known_part()
        found = [] if known is None else [each for each in occurrences(known, key) if not each.missing]
        is_settled = found and (key.segments or own_entries(node, key))
        return found if is_settled else _gathered(node, key, [*found, node.unknown_part(key.text)])
    if found := own_entries(node, key):
        return found
    if type(raw) is list:
        return _in_list(node, key)
    if type(raw) is not dict:
        return [node.stand_in(key.text)]
    return _beyond_top_level(node, key)


def occurrences(node: Node, key: Key) -> list[Node]:
    """Return what `find` does, with each occurrence on its own."""
    found = find(node, key)
    if len(found) == 1 and type(found[0]) is not Scattered:
        return found
    return [each for one in found for each in (one.members if isinstance(one, Scattered) else (one,))]


def at_top_level(node: Node, key: Key) -> list[Node]:
    """Read a key or follow a path without searching further down."""
    if key.query is not None:
        return find(node, key)
    return own_entries(node, key) or _along_path(node, key)


def has_key(node: Node, key: Key) -> bool:
    """Tell whether the value has the key at any depth, even with nothing in it."""
    if own_entries(node, key) or _below(node, key):
        return True
    return bool(key.segments or key.query) and not all(end.missing for end in at_top_level(node, key))


def _in_list(node: Node, key: Key) -> list[Node]:
    elements = node.elements()
    if key.segments and isinstance(key.segments[0], int):
        return follow(node, key.segments)
    if any(type(element.raw) is dict for element in elements):
        if pair_fields(node.raw) and not key.segments and not is_field_of_pairs(node, key):
            return [node.stand_in(key.text)]
        return [found for block in elements for found in find(block, key)]
    equal = [element for element in elements if key.spells(element.spelling)]
    possible = [element.unknown_part(key.text) for element in elements if may_spell(element, key)]
    return equal or possible[:1] or [node.stand_in(key.text)]


def _beyond_top_level(node: Node, key: Key) -> list[Node]:
    resource = node.resource if node.parent is None else None
    names_type = resource is not None and not key.segments and resource.plan.is_type_name(key.lower)
    if resource is not None and names_type:
        return linked_type(node, resource, key) or _gathered(node, key, _further_down(node, key))
    if _is_path_of_type(node, key):
        return _along_path(node, key)
    found = _further_down(node, key)
    if key.segments and _starts_here(node, key):  # a name that only may be the whole key hides no path
        found = [each for each in found if each.parent is None or not each.parent.unknown]
    if not found and key.segments:
        ends = _along_path(node, key)
        if not all(end.missing for end in ends) or _starts_here(node, key):
            return ends
        found = _along_deeper_path(node, key)
    unlisted = _in_unlisted_blocks(node, key)
    found += [each for each in unlisted if each.unknown and not _is_among(each, found)]
    if not found and not key.segments:
        found = _configured(node, key)
    if not found and not key.segments and resource is not None:
        found = _on_linked(node, resource, key)
    if not _is_attribute_path(key):
        rivals = (each for each in _open_values(node) if not found or _rivals(each, key, found))
        found += without_posers(node, key, [each.unknown_part(key.text) for each in rivals])
    return _gathered(node, key, found or unlisted)


def _whole_resource(node: Node) -> Resource | None:
    return node.resource if node.parent is None or isinstance(node, Linked) else None


def _is_path_of_type(node: Node, key: Key) -> bool:
    """Else a tag that is named `metadata_options.http_tokens` would answer for that setting."""
    names = tuple(each.lower for each in key.segments if isinstance(each, Key))
    resource = _whole_resource(node)
    return resource is not None and len(names) > 1 and resource.has_path(names)


def _further_down(node: Node, key: Key) -> list[Node]:
    return without_posers(node, key, _below(node, key, _tag_copies(node)))


def _tag_copies(node: Node) -> Collection[str]:
    """`tags` already shows what its copies hold."""
    if node.parent is not None or node.resource is None or "tags" not in node.names:
        return ()
    return [copy for copy, originals in node.resource.tag_copies.items() if "tags" in originals]


def _gathered(node: Node, key: Key, found: list[Node]) -> list[Node]:
    if len(found) > 1:
        return [Scattered([each.raw for each in found], node.resource, node, key.text, found)]
    return found or [node.stand_in(key.text)]


def _is_among(node: Node, others: list[Node]) -> bool:
    return any(
        each.unknown and each.parent is not None and node.path[: len(each.parent.path)] == each.parent.path
        for each in others
    )


def _is_attribute_path(key: Key) -> bool:
    """A tag or a policy can have a key such as `example.com/team`, but hardly `access_logs.enabled`."""
    return bool(key.segments) and "_" in key.text and not {"/", ":"} & set(key.text)


def _starts_here(node: Node, key: Key) -> bool:
    return isinstance(key.segments[0], Key) and bool(key.segments[0].names_in(node.raw))


def _along_path(node: Node, key: Key) -> list[Node]:
    segments = key.segments or (key,)
    first = segments[0]
    if key.segments and isinstance(first, Key) and node.parent is None and node.resource is not None:
        for others in linked_type(node, node.resource, first):
            return along_links(others, segments[1:])
    if key.segments and leads_on(node, first):
        return along_links(node, segments)
    configured = _configured(node, first) if isinstance(first, Key) and not first.names_in(node.names) else []
    return follow(configured[0], segments[1:]) if configured else follow(node, segments)


def _configured(node: Node, key: Key) -> list[Node]:
    """Return a meta-argument such as `lifecycle`, unless the type has an attribute of that name somewhere."""
    resource = _whole_resource(node)
    if resource is None or (raw := resource.configured(key.lower)) is ABSENT or resource.paths_to(key.lower):
        return []
    return [node.stand_in(key.lower, raw)]


def _along_deeper_path(node: Node, key: Key) -> list[Node]:
    """Follow a path whose first key is found further down, as `Statement` is in a policy."""
    first, resource = key.segments[0], node.resource
    if not isinstance(first, Key) or resource is None:
        return []
    starts = _further_down(node, first)
    if not starts and node.parent is None and not resource.plan.is_type_name(first.lower):
        starts = _on_linked(node, resource, first)
    ends = [end for start in starts for end in follow(start, key.segments[1:])]
    return [] if all(end.absent for end in ends) else ends


def _below(node: Node, key: Key, skipped: Collection[str] = ()) -> list[Node]:
    found: list[Node] = []
    for name, value in entries(node.raw):
        kind = type(value)
        is_nested = (
            kind is dict or kind is list or kind is Unknown or (kind is str and value[:1] in JSON_STARTS)
        )
        if is_nested and value and name not in skipped:
            child = node.child(name)
            found += own_entries(child, key) or (_in_unknown if child.unknown else _below)(child, key)
    return _with_blocks_that_lack(node, key, found) if found and node.is_list else found


def _with_blocks_that_lack(blocks: Node, key: Key, found: list[Node]) -> list[Node]:
    """A key that one block of a list has is asked of each, so that no good block answers for a bad one."""
    holders = (each.parent for each in found)
    if not any(each is not None and each.parent is blocks and each.is_map for each in holders):
        return found
    depth = len(blocks.path)
    answered = {each.path[depth] for each in found}
    lacking = (each for each in blocks.children() if each.key not in answered)
    return found + [block.get(key.text) for block in lacking if block.is_map or block.unknown]


def _in_unknown(node: Node, key: Key) -> list[Node]:
    """Search what is known of an unknown: the entries that it is sure to have, or its possibilities."""
    shape = node.raw.shape
    if type(shape) is OneOf:
        options = (node.holding(each.plain()) for each in shape.options)
        return [node.unknown_part(key.text)] if any(_may_have(each, key) for each in options) else []
    known = node.known_part()
    return [] if known is None else _below(known, key)


def _may_have(node: Node, key: Key) -> bool:
    if node.unknown:
        return _is_open(node) or bool(_in_unknown(node, key))
    return bool(own_entries(node, key) or _below(node, key)) or next(_open_values(node), None) is not None


def _in_unlisted_blocks(node: Node, key: Key) -> list[Node]:
    """Return the places where the type has the key inside a block that is unknown or unset as a whole."""
    paths = node.resource.paths_to(key.lower) if node.resource is not None else ()
    here = tuple(name for name in node.path if type(name) is str) if paths else ()
    return [
        end
        for path in paths
        if path[: len(here)] == here
        for end in follow(node, [plain_key(name, True) for name in path[len(here) :]])
        if (end.unknown or end.unset) and end.parent is not None and not end.parent.is_map
    ]


def _is_open(node: Node) -> bool:
    """Tell whether an unknown may hold any key, as tags and JSON documents can."""
    shape = node.raw.shape
    return isinstance(shape, AtLeast | Guess) or (
        type(shape) is Text and shape.prefix.lstrip()[:1] in ("{", "[")
    )


def _open_values(node: Node) -> Iterator[Node]:
    copies = _tag_copies(node)
    for name, value in entries(node.raw):
        if type(value) in (dict, list, Unknown) and value and name not in copies:
            child = node.child(name)
            if not child.unknown:
                yield from _open_values(child)
            elif _is_open(child):
                yield child


def _rivals(unknown: Node, key: Key, found: list[Node]) -> bool:
    """Tell whether a key that was found elsewhere may be meant in an open value too. In tags it hardly is."""
    resource = unknown.resource
    if resource is None or (unknown.path and unknown.path[0] in resource.tag_attributes):
        return False
    if own_entries(unknown, key):
        return False
    is_in_document = any(each.parent is not None and is_document(each.parent) for each in found)
    return is_in_document or (unknown.has_entries and not resource.paths_to(key.lower))


def _on_linked(node: Node, resource: Resource, key: Key) -> list[Node]:
    # Where nothing marks a key as left out, a neighbour's key of that name would answer for it.
    if any(map(key.spells, resource.tag_attributes)) or resource.omits_unset:
        return []
    links = list({link.other: link for link in visible(node, resource.links())}.values())
    if filed_under_key := [link for link in links if not link.outgoing and _has_type_argument(link, key)]:
        return as_list(node, key, filed_under_key)
    found: list[Node] = []
    for link in links:
        other = linked(link.other, node)
        there = own_entries(other, key) or _below(other, key, link.other.tag_attributes)
        if there := without_posers(node, key, without_posers(other, key, there)):
            found += there if link.holds else [undecided_link(node, key.text, link)]
    return found


def _has_type_argument(link: Link, key: Key) -> bool:
    values = link.other.values
    return type(values) is dict and key.spells(values.get("type"))


def _subscript(node: Node, key: str) -> Node:
    return one_or_group(occurrences(node, parse_key(key, False)), node, key)


Node.look_up = _subscript
