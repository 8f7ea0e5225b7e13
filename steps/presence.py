"""Whether a key is there, and drilling into it."""

from collections.abc import Sequence

from tfbdd.stepapi import (
    PASSED,
    Key,
    Node,
    Outcome,
    Problem,
    Scattered,
    all_of,
    any_of,
    drill,
    fail,
    find,
    is_pairs,
    occurrences,
    one_or_group,
    then,
    undecided,
    when,
)


def _is_written(node: Node) -> bool:
    """Blocks in a list and refreshed resources hold `""` for what was left out."""
    if not node.blank:
        return True
    block = node.parent
    if not (node.is_text or node.is_map) or block is None or type(block.key) is int:
        return False
    return block.parent is not None or node.resource is None or node.resource.wrote_empty(str(node.key))


def _all_may_be_null(nodes: Sequence[Node]) -> bool:
    return all(each.may_be_null for each in nodes)


def _is_tags(node: Node) -> bool:
    return node.key in ("tags", "Tags") and node.parent is not None and node.parent.parent is None


@drill("then", "(it|they) must (contain|have) {key:Words}", lookup="deep", presence=True)
def must_contain(item: Node, key: Key, null_expected: bool = False) -> Node | Outcome:
    """Require a key and drill into it. A second such step therefore looks inside the first key.

    The key is looked for at the top level, then further down, then on linked resources. In a list of
    blocks every block needs it. Null, `[]` and an unset attribute count as not there.

    Example (fails):
        Given I have aws_ebs_volume defined
        Then it must contain encrypted
        And its value must be true
    """
    found = find(item, key)
    first = found[0]
    if len(found) == 1 and type(first) is Node and not first.blank and not first.unknown:
        return first
    items: list[Node] = []
    problems = []
    for answer in found:
        places = answer.members if isinstance(answer, Scattered) else (answer,)
        there = [each for each in places if _is_written(each) or (null_expected and each.is_null)]
        if not there:
            problems.append(Problem(places[0], "be set"))
            continue
        problems += (Problem(each, "be set") for each in places if each.absent)
        if _all_may_be_null(there):
            problems += undecided(there[0]).problems
        items += (each for each in places if not (each.absent or (each.is_list and each.blank)))
    return Outcome(problems, items)


@then("(it|they) must not (contain|have) {key:Words}", lookup="deep", presence=False)
def must_not_contain(item: Node, key: Key) -> Outcome:
    """Forbid a key. On a list of scalars, forbid an element, and on one scalar, that value.

    Example (passes):
        Given I have aws_s3_bucket defined
        Then it must not contain website
    """
    found = [item] if key.spells(item.spelling) else occurrences(item, key.banned())
    there = [each for each in found if _is_written(each)]
    there += [hidden for each in found if (hidden := each.hidden_value()) is not None]
    return all_of(
        undecided(each)
        if each.may_be_null
        else Outcome((Problem(each, "not be set", "is set" * each.unknown),))
        for each in there
    )


@then("(it|they) must (contain|have) all of {keys:Keys}", lookup="deep", presence=True)
def must_contain_all(item: Node, keys: list[Key]) -> Outcome:
    """Require several keys, without drilling down.

    Example (fails):
        Given I have aws_cloudwatch_log_group defined
        Then it must contain all of tags.Owner,tags.Environment
    """
    return all_of(_presence(item, key) for key in keys)


@then("(it|they) must (contain|have) (any|one) of {keys:Keys}", lookup="deep", presence=True)
def must_contain_any(item: Node, keys: list[Key]) -> Outcome:
    """Require at least one of several keys, in each block, without drilling down.

    Example (fails):
        Given I have aws_sqs_queue defined
        Then it must contain any of kms_master_key_id,sqs_managed_sse_enabled
    """
    wanted = f"contain any of {', '.join(key.text for key in keys)}"
    elements = item.elements()
    has_blocks = any(each.is_map for each in elements) and not is_pairs(item)
    return all_of(
        any_of((_presence(block, key) for key in keys), fail(block, wanted, "has none of them"))
        for block in (elements if has_blocks else [item])
    )


@then("(it|they) must not (contain|have) (any|one) of {keys:Keys}", lookup="deep", presence=False)
def must_contain_none(item: Node, keys: list[Key]) -> Outcome:
    """Forbid several keys.

    Example (fails):
        Given I have aws provider configured
        Then it must not contain any of access_key,secret_key
    """
    return all_of(must_not_contain(item, key) for key in keys)


def _presence(item: Node, key: Key) -> Outcome:
    answer = must_contain(item, key)
    return PASSED if isinstance(answer, Node) else Outcome(answer.problems)


def _having(found: list[Node]) -> Outcome:
    """Null stays selected, and so does an untagged resource, so that the next step can fail it."""
    found = [each if (hidden := each.hidden_value()) is None else hidden for each in found]
    kept = [each for each in found if each.is_null or not each.blank or (_is_tags(each) and not each.missing)]
    if not kept:
        return Outcome((Problem(found[0], "be set"),), ())
    return Outcome(undecided(kept[0]).problems if _all_may_be_null(kept) else (), kept)


@drill("when", "(it has|they have) {key:Words}", lookup="deep", presence=True, stays=True)
def has(item: Node, key: Key) -> Outcome:
    """Keep the items that have a key. Null counts, so that the next step can fail it; empty values do not.

    Example (fails):
        Given I have aws_security_group defined
        When it has ingress
        Then it must not have tcp protocol and port 22 for 0.0.0.0/0
    """
    outcome = _having(occurrences(item, key))
    resource = item.resource
    if outcome.items and item.parent is None and resource is not None and resource.mode == "provider":
        name = str(outcome.items[0].path[0])
        return Outcome(outcome.problems, (item.only(name),))
    return Outcome(outcome.problems) if outcome.problems else PASSED


@drill("when", "it (contains|contain) {key:Words}", "they contain {key:Words}", lookup="deep", presence=True)
def contains(item: Node, key: Key) -> Outcome:
    """Filter as `it has` does, then drill into the key. Several occurrences become one list.

    Example (fails):
        Given I have aws_iam_policy defined
        When it contains Statement
        And its Effect is Allow
        Then its Action must not be "*"
    """
    found = occurrences(item, key)
    outcome = _having(found)
    if not outcome.items:
        return outcome
    # Beside a block that has the key, one that leaves it unset stays too, for the next step to fail.
    unset = [each for each in found if each.unset]
    return Outcome(outcome.problems, (one_or_group([*outcome.items, *unset], item, key.text),))


@when(
    "it (does not|doesnt|doesn't) (have|contain) {key:Words}",
    "they (do not|dont|don't) (have|contain) {key:Words}",
    lookup="deep",
    presence=False,
)
def lacks(item: Node, key: Key) -> Outcome:
    """Keep the items in which a key is missing, null or empty.

    Example (fails):
        Given I have aws_sqs_queue defined
        When it does not have kms_master_key_id
        Then it fails
    """
    there = [each for each in occurrences(item, key) if not each.blank]
    return all_of(undecided(each) if each.may_be_null else fail(each, "not be set") for each in there)
