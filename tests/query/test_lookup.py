"""Where a key is found when it is not at the top of a value."""

import pytest

from tests.model.test_possibilities import ARN, LATER, at_least, either
from tests.plans import verdict_for
from tests.support import PENDING, UNSET, Later, judge, plan_of, resource, verdict
from tfbdd.model.partial import joined
from tfbdd.model.values import Value


@pytest.mark.parametrize("sizes", [(1, 2), (2, 1)])
def test_every_occurrence_further_down_is_judged(sizes):
    values = {"first": {"size": sizes[0]}, "second": {"size": sizes[1]}}
    assert verdict("Then its size must be 1", values) == "failed"


def test_a_key_of_one_block_is_asked_of_its_siblings_but_not_of_other_maps():
    assert verdict("Then its size must be 1", {"disk": [{"size": 1}, {"kind": "ssd"}]}) == "failed"
    assert verdict("Then its size must be 1", {"disk": {"size": 1}, "network": {"kind": "a"}}) == "passed"
    nested = {"disk": [{"limits": {"size": 1}}, {"kind": "ssd"}]}
    assert verdict("Then its size must be 1", nested) == "passed"


@pytest.mark.parametrize(
    ("names", "expected"),
    [(["x"], "passed"), (["y"], "failed"), (["y", PENDING], "unknown"), (["x", PENDING], "passed")],
)
def test_a_list_of_values_contains_its_elements(names, expected):
    assert verdict("Then it must contain names / And it must contain x", {"names": names}) == expected


@pytest.mark.parametrize(("key", "expected"), [("x", "failed"), ("logs-x", "unknown")])
def test_an_element_with_holes_is_only_what_its_known_parts_allow(tmp_path, key, expected):
    value = Value({"names": Value([joined([Value("logs-"), LATER])])})
    assert verdict_for(tmp_path, f"Then it must contain names / And it must contain {key}", value) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (either({"a": {"key": 1}}, {"b": 1}), "unknown"),
        (either(Value({"a": at_least({})}), {"b": 1}), "unknown"),
        (either(at_least({}), {"b": 1}), "unknown"),
        (either(Value({"a": either({"key": 1}, {"c": 1})}), {"b": 1}), "unknown"),
        (either({"a": 1}, {"b": 1}), "passed"),
        (joined([Value('{"a": '), LATER]), "unknown"),
        (joined([Value(" ["), LATER]), "unknown"),
        (ARN, "passed"),
    ],
)
def test_a_ban_waits_on_an_unknown_only_if_it_may_hold_the_key(tmp_path, value, expected):
    assert verdict_for(tmp_path, "Then it must not contain key", Value({"settings": value})) == expected


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("cost_center", "unknown"),
        ("example.com/cost_center", "unknown"),
        ("example.com:cost_center", "unknown"),
        ("access_logs.enabled", "passed"),
    ],
)
def test_an_unknown_map_may_hold_any_key_but_not_a_path_of_attributes(tmp_path, key, expected):
    value = Value({"labels": at_least({})})
    assert verdict_for(tmp_path, f'Then it must not contain "{key}"', value) == expected


def test_a_path_that_starts_further_down_is_asked_of_every_start():
    steps = "Then its limits.size must be 1"
    assert verdict(steps, {"a": {"limits": {"size": 1}}, "b": {"limits": {"size": 1}}}) == "passed"
    assert (
        verdict(
            "Then its limits.size must not be 2", {"a": {"limits": {"size": 2}}, "b": {"limits": {"n": 1}}}
        )
        == "failed"
    )


@pytest.mark.parametrize(("index", "expected"), [(0, "passed"), (1, "failed")])
def test_a_path_may_start_with_a_position(index, expected):
    steps = f"Then it must contain disk / And its [{index}].size must be 1"
    assert verdict(steps, {"disk": [{"size": 1}, {"size": 2}]}) == expected


@pytest.mark.parametrize(("key", "expected"), [("Value", "passed"), ("Owner", "passed"), ("Team", "failed")])
def test_a_list_of_pairs_has_its_keys_and_its_fields(key, expected):
    values = {"pairs": [{"Key": "Owner", "Value": "x"}]}
    assert verdict(f"Then it must contain pairs / And it must contain {key}", values) == expected


@pytest.mark.parametrize("sizes", [(1, 2), (2, 1)])
def test_a_key_of_linked_resources_is_judged_on_each_at_any_depth(sizes):
    disks = (
        resource(f"aws_disk.d{position}", {"thing": Later("aws_thing.it.id"), "limits": [{"size": size}]})
        for position, size in enumerate(sizes)
    )
    plan = plan_of(resource("aws_thing.it", {"id": UNSET}), *disks)
    [finding] = judge("Given I have aws_thing defined / Then its size must be 1", plan).findings
    assert "size is 2" in finding.message


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ({"policy": '{"Effect": "Deny"}', "other_policy": at_least({}).data}, "unknown"),
        ({"policy": '{"Effect": "Deny"}', "tags": at_least({}).data}, "passed"),
        ({"rule": {"Effect": "Deny"}, "other_policy": at_least({}).data}, "passed"),
        ({"rule": {"Effect": "Deny"}, "settings": at_least({"Team": Value("x")}).data}, "unknown"),
        ({"settings": at_least({"Effect": Value("Deny")}).data}, "passed"),
    ],
)
def test_a_key_that_one_document_has_may_be_in_an_unknown_one_too(tmp_path, others, expected):
    assert verdict_for(tmp_path, "Then its Effect must not be Allow", Value.of(others)) == expected


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("its pairs.Env must not be x", "unknown"),
        ("its pairs.Env must be y", "unknown"),
        ("its pairs.Env must not be y", "failed"),
        ("its pairs.Env must not be z", "passed"),
        ("it must contain pairs.Env", "passed"),
    ],
)
def test_a_block_with_an_unknown_name_may_give_a_key_a_second_value(step, expected):
    pairs = [{"key": "Env", "value": "y"}, {"key": PENDING, "value": "x"}]
    assert verdict(f"Then {step}", {"pairs": pairs}) == expected
