"""Checking values."""

from functools import lru_cache

from tfbdd.stepapi import (
    PASSED,
    Comparison,
    Group,
    Key,
    Node,
    Outcome,
    Regex,
    Text,
    TfbddError,
    Truth,
    all_of,
    at_top_level,
    decided_by,
    fail,
    is_document,
    json_text,
    negation,
    occurrences,
    plain_key,
    then,
    undecided,
)

from .actions import removals_checked
from .judging import check, failure, holds_for_metadata, keeps, length, metadata, some_leaf

_REGEX_SIGNS = frozenset(".^$*+?{}[]\\|()")


@then(
    "(its value|all of its values) must {comparison:Must}",
    "I expect the result {comparison:Is}",
    compares="value",
)
def its_value(item: Node, comparison: Comparison, case_sensitive: bool) -> Outcome:
    """Check the current value. In a list or map every leaf must pass; with `must not`, none may.

    Example (fails):
        Given I have aws_db_instance defined
        Then it must contain backup_retention_period
        And its value must be at least 7
    """
    outcome = check(item, comparison)
    text = comparison.literal
    if text is None or text == "*" or not comparison.negated or comparison.scope != "some leaf":
        return outcome
    return _stricter(outcome, _not_within(item, comparison, text, case_sensitive))


@then("any of its values must {comparison:Must}", per_resource=True, compares="value")
def any_value(item: Node, comparison: Comparison) -> Outcome:
    """Require at least one leaf in each resource to pass.

    Example (passes):
        Given I have aws_ebs_volume defined
        Then it must contain tags
        And any of its values must match the "^shop-" regex
    """
    return some_leaf(item, comparison)


@then("its singular value must {comparison:Must}", compares="value")
def singular_value(item: Node, comparison: Comparison, case_sensitive: bool) -> Outcome:
    """Check as `its value` does, and fail a list or map with more than one entry.

    Example (passes):
        Given I have aws_db_instance defined
        Then it must contain engine
        And its singular value must match the "^postgres$" regex
    """
    if sum(not each.is_optional for each in item.children()) > 1:
        return fail(item, "be a single value")
    return its_value(item, comparison, case_sensitive)


@then(
    "its {key:Key} must {comparison:Must}",
    "its {key:Key} (property|key) must {comparison:Must}",
    lookup="deep",
    or_metadata=True,
    compares="key",
    sees=removals_checked,
)
def its_key(item: Node, key: Key, comparison: Comparison, case_sensitive: bool) -> Outcome:
    """Check a key, a dotted path or a JSONPath, without drilling down. Every occurrence must pass.

    A key that is absent or unset fails `must`. An absent one passes `must not`, except `must not be null`
    and `must not be empty`; an unset one is judged by its default, and is undecided without one.
    `must not be V` also fails where V, read as a regex, matches the whole value.

    Example (fails):
        Given I have aws_launch_template defined
        Then its metadata_options.http_tokens must be required
    """
    found = occurrences(item, key.banned() if comparison.negated else key)
    first = found[0]
    is_top_level = first.parent is item and not first.absent
    if item.parent is None and (
        not is_top_level or (comparison.literal and key.lower in ("type", "address"))
    ):
        label = metadata(item, key)
        if label.unknown:
            return check(label, comparison)
        if holds_for_metadata(label, comparison):
            return failure(label, comparison) if comparison.negated else PASSED
    if len(found) == 1:
        return _occurrence(first, comparison, case_sensitive)
    return all_of(_occurrence(node, comparison, case_sensitive) for node in found)


def _occurrence(node: Node, comparison: Comparison, case_sensitive: bool) -> Outcome:
    outcome = check(node, comparison)
    text = comparison.literal
    if text is None or not comparison.negated or outcome.failed:
        return outcome
    if comparison.scope != "some leaf":
        return _stricter(outcome, _not_matched(node, comparison, text, case_sensitive))
    outcome = _stricter(outcome, _not_within(node, comparison, text, case_sensitive))
    return _stricter(outcome, keeps(node, comparison)) if node.has_entries and not node.is_list else outcome


def _stricter(outcome: Outcome, other: Outcome) -> Outcome:
    return other if outcome.passed or (other.failed and not outcome.failed) else outcome


def _not_matched(node: Node, comparison: Comparison, text: str, case_sensitive: bool) -> Outcome:
    regex = None if _REGEX_SIGNS.isdisjoint(text) else _as_regex(text, case_sensitive)
    if regex is None:
        return PASSED

    def matches(leaf: Node) -> Truth:
        partly_known = leaf.text_with_holes
        if partly_known is None or _REGEX_SIGNS & set(text) == {"."}:
            return bool(leaf.spelling) and regex.matches_whole(leaf.text())
        return False if regex.matches_partly_known(partly_known) is False else leaf

    return all_of(decided_by(negation(matches(leaf)), failure(leaf, comparison)) for leaf in node.leaves())


def _not_within(node: Node, comparison: Comparison, text: str, case_sensitive: bool) -> Outcome:
    """Search a text, or all the keys and texts of a document. In a document, `*` alone is a whole value."""
    if isinstance(node, Group):
        return all_of(_not_within(each, comparison, text, case_sensitive) for each in node.children())
    if not node.is_collection:
        return _not_in_text(node, comparison, text, case_sensitive)
    is_list_of_values = node.is_list and not any(each.is_map for each in node.elements())
    if text == "*" or is_list_of_values or not is_document(node):
        return PASSED
    outcome = all_of(_not_in_text(leaf, comparison, text, case_sensitive) for leaf in node.leaves())
    names = (str(name) for leaf in node.leaves() for name in leaf.path[len(node.path) :] if type(name) is str)
    around = Text.of([json_text(node) or "\n".join(names)])
    return _stricter(outcome, failure(node, comparison)) if around.contains(text, case_sensitive) else outcome


def _not_in_text(node: Node, comparison: Comparison, text: str, case_sensitive: bool) -> Outcome:
    whole = Text.of([node.text()]) if node.is_text else node.text_with_holes
    if whole is None:
        return PASSED
    is_within = whole.contains(text, case_sensitive)
    is_undecided = is_within is None and node.unknown
    return undecided(node) if is_undecided else failure(node, comparison) if is_within else PASSED


@lru_cache(maxsize=1024)
def _as_regex(text: str, case_sensitive: bool) -> Regex | None:
    try:
        return Regex(text, case_sensitive)
    except TfbddError:
        return None


@then("its {key:Metadata} metadata must {comparison:Must}", compares="key", sees=removals_checked)
def its_metadata(item: Node, key: Key, comparison: Comparison) -> Outcome:
    """Check the metadata, whatever attributes of the same name the resource has.

    Example (passes):
        Given I have aws_s3_bucket defined
        Then its name metadata must match the "^[a-z_]+$" regex
    """
    return check(metadata(item, key), comparison)


@then("its length must {comparison:Must}")
def its_length(item: Node, comparison: Comparison, case_sensitive: bool) -> Outcome:
    """Check the size of a text, list or map. On a whole resource, check its attribute `length`.

    Example (passes):
        Given I have aws_s3_bucket defined
        Then it must contain bucket
        And its length must be between 3 and 63
    """
    return check(length(item, at_top_level(item, plain_key("length", case_sensitive))), comparison)


@then("(it|the scenario) (fails|should fail|must fail)")
def always_fails(item: Node) -> Outcome:
    """Fail every selected item.

    Example (fails):
        Given I have aws_security_group_rule defined
        Then it fails
    """
    return fail(item, "not be in the plan" if item.parent is None else "not be there")
