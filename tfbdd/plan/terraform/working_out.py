"""Working out the values that the plan leaves unknown."""

from typing import Any

from msgspec.structs import replace

from tfbdd.model.plain import Path
from tfbdd.model.values import UNSET, AtLeast, Guess, Origin, Unknown, Value, untraceable
from tfbdd.plan.resource import Values
from tfbdd.plan.terraform.dropped import Dropped
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.references import Tracer
from tfbdd.plan.terraform.unknowns import WOULD_DECIDE, can_be_dynamic, cause_of
from tfbdd.plan.terraform.withheld import FromSource, Withheld
from tfbdd.providers.names import TAG_ATTRIBUTES, TAG_COPIES, document_kind

_RENDERINGS = {"aws_iam_policy_document": ("json", "minified_json"), "google_iam_policy": ("policy_data",)}
"""The data sources that only write their arguments out as a document, and the attributes that hold it."""


class WorkingOut:
    def __init__(self, plan: PlanIndex, tracer: Tracer, from_source: FromSource | None) -> None:
        self._from_source = from_source
        self._placeholders: dict[tuple[Instance, Path], Any] = {}
        self._plan = plan
        self._tracer = tracer
        self.withheld = Withheld(tracer, from_source)
        self._dropped = Dropped(tracer, self.withheld, from_source)
        self._found: dict[tuple[Instance, Path], Value] = {}

    def complete(self, instance: Instance, values: Values) -> None:
        """Put an unknown wherever the planned values mislead."""
        self.withheld.hide(instance, values)
        self._dropped.restore(instance, values)
        mask = instance.unknown_mask if self._from_source else None
        for name in mask if mask and mask is not True else ():
            if _is_placeholder(values.get(name)):
                self._placeholders[instance, (name,)] = values[name]
                values[name] = Unknown(trace=instance.worked_out, path=(name,))

    def value(self, instance: Instance, path: Path) -> Value:
        """Return the most that is known of a value that the plan leaves unknown, or else `UNSET`."""
        if (instance, path) not in self._found:
            self._found[instance, path] = Value(untraceable("it depends on itself"))
            self._found[instance, path] = self._work_out(instance, path)
        return self._found[instance, path]

    def planned(self, instance: Instance, raw: Any) -> Value:
        """Return one of an instance's plain values, with its unknown parts worked out."""
        if type(raw) is Unknown and raw.path:
            return self.value(instance, raw.path)
        if type(raw) is dict:
            return Value({name: self.planned(instance, each) for name, each in raw.items()})
        return Value([self.planned(instance, each) for each in raw] if type(raw) is list else raw)

    def _work_out(self, instance: Instance, path: Path) -> Value:
        if (recover := self.withheld.recovery.get((instance, path))) is not None:
            return recover(instance, path)
        if _is_rendering(instance, path) and instance.attributes:
            return self._document(instance, path)
        written = (
            self._from_source(instance, path)
            if self._from_source and _may_be_written(instance, path)
            else None
        )
        is_gap = written is not None and written.may_be_null and written.shape is None
        if written is None or (is_gap and not written.data.waits_on):
            return self._from_plan(instance, path, written)
        if written.unknown:
            return replace(written, data=_open_if_free_form(instance, path, written.data))
        return written

    def _from_plan(self, instance: Instance, path: Path, gap: Value | None) -> Value:
        placeholder = self._placeholders.get((instance, path))
        if placeholder is not None:
            instance.attributes[str(path[0])] = placeholder
            return self.planned(instance, placeholder)
        cause = cause_of(self._tracer, instance, path)
        if cause is UNSET or not path:
            return Value(cause)
        if gap is not None and cause.origin is not Origin.PENDING:
            cause = untraceable(gap.data.note, cause.waits_on)
        return self._guessed(instance, path, cause) or Value(_open_if_free_form(instance, path, cause))

    def _document(self, source: Instance, path: Path) -> Value:
        from tfbdd.plan.terraform.policy_documents import policy_data, policy_json

        rendered = (*_RENDERINGS[source.type], "id")
        arguments = self.planned(
            source, {name: each for name, each in source.attributes.items() if name not in rendered}
        )
        if path == ("policy_data",):
            document = policy_data(arguments)
        else:
            document = policy_json(arguments, minified=path != ("json",))
        return replace(document, secret=True) if source.own_marks() else document

    def _guessed(self, instance: Instance, path: Path, cause: Unknown) -> Value | None:
        """An expression whose only reference is a policy document that is read at apply probably is it."""
        reference = cause.reference
        source = self._plan.at(reference.address) if reference else None
        if reference is None or source is None or not _is_rendering(source, reference.attribute):
            return None
        document = self.value(source, reference.attribute)
        attribute = instance.schema.at(path) if instance.schema else None
        guess = Value([document]) if attribute is not None and attribute.element_kind else document
        return Value(Unknown(cause.origin, cause.waits_on, WOULD_DECIDE, Guess(guess)))


def _may_be_written(instance: Instance, path: Path) -> bool:
    """The plan records every argument but a dynamic block, so most unknowns need no look at the source."""
    if not path or instance.arguments.get(path[0]):
        return bool(path)
    return path[0] not in TAG_COPIES and can_be_dynamic(instance, path[:1])


def _is_placeholder(value: Any) -> bool:
    """A dynamic block over an unknown may be planned as one unknown block, however many there will be."""
    if type(value) is not list or len(value) != 1 or type(value[0]) is not dict:
        return False
    return all(type(each) is Unknown or not each for each in value[0].values())


def _is_rendering(instance: Instance, path: Path) -> bool:
    return instance.mode == "data" and len(path) == 1 and path[0] in _RENDERINGS.get(instance.type, ())


def _open_if_free_form(instance: Instance, path: Path, unknown: Unknown) -> Unknown:
    """Tags, maps and JSON documents may hold any key."""
    name = str(path[-1])
    attribute = instance.schema.at(path) if instance.schema else None
    is_free = (
        (name in TAG_ATTRIBUTES and len(path) == 1)
        or name.endswith("policy")
        or document_kind(instance.type, path)
        or (attribute is not None and attribute.kind == "map" and attribute.settable)
    )
    if not is_free or unknown.shape is not None:
        return unknown
    return Unknown(unknown.origin, unknown.waits_on, unknown.note, AtLeast({}), unknown.reference)
