"""The one place where values from a plan become text. Nothing else may put one into a report."""

import re
from collections.abc import Iterator
from functools import cache

from tfbdd.engine.addresses import ADDRESS, Addresses
from tfbdd.engine.secrecy import documents_around, is_named_credential, is_under_credential, marked_depth
from tfbdd.model.caching import cached_property
from tfbdd.model.node import Group, Node
from tfbdd.model.plain import as_text, entries, path_text
from tfbdd.model.redaction import (
    LONG_SECRET,
    SENSITIVE,
    Finder,
    Secrets,
    Span,
    hidden,
    holds_any,
    says,
    with_word_hidden,
)
from tfbdd.model.resource import Plan, Resource
from tfbdd.providers.secrets_in_text import credentials_in_text

_VALUE_WIDTH = 160
_TO_AN_ARGUMENT = 3
"""The keys that reach an argument even in a lent block, as in `ingress[0].description`."""
_ENTRIES_SHOWN = 8


class _Known:
    """The secrets of a plan, by their text."""

    def __init__(self, plan: Plan, secrets: Secrets) -> None:
        self.certain, self.incidental = Finder(), Finder()
        self.certain.add(secrets.certain)
        self.incidental.add(secrets.incidental)
        self.has_short = any(len(secret) < LONG_SECRET for secret in (*secrets.certain, *secrets.incidental))
        self._found_later = plan.found_secrets
        self._taken = 0

    def catch_up(self) -> None:
        if self._taken < len(self._found_later):
            found = self._found_later[self._taken :]
            self.certain.add(found)
            self.has_short |= any(len(secret) < LONG_SECRET for secret in found)
            self._taken = len(self._found_later)


