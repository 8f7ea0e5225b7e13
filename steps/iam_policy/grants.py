"""Whether a statement grants the actions that a step asks about."""

from functools import partial

from tfbdd.stepapi import Truth, every, negation, some

from .denials import Denials
from .names import Name, Names
from .patterns import Spelling, action_pattern, grants, holds_all, pattern_in_service, resource_pattern
from .statement import Statement


def allows(allow: Statement, denials: Denials, action: str, resource: str | None, any_part: bool) -> Truth:
    """Tell whether a statement grants all of an action pattern, or with `any_part` some of it."""
    granted = _reaches(allow.actions, action, action_pattern, any_part)
    if granted is not False and resource is not None:
        granted = every([granted, _is_on(allow, action, resource, any_part)])
    if granted is False:
        return False
    actions: list[Name] = [action]
    if any_part and not allow.actions.negated:  # a Deny need cover only the narrower of the two
        reaching = (
            each for each in allow.actions.entries if grants(each, action, action_pattern, True) is not False
        )
        actions = [each if holds_all(action, each, action_pattern) is True else action for each in reaching]
    denied = denials.cover(allow, Names(actions), allow.resources)
    if resource is not None:
        denied = some([denied, denials.cover(allow, Names(actions), Names([resource]))])
    return every([granted, negation(allow.denies), negation(denied)])


def matching(allow: Statement, action: str, any_part: bool) -> list[Name]:
    """Return the entries of a statement's Action that grant what is asked."""
    return [each for each in allow.actions.entries if grants(each, action, action_pattern, any_part) is True]


def _is_on(allow: Statement, action: str, resource: str, any_part: bool) -> Truth:
    if allow.resources.is_empty:  # a trust policy or permission is about the one resource that has it
        return any_part or resource_pattern(resource) != "*" or allow.principals.is_empty
    is_everywhere = not allow.resources.negated and resource_pattern(resource) == "*"
    spelled = partial(pattern_in_service, action.partition(":")[0]) if is_everywhere else resource_pattern
    return _reaches(allow.resources, resource, spelled, any_part)


def _reaches(element: Names, asked: str, spelled: Spelling, any_part: bool) -> Truth:
    """Tell whether an Allow's element holds all that is asked, or with `any_part` some of it.

    Exceptions count only if they take all of it away: one excepted action does not tame the rest.
    """
    if element.negated:
        return negation(element.any(lambda excepted: holds_all(excepted, asked, spelled)))
    return element.any(lambda granted: grants(granted, asked, spelled, any_part))
