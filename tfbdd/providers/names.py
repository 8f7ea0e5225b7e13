"""Types that have two names, attributes that hold tags, and attributes that hold documents."""

from collections.abc import Sequence

from tfbdd.providers.tables import table

_NAMES = table("names")
_ALIASES: dict[str, str] = _NAMES["aliases"]

TAG_COPIES: dict[str, tuple[str, ...]] = {
    copy: tuple(family["written"]) for family in _NAMES["tags"] for copy in family["copies"]
}
"""Each attribute into which a provider merges tags or labels, and those that it can be merged from."""

TAG_FAMILIES: tuple[tuple[str, ...], ...] = tuple(
    (*family["written"], *family["copies"]) for family in _NAMES["tags"]
)
"""The attributes that hold the same tags as one another."""

TAG_BLOCK: str = _NAMES["tag_block"]["name"]
TAGGED_BY_BLOCKS = frozenset(_NAMES["tag_block"]["types"])
TAG_ATTRIBUTES = frozenset(name for family in TAG_FAMILIES for name in family) | {TAG_BLOCK}

SHARED_SETTINGS = frozenset(_NAMES["shared_settings"])
"""Settings that one rule asks of several types, of which only some have them."""

TAG_FIELDS: tuple[tuple[str, str], ...] = tuple((name, value) for name, value in _NAMES["tag_fields"])
"""Where tags are a list, the fields for each one's name and value."""


def canonical_type(type_: str) -> str:
    """Return `aws_lb` for `aws_alb`, and a type with one name as it is."""
    return _ALIASES.get(type_, type_)


def names_of(type_: str) -> tuple[str, ...]:
    """Return every name of a type, the canonical one first."""
    canonical = canonical_type(type_)
    return (canonical, *(alias for alias, name in _ALIASES.items() if name == canonical))


def dotted(path: str | Sequence[str | int]) -> str:
    """Spell a path as the tables do: names joined by dots, without positions."""
    return path if isinstance(path, str) else ".".join(part for part in path if isinstance(part, str))


def documents_in(type_: str) -> dict[str, str]:
    """Return the paths at which a type holds JSON documents, and the kind of each.

    An IAM policy is `identity`, `trust`, `resource`, or `limit` for one that grants nothing by itself, such
    as a session or endpoint policy. Any other document is `json`.
    """
    kinds: dict[str, str] = table("documents").get(canonical_type(type_), {})
    return kinds


def document_kind(type_: str, path: str | Sequence[str | int]) -> str | None:
    return documents_in(type_).get(dotted(path))