class Masker:
    """It looks for the plan's secrets only when it is first given text that could hold one.

    `written` is the text of the scenario's steps. Masking what a policy itself says would hide nothing, and
    would tell whoever has the policy that those words are a secret.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._addresses = Addresses(plan, self._certain_spans)
        self._copied = cache(plan.copied_secrets)
        self._all_text = cache(_all_text)
        self._searched_elsewhere: Secrets | None = None

    @cached_property
    def _collected(self) -> _Known:
        return _Known(self._plan, self._searched_elsewhere or self._plan.secrets())

    def take_over(self, secrets: Secrets | None) -> None:
        """Spare the search, where another process has made it."""
        self._searched_elsewhere = secrets

    @property
    def _known(self) -> _Known:
        self._collected.catch_up()
        return self._collected

    def _certain_spans(self, text: str) -> list[Span]:
        return [*self._known.certain.spans(text), *credentials_in_text(text)]

    def _incidental_spans(self, text: str, written: str) -> Iterator[Span]:
        spans = self._known.incidental.spans(text)
        return ((start, end) for start, end in spans if not says(written, text[start:end]))

    def address(self, address: str) -> str:
        return self._addresses.shown(address)

    def instance_key(self, key: str) -> str:
        return hidden(key, self._certain_spans(key))

    def scrub(self, text: str, written: str = "", about: Node | None = None) -> str:
        """Mask a sentence of tfbdd's or of a step's, which may quote addresses and values."""
        spans = self._certain_spans(text)
        at_hand = () if about is None else (about.resource, about.owner)
        # An incidental secret can be any word. It is taken for a quote if the resource at hand holds it.
        for start, end in self._known.incidental.spans(text):
            found = text[start:end]
            if not _is_word(found) or any(found in self._all_text(each) for each in at_hand if each):
                spans.append((start, end))
        spans = [(start, end) for start, end in spans if not says(written, text[start:end])]
        if spans:
            in_address = bytearray(len(text))
            for address in re.finditer(ADDRESS, text):
                in_address[address.start() : address.end()] = b"\1" * len(address[0])
            spans = [(start, end) for start, end in spans if not _is_part_of_address(in_address, start, end)]
        return hidden(text, [*spans, *self._addresses.secret_spans(text)])

    def is_secret_itself(self, node: Node) -> bool:
        """Tell, without a search of the plan, whether this very value is marked or named as a credential."""
        if node.resource is None:
            return False
        path = node.path
        return marked_depth(node.resource.marks(), path) == len(path) or is_named_credential(node)

    def is_secret(self, node: Node) -> bool:
        """Tell whether the value is secret by its place: marked, under a credential's name, or a copy."""
        if node.resource is None or node.missing or node.unknown:
            return False
        if self._secret_depth(node) is not None or is_named_credential(node):
            return True
        text, path = as_text(node.raw), node.path
        if text and path and node.is_text:
            # The source may show on the way that the text is secret.
            node.resource.location(path[:_TO_AN_ARGUMENT])
        if not (text and path and self._known.has_short):
            return False
        return any(holds_any(text, secrets) for secrets in self._copied(node.resource, str(path[0])))

    def _secret_depth(self, node: Node) -> int | None:
        """Return the length of the path to the outermost value around this one that is secret as a whole."""
        depth = marked_depth(node.resource.marks(), node.path) if node.resource else None
        if depth is not None:
            return depth
        for document, text in documents_around(node):
            if is_under_credential(document) or text in self._known.certain or text in self._known.incidental:
                return len(document.path)
        return None

    def holds_secret(self, node: Node) -> bool:
        return self.is_secret(node) or any(self.is_secret(leaf) for leaf in node.leaves())

    def value(self, node: Node, width: int = _VALUE_WIDTH, written: str = "") -> str:
        """Return a value as messages show it."""
        if node.missing:
            return "not set"
        if node.unknown:
            return "(known after apply)"
        if node.raw is None:
            return "null"
        if not isinstance(node, Group) and self.is_secret(node):
            return SENSITIVE
        if type(node.raw) in (dict, list):
            return self._container(node, width, written)
        text = as_text(node.raw) or ""
        if node.resource is not None and text == node.resource.address:
            return f'"{self.address(text)}"'
        text = hidden(text, [*self._certain_spans(text), *self._incidental_spans(text, written)])
        if text == SENSITIVE or type(node.raw) is not str:
            return text
        return f'"{text}"' if len(text) <= width else f'"{text[:width]}..."'

    def _container(self, node: Node, width: int, written: str) -> str:
        is_map = type(node.raw) is dict
        shown: list[str] = []
        for key in node.raw if is_map else range(len(node.raw)):
            room = width - sum(map(len, shown))
            if room <= 0 or len(shown) == _ENTRIES_SHOWN:
                shown.append("...")
                break
            child = node.child(key)
            if not child.missing:
                value = self.value(child, room, written)
                shown.append(f"{self._key(str(key), written)}: {value}" if is_map else value)
        return f"{{{', '.join(shown)}}}" if is_map else f"[{', '.join(shown)}]"

    def _key(self, key: str, written: str) -> str:
        spans = [span for span in self._known.incidental.spans(key) if not _is_word(key[slice(*span)])]
        spans += self._certain_spans(key)
        return key if not spans or says(written, key) else hidden(key, spans)

    def path(self, node: Node, written: str = "") -> str:
        """Return the way to a value from the selected resource."""
        resource = node.resource
        if resource is None:
            return "" if node.key is None else self._key(str(node.key), written)
        shown = [] if resource is node.owner else [self.address(resource.address)]
        return path_text((*shown, *self.keys(node, written)))

    def keys(self, node: Node, written: str = "") -> list[str | int]:
        """Return a value's own path. Keys inside a secret are secret, unless `written` in the policy."""
        path = node.path
        inside = self._secret_depth(node) if len(path) > 1 else None
        keys = list(path[:1])  # an attribute's name is the provider's, not a value
        for depth, key in enumerate(path[1:], 1):
            if type(key) is not str:
                keys.append(key)
            elif inside and depth >= inside and not says(written, key):
                keys.append(SENSITIVE)
            else:
                keys.append(self._key(key, written))
        return keys

    def without(self, node: Node, text: str, written: str, is_all_secret: bool = False) -> str:
        """Return a step's own words without the node's secret values, however short."""
        lowered = text.lower()
        for leaf in node.leaves() if is_all_secret or self._known.has_short else ():
            value = as_text(leaf.raw)
            if not value or value.lower() not in lowered or says(written, value):
                continue
            if (is_all_secret and len(value) > 3) or self.is_secret(leaf):
                text = with_word_hidden(text, value)
        return text


def _is_word(text: str) -> bool:
    return text.replace("_", "").isalpha()


def _is_part_of_address(in_address: bytearray, start: int, end: int) -> bool:
    """A secret that only looks like an address is not part of one."""
    return all(in_address[start:end]) and any(in_address[start - 1 : start] + in_address[end : end + 1])


def _all_text(resource: Resource) -> str:
    return "\0".join(_texts(resource.values))


def _texts(value: object) -> Iterator[str]:
    if type(value) is str:
        yield value
    for _, inner in entries(value):
        yield from _texts(inner)
