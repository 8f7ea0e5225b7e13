"""Values that a provider leaves out of a plan, unmarked, for as long as a part of them is unknown."""

from collections.abc import Iterator, Sequence
from functools import partial

from tfbdd.model.partial import one_of
from tfbdd.model.plain import Path, is_blank
from tfbdd.model.values import AtLeast, Unknown, Value, untraceable
from tfbdd.plan.resource import Values
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.references import Ends, Tracer
from tfbdd.plan.terraform.unknowns import WOULD_DECIDE, waiting_on
from tfbdd.plan.terraform.withheld import FromSource, Withheld, blocks_at
from tfbdd.providers.names import dotted
from tfbdd.providers.tables import table

_DROPPED = f"the plan shows it as empty, as it may while a part of it is unknown; {WOULD_DECIDE}"
_IGNORED = untraceable("the plan shows it as empty, although it is written")

_Suspects = dict[tuple[str, ...], Expression]


class Dropped:
    def __init__(self, tracer: Tracer, withheld: Withheld, from_source: FromSource | None) -> None:
        self._tracer = tracer
        self._withheld = withheld
        self._from_source = from_source
        self._known_to_drop: dict[str, list[str]] = table("spelling")["dropped"]
        self._suspects: dict[int, _Suspects] = {}

    def restore(self, instance: Instance, values: Values) -> None:
        """Put an unknown in place of each empty block or map that may have been dropped."""
        listed = self._known_to_drop.get(instance.type, ())
        is_new = instance.actions == ("create",)
        # In any other change, `ignore_changes` is the usual reason for a written block to be missing.
        if not (is_new or (listed and "change" in instance.verbs and not instance.is_removed)):
            return
        for (*names, name), expression in self._suspects_of(instance, listed).items():
            for block, path in blocks_at(values, names, ()):
                if name in block and is_blank(block[name]) and (is_new or dotted((*path, name)) in listed):
                    cause = self._cause(instance, expression)
                    if cause is not None or self._from_source:
                        recover = partial(self._recovered, Value.of(block[name]), cause)
                        block[name] = self._withheld.hidden(instance, (*path, name), recover)

    def _suspects_of(self, instance: Instance, listed: Sequence[str]) -> _Suspects:
        """The plan does not record a dynamic block, so there only the facts give a reason to look."""
        declaration = instance.declaration
        if declaration is None:
            return {}
        if id(declaration) not in self._suspects:
            unrecorded = {tuple(each.split(".")): Expression() for each in listed}
            self._suspects[id(declaration)] = unrecorded | dict(_referring(instance.arguments, listed))
        return self._suspects[id(declaration)]

    def _cause(self, instance: Instance, expression: Expression) -> Unknown | None:
        ends = self._tracer.of(instance, expression) if expression else Ends()
        waits_on = [name for target in ends.targets for name in waiting_on(target)]
        shape = AtLeast({}) if expression.blocks is None else None
        return untraceable(_DROPPED, waits_on[:1], shape) if waits_on or ends.untraced else None

    def _recovered(self, planned: Value, cause: Unknown | None, instance: Instance, path: Path) -> Value:
        written = self._from_source(instance, path) if self._from_source else None
        if written is None or (written.may_be_null and written.shape is None and not written.data.waits_on):
            return planned if cause is None else Value(cause)
        if written.wholly_known:
            return planned
        return written if instance.actions == ("create",) else one_of([written, planned], Value(_IGNORED))


def _referring(
    block: Expression, listed: Sequence[str], names: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Expression]]:
    """Yield the written blocks, and the listed arguments, that refer to something."""
    for name, expression in block.items():
        blocks, here = expression.blocks or (), (*names, name)
        if (blocks or dotted(here) in listed) and expression.references():
            yield here, expression
            yield from _referring(blocks[0], listed, here) if len(blocks) == 1 else ()
