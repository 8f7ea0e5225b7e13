"""`replace`, also in a text or a JSON document that has holes."""

import re

from msgspec.structs import replace

from tfbdd.model.partial import document, options_of, text_of
from tfbdd.model.text import Hole, Text
from tfbdd.model.values import AtLeast, Document, OneOf, Value
from tfbdd.plan.terraform.hcl.contents import fields_of, items_of
from tfbdd.plan.terraform.hcl.functions.defining import function, if_known, if_strings_are_set
from tfbdd.plan.terraform.hcl.functions.regexes import replace_matches
from tfbdd.plan.terraform.hcl.limits import check_length
from tfbdd.plan.terraform.hcl.texts import concatenated, text_value
from tfbdd.plan.terraform.hcl.types import MAPPINGS, SEQUENCES, STRING, kind_of
from tfbdd.plan.terraform.hcl.unknowns import (
    Risk,
    anything,
    either,
    holds_secret,
    inherit,
    is_null,
    secret_if,
    without_references,
)

_ESCAPED_IN_JSON = r'["\\<>&\x00-\x1f\u2028\u2029]'
_BREAKS_JSON_STRING = r'["\\\x00-\x1f]'
_OUTSIDE_JSON_STRINGS = frozenset("{}[],:0123456789.+-eE truefalsn")
_ENDS_JSON_ESCAPE = r"[bfnrt]|u?[0-9a-f]{1,4}|u"


class _StructureMayChangeError(Exception):
    pass


def _is_regex(pattern: str) -> bool:
    return len(pattern) > 1 and pattern[0] == pattern[-1] == "/"


def _with_holes(subject: Value, old: Value, new: Value) -> Value | None:
    if old.unknown or not old.data:
        return None
    if _is_regex(old.data):
        return None
    if type(subject.shape) is not Document:
        return _in_text(subject, old.data, new)
    if not _stays_inside_strings(old.data, text_of(new)):
        return None
    try:
        return inherit(document(_in_content(subject.shape.content, old.data, new)), subject)
    except _StructureMayChangeError:
        return None


def _in_text(subject: Value, old: str, new: Value) -> Value:
    if not subject.unknown:
        first, *others = subject.data.split(old)
        pieces = [piece for each in others for piece in (new, replace(subject, data=each))]
        return inherit(concatenated([replace(subject, data=first), *pieces], Risk()), subject)
    before = text_of(subject)
    check_length(sum(each.count(old) for each in before.known_parts) * len(str(text_of(new))))
    after = before.replaced(old, text_of(new))
    if after == before and all(hole.form != "any" and hole.source for hole in after.holes):
        return subject
    is_inserted = any(old in each for each in before.known_parts)
    made = text_value(after, subject, new if is_inserted else without_references(new))
    return replace(made, place=subject.place)


def _stays_inside_strings(old: str, new: Text) -> bool:
    """Tell whether, in JSON, the old text can lie only inside a string, and the new one cannot end it."""
    if (
        re.search(_ESCAPED_IN_JSON, old)
        or set(old) <= _OUTSIDE_JSON_STRINGS
        or re.match(_ENDS_JSON_ESCAPE, old)
    ):
        return False
    return not any(
        part.form == "any" if isinstance(part, Hole) else re.search(_BREAKS_JSON_STRING, part)
        for part in new.parts
    )


def _in_content(value: Value, old: str, new: Value) -> Value:
    kind = kind_of(value)
    if type(value.shape) is OneOf:
        return either([_in_content(each, old, new) for each in options_of(value)], value)
    if value.data is None or kind in ("number", "bool"):
        return value
    if kind == "string" and is_null(value) is False and type(value.shape) is not Document:
        return _in_text(value, old, new)
    if value.unknown and type(value.shape) is not AtLeast:
        return secret_if(holds_secret(new), replace(anything([value], value.type), place=value.place))
    contents = items_of(value) if kind in SEQUENCES else fields_of(value)
    if kind in MAPPINGS and (value.unknown or any(old in key for key in value.data)):
        raise _StructureMayChangeError
    changed = contents.changed(lambda each: _in_content(each, old, new)).value()
    return inherit(changed, without_references(value))


def _is_safe(given: list[Value]) -> bool:
    return if_known(given) or (
        if_strings_are_set(given) and type(old := given[1].data) is str and not _is_regex(old)
    )


@function("replace", STRING, STRING, STRING, returns=STRING, safe=_is_safe, partly=_with_holes)
def _replace(subject: str, old: str, new: str) -> str:
    if _is_regex(old):
        return replace_matches(old[1:-1], subject, new)
    check_length(subject.count(old) * len(new))
    return subject.replace(old, new)
