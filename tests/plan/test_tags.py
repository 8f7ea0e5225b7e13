"""`tags` means the tags that the resource will carry."""

import pytest

from tests.support import PENDING, UNSET, UNTRACEABLE, by_address, judge, outcome, plan_of, resource, verdict

OWNED = "it must contain tags / And it must contain Owner / And its value must be team"


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"tags": {"Owner": "team"}}, "passed"),
        ({"tags": None, "tags_all": {"Owner": "team"}}, "passed"),
        ({"tags": {"Name": "x"}, "tags_all": {"Name": "x", "Owner": "team"}}, "passed"),
        ({"tags": {"Owner": "other"}, "tags_all": {"Owner": "team"}}, "failed"),
        ({"tag": [{"key": "Owner", "value": "team"}]}, "passed"),
        ({"tag": [{"key": "Name", "value": "Owner"}]}, "failed"),
        ({"tag": [{"key": PENDING, "value": "team"}]}, "unknown"),
        ({"tags": None, "tags_all": UNSET}, "failed"),
        ({"tags": {}}, "failed"),
        ({"tags": UNSET}, "failed"),
        ({"tags": PENDING, "tags_all": UNSET}, "unknown"),
        ({"tags": UNTRACEABLE}, "unknown"),
        ({"tags": {"Owner": PENDING}}, "unknown"),
        ({"tags": {"Name": PENDING}}, "failed"),
        ({"tags": {"Owner": "team", "Name": PENDING}, "tags_all": UNSET}, "passed"),
    ],
)
def test_effective_tags(values, expected):
    assert verdict(f"Then {OWNED}", values) == expected
    assert verdict(f"When it has tags / Then {OWNED}", values) == expected
    assert verdict("When it contains tags / Then its Owner must be team", values) == expected
    assert verdict("Then its tags.Owner must be team", values) == expected


def test_what_cannot_be_tagged_is_left_out():
    assert verdict(f"When it has tags / Then {OWNED}", {"name": "x"}) == "not-applicable"


@pytest.mark.parametrize(
    ("tags", "expected"), [(None, "failed"), (PENDING, "passed"), (UNTRACEABLE, "unknown")]
)
def test_an_unknown_tags_all_is_like_tags(tags, expected):
    assert verdict("Then it must contain tags_all", {"tags": tags, "tags_all": UNSET}) == expected


def test_default_tags_come_from_the_resources_own_provider():
    def under(provider):
        change, block = resource(
            f"aws_thing.{provider.replace('.', '_')}", {"tags": {"Name": PENDING}, "tags_all": UNSET}
        )
        return change, block | {"provider_config_key": provider}

    plan = plan_of(under("aws"), under("aws.bare"))
    defaults = {"default_tags": [{"tags": {"constant_value": {"Owner": "team"}}}]}
    plan["configuration"]["provider_config"] = {
        "aws": {"name": "aws", "expressions": defaults},
        "aws.bare": {"name": "aws", "alias": "bare"},
    }
    assert by_address(f"Given I have aws_thing defined / Then {OWNED}", plan) == {
        "aws_thing.aws_bare": "failed"
    }


def test_a_scaling_group_without_tag_blocks_is_still_taggable():
    plan = plan_of(resource("aws_autoscaling_group.g", {"tag": []}))
    assert (
        outcome(judge(f"Given I have resource that supports tags defined / Then {OWNED}", plan)) == "failed"
    )


@pytest.mark.parametrize(("name", "expected"), [("a", "passed"), ("b", "failed"), ("c", "unknown")])
def test_a_merged_copy_has_the_known_labels_beside_a_pending_one(name, expected):
    values = {"labels": {"a": "x", "b": "y", "c": PENDING}, "effective_labels": UNSET}
    assert verdict(f"Then its effective_labels.{name} must be x", values, "google_pubsub_topic") == expected
