"""The KEY of a step: a name, a dotted path or a JSONPath."""

from collections.abc import Callable, Collection
from typing import Any

import msgspec

from tfbdd.model.node import Node

METADATA = frozenset(
    {"address", "mode", "type", "name", "index", "provider_name", "module_address", "actions", "source"}
)
TEMPLATE_METADATA = frozenset(
    {
        "deletionpolicy",
        "updatereplacepolicy",
        "creationpolicy",
        "updatepolicy",
        "condition",
        "dependson",
        "metadata",
    }
)
META_ARGUMENTS = frozenset(
    {
        *("count", "for_each", "depends_on", "provisioner", "provisioners", "connection", "lifecycle"),
        *("create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by"),
        *("precondition", "postcondition"),
    }
)
"""What any Terraform resource can have in its configuration, besides the attributes of its type."""


class Key(msgspec.Struct, frozen=True, eq=False):
    text: str
    lower: str
    case_sensitive: bool
    segments: tuple["Key | int", ...] = ()
    """The parts of a dotted path, without wildcards. Empty for a plain name."""
    query: Callable[[Node], list[Node]] | None = None
    """A compiled JSONPath."""
    is_banned: bool = False

    def banned(self) -> "Key":
        """Return it as a ban asks for it, which also finds a free key that is named like an attribute."""
        return msgspec.structs.replace(self, is_banned=True)

    def spells(self, name: Any) -> bool:
        if self.case_sensitive or type(name) is not str:
            return bool(name == self.text)
        return name.lower() == self.lower

    def names_in(self, entries: Collection[str]) -> list[str]:
        """Return the keys of a map that this one means. The exact spelling wins."""
        if self.text in entries:
            return [self.text]
        if self.case_sensitive:
            return []
        lower = self.lower
        return [name for name in entries if name.lower() == lower]


def plain_key(text: str, case_sensitive: bool) -> Key:
    return Key(text, text.lower(), case_sensitive)


def type_and_argument(key: Key) -> tuple[str, Key | None]:
    """Split `TYPE(ARGUMENT)`, which means only the links that are made through that argument."""
    name, bracket, rest = key.text.partition("(")
    if not bracket or not rest.endswith(")"):
        return key.text, None
    return name, plain_key(rest[:-1], key.case_sensitive)
