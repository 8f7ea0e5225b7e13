"""Comparing what a block writes with what the plan's `configuration` records of it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

from tfbdd.model.plain import Path, as_number, as_text
from tfbdd.model.report import Location
from tfbdd.model.values import Unknown
from tfbdd.plan.terraform.addresses import Index, Part, split
from tfbdd.plan.terraform.hcl.errors import Gap
from tfbdd.plan.terraform.hcl.evaluation import evaluate
from tfbdd.plan.terraform.hcl.scope import Budget
from tfbdd.plan.terraform.hcl.syntax import Attribute, Call, Expression, Unreadable, mentioned_paths
from tfbdd.plan.terraform.source.modules import is_downloaded
from tfbdd.plan.terraform.source.sections import DYNAMIC, Entry, Section
from tfbdd.plan.terraform.source.variables import NoNames, Port

_ESCAPED = frozenset('"\\$%')


def differs(place: Location, what: str) -> Gap:
    return Gap(f"{what} differs" if is_downloaded(place) else f"{what} differs at {place.file}:{place.line}")


class Comparison:
    def __init__(self, budget: Budget, lists_only_subjects: bool) -> None:
        self._scope = NoNames(budget)
        self._lists_only_subjects = lists_only_subjects
        """Before 0.15, a plan lists the resource that is referred to, but not its attribute."""

    def block(self, entries: Mapping[str, Entry], recorded: Mapping[str, Any], section: Section) -> None:
        for name in recorded.keys() - entries.keys():
            if recorded[name] != []:
                raise differs(section.place, name)
        for name, entry in entries.items():
            self.entry(name, entry, recorded.get(name), section)

    def entry(self, name: str, entry: Entry, recorded: Any, section: Section) -> None:
        static = [each for each in entry.sections if each.type != DYNAMIC]
        if any(each.labels for each in static) or (section.is_json and len(static) < len(entry.sections)):
            return
        if entry.attribute is not None and (not static or _is_expression(recorded)):
            is_empty_list_of_blocks = section.is_json and not recorded
            fits = is_empty_list_of_blocks or self._argument(entry.attribute, recorded, section.is_json)
        elif not static or recorded is None:
            fits = not static and not recorded
        elif _is_expression(recorded):
            fits = self._blocks_as_argument(static, recorded)
        else:
            blocks = recorded if type(recorded) is list else [recorded]
            fits = len(blocks) == len(static)
            for inner, block in zip(static, blocks, strict=False):
                self.block(inner.entries, block or {}, inner)
        if not fits:
            raise differs(entry.place, name)

    def _argument(self, attribute: Attribute, recorded: Any, is_json: bool) -> bool:
        if not _is_expression(recorded):
            return False
        expression = attribute.expression
        if isinstance(expression, Unreadable):
            return True  # its value will be unknown
        paths = mentioned_paths(expression)
        if not self._has_references(paths, recorded):
            return False
        constant = recorded.get("constant_value")
        if is_json:
            return "constant_value" not in recorded or _agrees(self._constant(attribute.literal), constant)
        if paths or _calls_a_function(expression):
            return bool(paths) or constant is None or not isinstance(expression, Call)
        return _agrees(self._constant(expression), constant)

    def _blocks_as_argument(self, sections: Sequence[Section], recorded: Mapping[str, Any]) -> bool:
        """Blocks such as `ingress` are recorded as one argument, converted to the provider's types."""
        blocks = Entry(None, sections, sections[0].place)
        if DYNAMIC in _block_types(sections):
            return True
        paths = {path for expression in blocks.expressions() for path in mentioned_paths(expression)}
        constant = recorded.get("constant_value")
        if constant is None or paths:
            return self._has_references(paths, recorded)
        return _agrees([self._constants_of(each) for each in sections], constant, is_converted=True)

    def _constants_of(self, section: Section) -> dict[str, Any]:
        return {
            name: self._constant(entry.attribute.expression)
            if entry.attribute
            else [self._constants_of(inner) for inner in entry.sections]
            for name, entry in section.entries.items()
        }

    def _constant(self, expression: Expression) -> Any:
        return evaluate(expression, self._scope).plain()

    def _has_references(self, paths: set[Path], recorded: Mapping[str, Any]) -> bool:
        """A plan lists each reference with its shorter starts."""
        listed = {_comparable(split(each)) for each in recorded.get("references", ())}
        written = {_comparable(path) for path in paths}
        if listed == written:
            return True
        starts = {path: {path[:length] for length in range(1, len(path) + 1)} for path in written}
        if not listed <= set().union(*starts.values()):
            return False
        if self._lists_only_subjects:
            return not any(map(listed.isdisjoint, starts.values()))
        return written <= listed

    def has_default(self, variable: Port, recorded: Any) -> bool:
        written = variable.written_default
        if written is None:
            return recorded is None
        if _agrees(written.plain(), recorded):
            return True
        try:
            return variable.default is not None and _agrees(
                variable.default.plain(), recorded, is_converted=True
            )
        except Gap:
            return True  # its value will be unknown


def _is_expression(recorded: Any) -> bool:
    return type(recorded) is dict and recorded.keys() <= {"constant_value", "references"}


def _block_types(sections: Sequence[Section]) -> set[str]:
    inner = [each for section in sections for entry in section.entries.values() for each in entry.sections]
    return {section.type for section in sections} | (_block_types(inner) if inner else set())


def _calls_a_function(expression: Expression) -> bool:
    waiting = [expression]
    for each in waiting:
        if isinstance(each, Call):
            return True
        waiting += each.children()
    return False


@lru_cache(maxsize=4096)
def _comparable(parts: tuple[Part | int, ...]) -> tuple[str, ...]:
    """Return a reference as far as its keys need no escapes, which plans write in more than one way."""
    texts = [str(part.key if isinstance(part, Index) else part) for part in parts]
    plain = takewhile(lambda text: text.isprintable() and _ESCAPED.isdisjoint(text), texts)
    return tuple(plain)[texts[:1] == ["resource"] :]


def _agrees(written: Any, recorded: Any, is_converted: bool = False) -> bool:
    """A value that was converted may have changed its type, order and repeats, and gained null attributes."""
    if type(written) is Unknown:
        return True
    if type(written) is dict and type(recorded) is dict:
        keys = written.keys() | recorded.keys()
        return (is_converted or len(keys) == len(written) == len(recorded)) and all(
            _agrees(written.get(key), recorded.get(key), is_converted)
            for key in keys
            if key in written or not is_converted or recorded[key]
        )
    if type(written) is list and type(recorded) is list:
        if len(written) == len(recorded) and all(
            _agrees(one, other, is_converted) for one, other in zip(written, recorded, strict=True)
        ):
            return True
        return is_converted and _has_same_members(written, recorded)
    if is_converted and as_text(written) is not None:
        return as_text(written) == as_text(recorded) or as_number(written) == as_number(recorded) is not None
    if type(written) in (int, float) and type(recorded) in (int, float):
        return written == recorded or f"{written:.12g}" == f"{recorded:.12g}"
    if type(written) is str and type(recorded) is str:  # git may change the line ends of a heredoc
        return written.replace("\r\n", "\n") == recorded.replace("\r\n", "\n")
    return type(written) is type(recorded) and written == recorded


def _has_same_members(written: list[Any], recorded: list[Any]) -> bool:
    return all(any(_agrees(one, other, True) for other in recorded) for one in written) and all(
        any(_agrees(one, other, True) for one in written) for other in recorded
    )
