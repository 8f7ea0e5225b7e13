"""One value against another."""

import json

import pytest

from tests.model.test_possibilities import at_least
from tests.plans import verdict_for
from tests.support import (
    PENDING,
    UNSET,
    UNTRACEABLE,
    Later,
    by_address,
    judge,
    outcome,
    plan_of,
    refusal,
    resource,
    verdict,
)
from tfbdd.model.values import Rest, Value, untraceable

CASES = [
    ("be equal to", "is equal to", "Prod", "prod", "dev"),
    ("be equal to", "is equal to", 443, "443", "80"),
    ("be equal to", "is equal to", {"k": ["v", 1]}, {"k": ["v", 1]}, {"k": ["v"]}),
    ("be among", "is among", "b", ["a", "b"], ["a", "c"]),
    ("begin with", "begins with", "prod-logs", "prod", "logs"),
    ("finish with", "finishes with", "logs-prod", "prod", "logs"),
    ("mention", "mentions", "a-prod-b", "prod", "dev"),
    ("be greater than", "is greater than", 3, 2.5, 3),
    ("be less than", "is less than", 3, "4", 3),
    ("be at least", "is at least", 3, 3, 4),
    ("be at most", "is at most", 3, 3, "many"),
    ("be within", "is within", "10.0.1.0/24", ["192.168.0.0/16", "10.0.0.0/16"], "10.1.0.0/16"),
]


@pytest.mark.parametrize(("must", "is_", "value", "fitting", "unfitting"), CASES)
def test_each_comparison_in_each_form(must, is_, value, fitting, unfitting):
    forms = {
        f"Then its a must {must} its b": ("passed", "failed"),
        f"Then its a must not {must} its b": ("failed", "passed"),
        f"Then it must contain a / And its value must {must} its b": ("passed", "failed"),
        f"When its a {is_} its b / Then it fails": ("failed", "not-applicable"),
    }
    for steps, expected in forms.items():
        assert tuple(verdict(steps, {"a": value, "b": other}) for other in (fitting, unfitting)) == expected
        for unknown in (PENDING, UNTRACEABLE):
            assert verdict(steps, {"a": value, "b": unknown}) == "unknown"
            assert verdict(steps, {"a": unknown, "b": fitting}) == "unknown"


@pytest.mark.parametrize(
    ("size", "expected"), [(1, "failed"), (2, "passed"), (5, "failed"), (PENDING, "unknown")]
)
def test_between(size, expected):
    assert (
        verdict("Then its a must be between its low and its high", {"a": size, "low": 2, "high": 4})
        == expected
    )


def test_versions_and_letter_case():
    assert (
        verdict(
            "Then its version must be at least its min_version", {"version": "1.28", "min_version": "1.9"}
        )
        == "passed"
    )
    assert (
        verdict("Then its a must begin with its b", {"a": "Ab", "b": "a"}, tags="@case-sensitive") == "failed"
    )


@pytest.mark.parametrize("other", [{}, {"b": None}, {"b": ""}, {"b": []}])
def test_nothing_to_compare_with(other):
    assert verdict("Then its a must begin with its b", {"a": "x"} | other) == "failed"
    assert verdict("Then its a must not begin with its b", {"a": "x"} | other) == "passed"


def test_unset_values():
    assert verdict("Then its a must be equal to its b", {"a": UNSET, "b": "x"}) == "failed"
    assert verdict("Then its a must not be equal to its b", {"a": UNSET, "b": "x"}) == "unknown"
    assert verdict("Then its a must be equal to its b", {"a": "x", "b": UNSET}) == "unknown"
    assert verdict("Then its a must not be equal to its b", {"a": "x", "b": UNSET}) == "unknown"


@pytest.mark.parametrize(
    "steps",
    [
        "Then its rule.low must be equal to its rule.high",
        "Then its low must be equal to its high",
        "Then it must contain rule / And its low must be equal to its high",
        "Then it must contain rule / And it must contain low / And its value must be equal to its high",
    ],
)
def test_blocks_are_compared_one_by_one(steps):
    assert verdict(steps, {"rule": [{"low": 1, "high": 1}, {"low": 2, "high": 2}]}) == "passed"
    assert verdict(steps, {"rule": [{"low": 1, "high": 2}, {"low": 2, "high": 1}]}) == "failed"


