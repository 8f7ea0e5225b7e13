"""Arguments that a plan withholds without marking them unknown: write-only ones, and those that it hashes."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from tfbdd.model.plain import Path, entries
from tfbdd.model.values import UNSET, Unknown, Value, pending, untraceable
from tfbdd.plan.resource import Values
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.references import Tracer
from tfbdd.plan.terraform.unknowns import WOULD_DECIDE
from tfbdd.providers.tables import table

FromSource = Callable[[Instance, Path], Value | None]

_WRITE_ONLY_KEY = re.compile(rb'_wo"')
_SHA1 = "[0-9a-f]{40}"
_WRITE_ONLY = "it is write-only, so the plan does not hold it"
_HASHED = "the plan holds only its hash"


class Withheld:
    def __init__(self, tracer: Tracer, from_source: FromSource | None) -> None:
        self._tracer = tracer
        self._from_source = from_source
        self._hashed: dict[str, list[str]] = table("spelling")["hashed"]
        self._digests: dict[tuple[str, Path], tuple[str, Unknown]] = {}
        self.recovery: dict[tuple[Instance, Path], Callable[[Instance, Path], Value]] = {}
        """How to work out each value that was hidden."""
        self._later: tuple[PlanIndex, Withheld] | None = None

    def precede(self, plan: PlanIndex, withheld: "Withheld") -> None:
        """Make this the estate before a plan's change, where an equal hash stands for the same text."""
        self._later = (plan, withheld)

    def hide(self, instance: Instance, values: Values) -> None:
        """Put an unknown in place of each such argument that may be written."""
        for place in self._hashed.get(instance.type, ()):
            *names, name = place.split(".")
            for block, path in blocks_at(values, names, ()):
                if type(block.get(name)) is str and re.fullmatch(_SHA1, block[name]):
                    block[name] = self._behind_hash(instance, (*path, name), block[name])
        if _WRITE_ONLY_KEY.search(instance.slices[0]):
            for block, path in _write_only_nulls(values, ()):
                if (cause := self._cause(instance, block, path)) is not None:
                    block[str(path[-1])] = self.hidden(instance, path, partial(self._write_only, cause))

    def hidden(self, instance: Instance, path: Path, recover: Callable[[Instance, Path], Value]) -> Unknown:
        self.recovery[instance, path] = recover
        return Unknown(trace=instance.worked_out, path=path)

    def _cause(self, instance: Instance, block: Values, path: Path) -> Unknown | None:
        """Return what the plan alone shows of a write-only argument, or None if it is left out."""
        if len(path) == 1 and not instance.arguments.get(path[0]):
            return None
        expressions, is_whole = _recorded(instance, path)
        given = [each for each in expressions if self._may_be_set(instance, each)]
        # Providers want the version beside the argument, which shows one that a dynamic block leaves out.
        if not given and (is_whole or block.get(f"{path[-1]}_version", True) is None):
            return None
        is_sure = is_whole and len(given) == len(expressions) and all(map(_is_surely_set, given))
        return (pending if is_sure else untraceable)(note=_WRITE_ONLY)

    def _may_be_set(self, instance: Instance, expression: Expression) -> bool:
        ends = self._tracer.of(instance, expression) if expression else None
        return ends is not None and bool(ends.filled or ends.targets or ends.untraced)

    def _write_only(self, cause: Unknown, instance: Instance, path: Path) -> Value:
        """The source tells whether it is set. Its value stays out of reach, as it does in Terraform."""
        written = self._from_source(instance, path) if self._from_source else None
        if written is None or written.may_be_null:
            return Value(cause)
        return Value(None if written.data is None or written.data is UNSET else pending(note=_WRITE_ONLY))

    def _behind_hash(self, instance: Instance, path: Path, digest: str) -> Any:
        if digest in _digests(""):
            return ""
        if self._later is None:
            hidden = self.hidden(instance, path, partial(self._text_with, digest))
            self._digests[instance.address, path] = (digest, hidden)
            return hidden
        plan, later = self._later
        successor = plan.at(instance.address)
        known = later._digests.get((instance.address, path)) if successor and successor.attributes else None
        return known[1] if known is not None and known[0] == digest else digest

    def _text_with(self, digest: str, instance: Instance, path: Path) -> Value:
        """Only the hash proves that a text is the one deployed, since `ignore_changes` may keep an older."""
        texts = [Value(each.constants()) for each in _recorded(instance, path)[0] if each.is_constant]
        if not texts and self._from_source and (written := self._from_source(instance, path)):
            texts = [written]
        for text in texts:
            if type(text.data) is str and digest in _digests(text.data):
                return replace(text, secret=True)
        return Value(pending(note=_HASHED if texts else f"{_HASHED}; {WOULD_DECIDE}"))


def blocks_at(value: Any, names: Sequence[str], path: Path) -> Iterator[tuple[Values, Path]]:
    if type(value) is list:
        for position, block in enumerate(value):
            yield from blocks_at(block, names, (*path, position))
    elif type(value) is dict and names:
        yield from blocks_at(value.get(names[0]), names[1:], (*path, names[0]))
    elif type(value) is dict:
        yield value, path


def _write_only_nulls(value: Any, path: Path) -> Iterator[tuple[Values, Path]]:
    """Yield the path of each null that is named like a write-only argument, with its block."""
    for key, inner in entries(value):
        if inner is None:
            if type(key) is str and key.endswith("_wo"):
                yield value, (*path, key)
        elif inner and type(inner) in (dict, list):
            yield from _write_only_nulls(inner, (*path, key))


def _recorded(instance: Instance, path: Path) -> tuple[list[Expression], bool]:
    """Return an argument as each block on the way writes it, and whether none of them is dynamic."""
    expressions, is_whole = [instance.arguments], True
    for key in path[:-1]:
        if isinstance(key, str):
            inner = [each.get(key) for each in expressions]
            is_whole &= all(inner)
            expressions = [block for each in inner if each for block in each.blocks or [each]]
        else:
            is_whole &= key < len(expressions)
    return [each.get(path[-1]) for each in expressions], is_whole


def _is_surely_set(expression: Expression) -> bool:
    references = expression.references()
    is_direct = bool(references) and all(each.startswith("ephemeral.") for each in references)
    return expression.is_constant or is_direct


def _digests(text: str) -> list[str]:
    """Return each hash that a text may get: one provider decodes base64 first, and another encodes it."""
    import base64
    import hashlib

    data = text.encode(errors="replace")
    forms = [data, base64.b64encode(data)]
    with suppress(ValueError):
        forms.append(base64.b64decode(data))
    return [hashlib.sha1(each, usedforsecurity=False).hexdigest() for each in forms]
