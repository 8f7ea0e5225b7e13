"""Free keys that are named like a setting."""

import fnmatch

import pytest

from tests.support import UNSET, UNTRACEABLE, judge, outcome, plan_of, resource, verdict
from tfbdd.api import load_policy
from tfbdd.model.declarations import Kind
from tfbdd.plan.resource import ReadResource
from tfbdd.plan.settled import SettledPlan
from tfbdd.policy.neighbours import with_alternatives
from tfbdd.providers.schemas import BUNDLED, bundled_versions


@pytest.mark.parametrize(
    ("type_", "key", "values"),
    [
        ("aws_instance", "metadata_options.http_tokens", {"metadata_options": [{"http_tokens": "no"}]}),
        ("aws_instance", "metadata_options.http_tokens", {"metadata_options": UNSET}),
        ("aws_instance", "metadata_options[0].http_tokens", {"metadata_options": []}),
        ("aws_instance", "http_tokens", {"metadata_options": UNSET}),
        ("aws_s3_bucket", "versioning.enabled", {"versioning": []}),
        ("aws_iam_policy", "policy.Statement.Sid", {"policy": '{"Statement": [{"Effect": "Allow"}]}'}),
    ],
)
def test_a_tag_cannot_pose_as_a_setting(type_, key, values):
    posing = {**values, "tags": {key: "true"}}
    assert verdict(f"Then its {key} must be true", posing, type_) == "failed"
    assert verdict(f"Then it must contain tags / And it must contain {key}", posing, type_) == "passed"


def test_a_variable_cannot_pose_as_a_tag():
    values = {"tags": {"a": "b"}, "environment": [{"variables": {"tags.Owner": "me"}}]}
    assert verdict("Then it must contain tags.Owner", values, "aws_lambda_function") == "failed"


@pytest.mark.parametrize("key", ["team.name", "environment.name", "cost_center", "mode"])
def test_other_tags_are_found_without_a_path(key):
    values = {"environment": [], "tracing_config": [], "tags": {key: "x"}}
    assert (
        verdict(f"Then it must contain {key} / And its value must be x", values, "aws_lambda_function")
        == "passed"
    )


@pytest.mark.parametrize("free", [{"subnet_ids": "a", "aws_kms_key": "a"}, UNTRACEABLE])
@pytest.mark.parametrize("key", ["subnet_ids", "aws_kms_key"])
def test_a_variable_cannot_pose_as_a_setting_or_a_link(key, free):
    values = {"vpc_config": [], "environment": [{"variables": free}]}
    assert verdict(f"Then it must contain {key}", values, "aws_lambda_function") == "failed"


@pytest.mark.parametrize(
    "step",
    [
        "Then it must not contain subnet_ids",
        "Then its subnet_ids must not be a",
        "Then its AWS_S3_BUCKET must not be a",
        "When it has SUBNET_IDS / Then it fails",
    ],
)
def test_a_ban_or_another_spelling_still_finds_a_free_key(step):
    values = {"vpc_config": [], "environment": [{"variables": {"SUBNET_IDS": "a", "AWS_S3_BUCKET": "a"}}]}
    assert verdict(step, values, "aws_lambda_function") == "failed"


def test_a_search_that_starts_among_free_keys_finds_them():
    values = {"vpc_config": [], "environment": [{"variables": {"SUBNET_IDS": "a"}}]}
    steps = "Then it must contain variables / And it must contain subnet_ids"
    assert verdict(steps, values, "aws_lambda_function") == "passed"


@pytest.mark.parametrize("key", ["permissions.account_ids", "aws_kms_key.description"])
def test_a_tag_cannot_pose_as_a_path_into_a_map_or_through_a_link(key):
    values = {"permissions": {"account_ids": "All"}, "tags": {key: "x"}}
    assert verdict(f"Then its {key} must be x", values, "aws_ssm_document") == "failed"


def test_a_variable_of_a_linked_resource_cannot_pose_either():
    function = resource(
        "aws_lambda_function.f",
        {"role": "r", "environment": [{"variables": {"subnet_ids": "a"}}]},
        refers={"role": ["aws_iam_role.r.arn", "aws_iam_role.r"]},
    )
    plan = plan_of(resource("aws_iam_role.r", {"arn": "r"}), function)
    assert (
        outcome(judge("Given I have aws_iam_role defined / Then it must contain subnet_ids", plan))
        == "failed"
    )


def test_a_nested_tag_of_a_template_cannot_pose():
    data = "{LaunchTemplateData: {TagSpecifications: [{Tags: [{Key: HttpTokens, Value: required}]}]}}"
    written = f"Resources:\n  It: {{Type: AWS::EC2::LaunchTemplate, Properties: {data}}}".encode()
    steps = "Given I have AWS::EC2::LaunchTemplate defined / Then its HttpTokens must be required"
    assert outcome(judge(steps, written)) == "failed"


def _deep_keys(scenario, every_type):
    """Yield each type with the keys that are searched for from the top of its resources."""
    types = []
    for action in (step.action for step in scenario.steps):
        if action.mark.kind is Kind.SELECT:
            named = (item.text for each in action.written if each.role == "type" for item in each.items)
            types = [type_ for name in named for type_ in fnmatch.filter(every_type, name)]
            continue
        searches = (each for each in with_alternatives([action]) if each.mark.lookup == "deep")
        keys = [key for each in searches for key in each.keys if not key.query and key.lower != "type"]
        yield from ((type_, key) for type_ in types for key in keys)
        types = [] if action.mark.kind is Kind.DRILL and not action.mark.stays else types


def test_no_tag_can_answer_for_a_key_of_a_bundled_rule():
    every_type = [type_ for provider in bundled_versions() for type_ in BUNDLED.type_names(provider)]
    plan, open_to_posers, checked = SettledPlan(), set(), 0
    for scenario in load_policy(["builtin", "builtin:baseline"]).scenarios:
        for type_, key in _deep_keys(scenario, every_type):
            it = ReadResource(plan, "it", type_, "it", "managed")
            first = key.segments[0].lower if key.segments else key.lower
            own = set(map(str.lower, it.schema.attributes))
            is_link = "::" in first or BUNDLED.schema_of(first.partition("(")[0])
            checked += 1
            if own & {"tags", "labels", "node_config"} and not (first in own or is_link):
                open_to_posers |= set() if it.names_setting(key.text) else {(type_, key.text)}
    assert checked > 500
    assert open_to_posers == set()