def test_a_value_is_not_compared_with_itself():
    assert verdict("Then its tags.Team must be equal to its team", {"tags": {"Team": "a"}}) == "failed"
    assert verdict("Then its tags.Name must be equal to its name", {"tags": {"Name": "a"}}) == "failed"
    assert verdict("Then its tags.Name must be equal to its name", {"tags": {"Name": "it"}}) == "passed"


def queues():
    def queue(name, key):
        arn = Later(f"aws_kms_key.{key}.arn", f"aws_kms_key.{key}")
        return resource(f"aws_sqs_queue.{name}", {"region": "eu-west-1", "kms_master_key_id": arn})

    regions = {"near": "eu-west-1", "far": "us-east-1", "later": UNTRACEABLE}
    keys = (resource(f"aws_kms_key.{name}", {"region": each, "arn": UNSET}) for name, each in regions.items())
    return plan_of(*keys, *(queue(name, name) for name in regions))


@pytest.mark.parametrize(
    "check",
    [
        "its region must be equal to its aws_kms_key.region",
        "its aws_kms_key.region must be equal to its region",
    ],
)
def test_against_a_linked_resource(check):
    found = by_address(f"Given I have aws_sqs_queue defined / Then {check}", queues())
    assert found == {"aws_sqs_queue.far": "failed", "aws_sqs_queue.later": "unknown"}


def test_without_the_source_one_reference_may_fail_a_check_but_not_pass_it():
    values = {"a": PENDING, "b": PENDING}
    assert verdict("Then its a must not be equal to its b", values) == "failed"
    assert verdict("Then its a must be equal to its b", values) == "unknown"


KEY, OTHER_KEY = {"Fn::GetAtt": ["Key", "Arn"]}, {"Fn::GetAtt": ["Other", "Arn"]}


@pytest.mark.parametrize(
    ("a", "words", "b", "expected"),
    [
        (KEY, "be equal to", KEY, "passed"),
        (KEY, "be equal to", OTHER_KEY, "unknown"),
        ({"Fn::Sub": "${Env}-logs"}, "begin with", {"Ref": "Env"}, "passed"),
        ({"Fn::Sub": "logs-${Env}-x"}, "mention", {"Ref": "Env"}, "passed"),
        ({"Fn::Sub": "${Env}-logs"}, "finish with", {"Ref": "Env"}, "unknown"),
        ({"Fn::Sub": "prod-${Env}"}, "begin with", "prod", "passed"),
        ({"Fn::Sub": "dev-${Env}"}, "begin with", "prod", "failed"),
        ({"Fn::Sub": "dev-${Env}"}, "be equal to", {"Fn::Sub": "prod-${Env}"}, "failed"),
        ("dev-1", "begin with", {"Fn::Sub": "prod-${Env}"}, "failed"),
        ("prod-1", "begin with", {"Fn::Sub": "prod-${Env}"}, "unknown"),
        ("prod-1", "begin with", {"Fn::If": ["Short", "p", "prod"]}, "passed"),
        ("prod-1", "begin with", {"Fn::If": ["Short", "d", "prod"]}, "unknown"),
    ],
)
def test_partly_known_values(tmp_path, a, words, b, expected):
    template = {
        "Parameters": {"Env": {"Type": "String"}},
        "Conditions": {"Short": {"Fn::Equals": [{"Ref": "Env"}, "p"]}},
        "Resources": {
            "Key": {"Type": "AWS::KMS::Key"},
            "Other": {"Type": "AWS::KMS::Key"},
            "It": {"Type": "Custom::Thing", "Properties": {"A": a, "B": b}},
        },
    }
    (path := tmp_path / "template.json").write_text(json.dumps(template))
    assert (
        outcome(judge(f"Given I have Custom::Thing defined / Then its A must {words} its B", path))
        == expected
    )


def message(check, values, **more):
    plan = plan_of(resource("aws_thing.it", values, **more))
    [finding] = judge(f"Given I have aws_thing defined / Then {check}", plan).findings
    return finding.message


def test_a_message_shows_both_values():
    said = message("its a must begin with its tags.Env", {"a": "x", "tags": {"Env": "prod"}})
    assert said == 'a is "x"; it must begin with its tags.Env, which is "prod"'


