"""How the names in a statement relate to one another, and to those that a step asks about."""

import re
from collections.abc import Callable
from functools import lru_cache

from tfbdd.stepapi import Truth

from .names import Name, compared
from .wildcards import covers, is_pattern, overlaps, with_variables

_EVERY_RESOURCE = re.compile(r"arn:(?:\*|aws[a-z-]*:?\*)[:*]*")
_WHOLE_SERVICE = re.compile(r"arn:(?:\*|aws[a-z-]*):([\w-]+):[:*]*\*")

Spelling = Callable[[str], str]


@lru_cache(16384)
def action_pattern(text: str) -> str:
    """Actions ignore case, and each has a colon."""
    return "*" if re.fullmatch(r"\*+:\*+", text) else text.strip().lower()


def resource_pattern(text: str) -> str:
    return "*" if _EVERY_RESOURCE.fullmatch(text) else text


def pattern_in_service(service: str, text: str) -> str:
    """To an action, all the resources of its own service are every resource."""
    whole = _WHOLE_SERVICE.fullmatch(text)
    return "*" if whole and whole[1] == service.lower() else resource_pattern(text)


def _related(test: Callable[[str, str], bool], one: Name, other: Name, spelled: Spelling) -> Truth:
    if isinstance(one, str) and isinstance(other, str):
        return test(spelled(one), spelled(other))
    return compared(
        lambda first, second: test(spelled(first), spelled(second)),
        lambda first, second: _can_meet(spelled(first), spelled(second)),
        one,
        other,
    )


def holds_all(outer: Name, inner: Name, spelled: Spelling) -> Truth:
    """Tell whether `outer` matches all that `inner` does, whoever calls."""
    return _related(covers, outer, inner, spelled)


def shares_any(one: Name, other: Name, spelled: Spelling) -> Truth:
    """Tell whether something matches both, for some caller."""
    return _related(_can_meet, one, other, spelled)


def grants(granted: Name, asked: str, spelled: Spelling, any_part: bool) -> Truth:
    """Tell whether an Allow's entry holds all that is asked, or with `any_part` some of it."""
    return _related(_can_meet if any_part else _grants_all, granted, asked, spelled)


def _can_meet(one: str, other: str) -> bool:
    return overlaps(with_variables(one), with_variables(other, "*"))


def _grants_all(granted: str, asked: str) -> bool:
    granted = with_variables(granted)
    # No name is empty, so `s3:?*` is as wide as `s3:*`.
    return covers(re.sub(r"[*?]{2,}", _as_star, granted) if is_pattern(asked) else granted, asked)


def _as_star(run: re.Match[str]) -> str:
    return "*" if "*" in run[0] else run[0]
