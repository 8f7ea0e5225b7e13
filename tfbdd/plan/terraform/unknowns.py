"""Telling pending, unset and untraceable values apart, from what the plan records of their expressions."""

from typing import Any

from tfbdd.model.plain import Path, as_text, entries
from tfbdd.model.values import (
    UNSET,
    WITHOUT_CONFIGURATION,
    AtLeast,
    Origin,
    Reference,
    Unknown,
    Value,
    best,
    pending,
    untraceable,
)
from tfbdd.plan.terraform.addresses import Index
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.references import Ends, Target, Tracer
from tfbdd.providers.blocks import is_never_computed
from tfbdd.providers.names import TAG_COPIES

IDENTITIES = ("id", "arn")
WOULD_DECIDE = "the source would decide it"
IN_DYNAMIC_BLOCK = untraceable("the plan does not record dynamic blocks")

_NAMED_AT_MOST = 3
_IDENTITY = untraceable("the provider assigns it")


def cause_of(tracer: Tracer, instance: Instance, path: Path) -> Any:
    """Return `UNSET`, or an unknown that says what it waits on."""
    declaration = instance.declaration
    if declaration is None or not path:
        return WITHOUT_CONFIGURATION
    if path[0] not in declaration.expressions:
        if path[0] in TAG_COPIES:
            return like_its_original(instance, path)
        if len(path) == 1 and instance.mode == "data":
            return pending(instance.address)
        if len(path) == 1 and path[0] in IDENTITIES:
            return _IDENTITY
    cause = _in_block(tracer, instance, Expression(declaration.expressions), instance.own, path)
    if cause is IN_DYNAMIC_BLOCK and _cannot_be_set(instance, path):
        return UNSET
    return _cannot_be_unset(instance, path) or UNSET if cause is UNSET else cause


def like_its_original(instance: Instance, path: Path) -> Any:
    """A provider's merged copy of the tags is unknown for the reason that they are."""
    original = best(next(filter(None, map(instance.attributes.get, TAG_COPIES[str(path[0])])), None))
    if type(original) is Unknown:
        return original.with_shape(
            original.shape if len(path) == 1 and type(original.shape) is AtLeast else None
        )
    if not original and len(path) == 1:
        return UNSET
    waiting = (each for _, inner in entries(original) if type(each := best(inner)) is Unknown)
    own = {name: Value.of(best(each)) for name, each in entries(original) if each is not None}
    shape = AtLeast(own) if type(original) is dict and len(path) == 1 else None
    return pending(*next(waiting, Unknown()).waits_on, shape=shape)


def _cannot_be_set(instance: Instance, path: Path) -> bool:
    attribute = instance.schema.at(path) if instance.schema else None
    return attribute is not None and attribute.computed and not attribute.settable and not attribute.block


def can_be_dynamic(instance: Instance, path: Path) -> bool:
    if instance.schema is None:
        return path[0] not in IDENTITIES
    attribute = instance.schema.at(path)
    return attribute is not None and (attribute.block or (attribute.settable and bool(attribute.attributes)))


def _cannot_be_unset(instance: Instance, path: Path) -> Unknown | None:
    """No provider fills in a required block, or a block or attribute that it does not compute."""
    attribute = instance.schema.at(path) if instance.schema else None
    if attribute is None or attribute.computed:
        return None
    if attribute.block:
        return IN_DYNAMIC_BLOCK if attribute.required or is_never_computed(instance.type, path) else None
    is_written = bool(instance.arguments.get(path[0])) and len(path) == 1
    return untraceable("it is made with a function such as timestamp()") if is_written else None


def _in_block(tracer: Tracer, instance: Instance, block: Expression, value: Any, path: Path) -> Any:
    """Classify `path` inside a block, given the block's expressions and its planned value."""
    name, rest = path[0], path[1:]
    expression = block.get(name)
    if not expression:
        return IN_DYNAMIC_BLOCK if rest else UNSET
    inner = value.get(name) if type(value) is dict else None
    if (blocks := expression.blocks) is not None:
        if len(rest) < 2 or type(inner) is not list or type(rest[0]) is not int:
            return IN_DYNAMIC_BLOCK
        written = _blocks_that_fit(blocks, inner, rest[0])
        causes = [_in_block(tracer, instance, each, inner[rest[0]], rest[1:]) for each in written]
        # Beside a dynamic block, a written one that fits may still not be the one.
        if len({cause and cause.origin for cause in causes}) != 1:
            return IN_DYNAMIC_BLOCK
        return causes[0] and causes[0].with_shape(None) if len(causes) > 1 else causes[0]
    if expression.is_block and rest:
        return _in_block(tracer, instance, expression, inner, rest)
    if expression.is_constant:
        return UNSET
    ends = tracer.of(instance, expression)
    cause = _classify(ends)
    if cause and "each.key" in expression.references() and _lacks_own_key(ends):
        cause = untraceable("the plan does not show whether the result is null", cause.waits_on)
    return pending(*(cause.waits_on if cause else ())) if rest else cause


def _lacks_own_key(ends: Ends) -> bool:
    """`try(key.of[each.key].arn, null)` is null for an instance whose key the other block does not have."""
    return any(each.is_collection and type(each.instances[0].entry.index) is str for each in ends.targets)


def _blocks_that_fit(written: list[Expression], planned: list[Any], position: int) -> list[Expression]:
    """Sets of blocks are planned in another order than they were written, so match by constants."""
    fitting = [block for block in written if _fits(block, planned[position])]
    if len(written) == len(planned):
        return fitting or written
    return [block for block in fitting if sum(_fits(block, each) for each in planned) == 1]


def _fits(block: Expression, value: Any) -> bool:
    constants = ((name, as_text(each.constants())) for name, each in block.items() if each.is_constant)
    return type(value) is dict and all(text in (None, as_text(value.get(name))) for name, text in constants)


def _classify(ends: Ends) -> Any:
    waits_on: list[str] = []
    known = ends.known
    for target in ends.targets:
        waiting = waiting_on(target)
        waits_on += waiting
        known |= not waiting
    named = tuple(dict.fromkeys(waits_on))[:_NAMED_AT_MOST]
    if ends.untraced:
        hidden = tuple(dict.fromkeys(text for text, _ in ends.untraced))[:_NAMED_AT_MOST]
        return untraceable("the plan does not show whether that is null", named + hidden)
    if not named:
        return UNSET
    if known or ends.partial:
        return untraceable("the plan does not show whether the result is null", named)
    only = ends.only_target
    reference = Reference(only.instances[0].address, attribute_path(only), exact=False) if only else None
    return Unknown(Origin.PENDING, named, reference=reference)


def attribute_path(target: Target) -> Path:
    return tuple(part.key if isinstance(part, Index) else part for part in target.attribute)


def waiting_on(target: Target) -> list[str]:
    """Name the first few of the referenced values that are unknown."""
    keys = attribute_path(target)
    suffix = "".join(f".{key}" for key in keys)
    waiting = []
    for instance in target.instances:
        if is_unknown_at(instance, keys):
            waiting.append(instance.address + suffix)
            if len(waiting) == _NAMED_AT_MOST:
                break
    return waiting


def is_unknown_at(instance: Instance, path: Path) -> bool:
    """Tell whether the plan leaves any part of a value unknown."""
    mask = instance.unknown_mask
    for key in path:
        mask = mask.get(key) if mask and mask is not True else mask
    return bool(mask)