@pytest.mark.parametrize("secret", ["pin", "a-rather-long-one"])
@pytest.mark.parametrize("check", ["its a must not mention its b", "its b must not be equal to its a"])
def test_a_secret_hides_both_sides(secret, check):
    said = message(check, {"a": secret, "b": secret}, sensitive={"b": True})
    assert secret not in said
    assert said.count("(sensitive)") == 2


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("be", "be equal to"),
        ("not be the same as", "be equal to"),
        ("start with", "begin with"),
        ("end with", "finish with"),
        ("not contain", "mention"),
        ("be one of", "be among"),
    ],
)
def test_wordings_that_would_compare_with_the_text_are_refused(words, meant):
    assert f'"{meant} its b"' in refusal(verdict, f"Then its a must {words} its b", {"a": "x", "b": "x"})


def test_quotes_still_mean_the_text():
    assert verdict('Then its a must start with "its b"', {"a": "its bucket", "b": "x"}) == "passed"


@pytest.mark.parametrize(
    ("steps", "meant"),
    [
        ("Then its name must not be equal to its kms_master_key", "kms_master_key_id"),
        ("When its region is equal to its aws_kms_key.regoin / Then it fails", "region"),
        (
            "Then it must contain region / And its value must not be equal to its kms_master_key",
            "kms_master_key_id",
        ),
    ],
)
def test_a_slip_in_the_other_key_is_refused(steps, meant):
    assert f"The nearest is {meant}" in refusal(
        judge, f"Given I have aws_sqs_queue defined / {steps}", queues()
    )


def test_one_value_against_a_list_is_compared_with_its_elements():
    assert verdict("Then its a must not be equal to its b", {"a": "x", "b": ["y", "x"]}) == "failed"
    assert verdict("Then its a must be equal to its b", {"a": "x", "b": ["y", "x"]}) == "failed"
    assert verdict("Then its a must be equal to its b", {"a": "x", "b": ["x"]}) == "passed"


def test_a_document_mentions_what_one_of_its_leaves_does():
    policy = json.dumps({"Effect": "Allow", "Resource": "arn:aws:s3:::logs/*"})
    assert verdict("Then its policy must mention its b", {"policy": policy, "b": "logs"}) == "passed"
    assert verdict("Then its policy must mention its b", {"policy": policy, "b": "data"}) == "failed"


def test_a_count_has_no_other_value():
    steps = "When I count them / Then its value must not be at most its b"
    assert "belongs to no resource" in refusal(verdict, steps, {"b": 5})


def test_a_list_of_unknown_length_may_equal_a_longer_one(tmp_path):
    x, y = Value("x"), Value("y")
    value = Value({"a": at_least([y, Value(untraceable(shape=Rest(x)))]), "b": Value([y, x, x])})
    assert verdict_for(tmp_path, "Then its a must not be equal to its b", value) == "unknown"


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ({"secretname": 1}, "failed"),
        ([{"k": {"my-SecretName": {}}}], "failed"),
        ({"other": 1}, "passed"),
    ],
)
def test_a_ban_on_mentioning_covers_the_keys_of_a_document(document, expected):
    values = {"a": json.dumps(document), "b": "secretname"}
    assert verdict("Then its a must not mention its b", values) == expected


@pytest.mark.parametrize(("second", "expected"), [("10.0.0.1", "failed"), ("10.1.0.1", "passed")])
def test_an_address_must_be_within_the_range_of_its_own_block(second, expected):
    blocks = [{"ip": "10.0.0.1", "range": "10.0.0.0/16"}, {"ip": second, "range": "10.1.0.0/16"}]
    assert verdict("Then its net.ip must be within its net.range", {"net": blocks}) == expected


def test_among_looks_in_every_block():
    values = {"rule": [{"a": "x", "b": "y"}, {"a": "z", "b": "x"}]}
    assert verdict("Then its rule.a must not be among its rule.b", values) == "failed"


def test_a_ban_on_mentioning_covers_the_keys_of_a_document_inside_another():
    values = {"a": json.dumps({"inner": [json.dumps({"secretname": 1})]}), "b": "secretname"}
    assert verdict("Then its a must not mention its b", values) == "failed"
