"""Values that a provider leaves out of a plan, unmarked, for as long as a part of them is unknown."""

from collections.abc import Iterator
from functools import partial

from tfbdd.model.plain import Path, is_blank
from tfbdd.model.values import AtLeast, Unknown, Value, untraceable
from tfbdd.plan.resource import Values
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.references import Tracer
from tfbdd.plan.terraform.unknowns import WOULD_DECIDE, waiting_on
from tfbdd.plan.terraform.withheld import FromSource, Withheld, blocks_at
from tfbdd.providers.names import dotted
from tfbdd.providers.tables import table

_DROPPED = f"the plan shows it as empty, as it may while a part of it is unknown; {WOULD_DECIDE}"
_UNCHANGED = ((), ("no-op",))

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
        if instance.actions in _UNCHANGED or instance.is_removed or not instance.declaration:
            return
        if id(instance.declaration) not in self._suspects:
            self._suspects[id(instance.declaration)] = self._suspects_of(instance)
        for (*names, name), expression in self._suspects[id(instance.declaration)].items():
            for block, path in blocks_at(values, names, ()):
                if name in block and is_blank(block[name]):
                    cause = self._cause(instance, (*path, name), expression)
                    if cause is not None or self._from_source:
                        recover = partial(self._recovered, Value.of(block[name]), cause)
                        block[name] = self._withheld.hidden(instance, (*path, name), recover)

    def _suspects_of(self, instance: Instance) -> _Suspects:
        """The plan does not record a dynamic block, so there only the facts give a reason to look."""
        listed = (tuple(each.split(".")) for each in self._known_to_drop.get(instance.type, ()))
        return dict.fromkeys(listed, Expression()) | dict(_referring(instance, instance.arguments, ()))

    def _cause(self, instance: Instance, path: Path, expression: Expression) -> Unknown | None:
        ends = self._tracer.of(instance, expression) if expression else None
        waits_on = [name for target in ends.targets for name in waiting_on(target)] if ends else []
        is_block = expression.blocks is not None
        is_likely = is_block or dotted(path) in self._known_to_drop.get(instance.type, ())
        if not waits_on and not (is_likely and ends and ends.untraced):
            return None
        return untraceable(_DROPPED, waits_on[:1], None if is_block else AtLeast({}))

    def _recovered(self, planned: Value, cause: Unknown | None, instance: Instance, path: Path) -> Value:
        written = self._from_source(instance, path) if self._from_source else None
        if written is None or (written.may_be_null and written.shape is None and not written.data.waits_on):
            return planned if cause is None else Value(cause)
        return planned if written.wholly_known else written


def _referring(
    instance: Instance, block: Expression, names: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Expression]]:
    """Yield the written blocks, and the maps inside them, that refer to something."""
    for name, expression in block.items():
        blocks = expression.blocks
        if not (blocks or names) or not expression.references():
            continue
        if blocks:
            yield (*names, name), expression
            yield from _referring(instance, blocks[0], (*names, name)) if len(blocks) == 1 else ()
        elif (
            instance.schema and (attribute := instance.schema.at([*names, name])) and attribute.kind == "map"
        ):
            yield (*names, name), expression
