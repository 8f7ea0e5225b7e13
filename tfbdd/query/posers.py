"""Free keys that are named like a setting. Whoever writes a resource chooses its tags and variables."""

from tfbdd.model.node import Node
from tfbdd.query.keys import Key


def without_posers(start: Node, key: Key, found: list[Node]) -> list[Node]:
    """Where a key names a setting, drop what a search from `start` found among free keys further down."""
    if not found or start.resource is None or not start.resource.names_setting(key.text, key.is_banned):
        return found
    return [each for each in found if not _is_free(each, key, start)]


def _is_free(node: Node, key: Key, start: Node) -> bool:
    if node.resource is None:
        return False
    depth = node.resource.depth_of_free_keys(node.path)
    if depth is None:
        return not key.spells(node.key)  # the value of a `{key, value}` block
    return node.resource is not start.resource or depth > len(start.path)
