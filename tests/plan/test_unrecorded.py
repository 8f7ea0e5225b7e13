"""What a plan alone says of blocks and references that its configuration does not record."""

import pytest

from tests.plan.test_unknowns import ARN, KEY, origin
from tests.support import UNSET, Later, by_address, judge, outcome, plan_of, resource

KEY_IS_RELEVANT = [{"resource": "aws_kms_key.k", "attribute": ["arn"]}]
REFERS_TO_KEY = {"references": list(ARN)}


def written(address, values, **expressions):
    change, block = resource(address, values)
    return change, block | {"expressions": expressions}


def rule(port, **expressions):
    return {"port": {"constant_value": port}, **expressions}


@pytest.mark.parametrize(
    ("blocks", "ports", "expected"),
    [
        ([rule(1, a=REFERS_TO_KEY)], [1], ["pending"]),
        ([rule(1, a=REFERS_TO_KEY), rule(2)], [2, 1], ["unset", "pending"]),
        ([rule(1, a=REFERS_TO_KEY), rule(1)], [1, 1], ["untraceable", "untraceable"]),
        ([rule(1, a=REFERS_TO_KEY), rule(1, a=REFERS_TO_KEY)], [1, 1], ["pending", "pending"]),
        ([rule(1), rule(1)], [1, 1], ["unset", "unset"]),
        ([rule(1, a=REFERS_TO_KEY)], [1, 2], ["pending", "untraceable"]),
        ([rule(1, a=REFERS_TO_KEY)], [1, 1], ["untraceable", "untraceable"]),
        ([rule("all", a=REFERS_TO_KEY)], [-1], ["pending"]),
    ],
)
def test_a_planned_block_has_the_expressions_of_the_written_one_that_fits(blocks, ports, expected):
    planned = [{"port": port, "a": UNSET} for port in ports]
    plan = plan_of(KEY, written("aws_thing.it", {"rule": planned}, rule=blocks))
    assert [origin(plan, f"rule[{position}].a") for position in range(len(ports))] == expected


def test_all_of_a_data_source_that_is_read_at_apply_is_pending():
    plan = plan_of(resource("data.aws_thing.it", {"a": UNSET}, actions=["read"]))
    assert outcome(judge("Given I have aws_thing data defined / Then it must contain a", plan)) == "passed"


def test_an_unknown_made_of_many_others_names_the_first_few():
    keys = [resource(f"aws_kms_key.k[{index}]", {"arn": UNSET}) for index in range(5)]
    plan = plan_of(*keys, resource("aws_thing.it", {"a": Later("aws_kms_key.k")}))
    [finding] = judge("Given I have aws_thing defined / Then its a must be x", plan).findings
    assert finding.message.endswith("aws_kms_key.k[0], aws_kms_key.k[1], aws_kms_key.k[2]")


def may_refer_to_key(holder, key=KEY):
    plan = plan_of(key, holder, relevant_attributes=KEY_IS_RELEVANT)
    forwards = f'Given I have {holder[0]["type"]} defined / Then it must not have "aws_kms_key.k" referenced'
    backwards = (
        f'Given I have aws_kms_key defined / Then it must not have "{holder[0]["address"]}" referenced'
    )
    return {outcome(judge(steps, plan)) for steps in (forwards, backwards)}


@pytest.mark.parametrize(
    ("holder", "expected"),
    [
        (written("aws_thing.it", {"rule": [{"key": UNSET}]}), "unknown"),
        (written("aws_thing.it", {"rule": [{"port": 1, "key": UNSET}]}, rule=[rule(1)]), "passed"),
        (written("aws_thing.it", {"rule": [{"port": 1}, {"key": UNSET}]}, rule=[rule(1)]), "unknown"),
        (written("aws_thing.it", {"names": ["a", UNSET]}), "passed"),
        (written("aws_thing.it", {"rule": UNSET}), "unknown"),
        (written("aws_thing.it", {"id": UNSET}), "passed"),
        (written("aws_instance.it", {"ebs_block_device": UNSET}), "unknown"),
        (written("aws_instance.it", {"subnet_id": UNSET}), "passed"),
        (written("aws_instance.it", {"ebs_block_device": []}), "passed"),
    ],
)
def test_only_what_can_be_a_dynamic_block_may_hide_a_reference(holder, expected):
    assert may_refer_to_key(holder) == {expected}


@pytest.mark.parametrize(
    ("argument", "expected"), [("key", "unknown"), ("name", "passed"), ("tags", "passed")]
)
def test_a_local_that_gives_a_resource_s_id_may_refer_to_it_unless_it_is_a_name(argument, expected):
    holder = resource("aws_thing.it", {argument: "k-1"}, refers={argument: ["local.chosen"]})
    assert may_refer_to_key(holder, resource("aws_kms_key.k", {"id": "k-1"})) == {expected}


@pytest.mark.parametrize(("value", "expected"), [(None, "passed"), ("x", "unknown")])
def test_an_unknown_made_of_a_variable_is_surely_unset_only_if_that_is_null(value, expected):
    plan = plan_of(resource("aws_thing.it", {"a": Later("var.v")}), variables={"v": {"value": value}})
    assert outcome(judge("Given I have aws_thing defined / Then it must not contain a", plan)) == expected


def test_a_resource_that_refers_to_itself_is_not_linked_to_itself():
    plan = plan_of(resource("aws_thing.it", {"id": UNSET, "a": Later("aws_thing.it.id", "aws_thing.it")}))
    assert (
        by_address('Given I have aws_thing defined / Then it must not have "aws_thing" referenced', plan)
        == {}
    )


@pytest.mark.parametrize(
    ("reference", "expected"), [("var.nothing", "failed"), ("local.password", "unknown")]
)
def test_a_write_only_argument_is_set_only_if_its_expression_is(reference, expected):
    thing = resource("aws_thing.it", {"value_wo": None}, refers={"value_wo": [reference]})
    plan = plan_of(thing, variables={"nothing": {"value": None}})
    assert outcome(judge("Given I have aws_thing defined / Then it must contain value_wo", plan)) == expected


@pytest.mark.parametrize(("name", "expected"), [("volume_id", "failed"), ("iops", "unknown")])
def test_in_a_dynamic_block_only_what_can_be_written_may_have_been(name, expected):
    plan = plan_of(written("aws_instance.it", {"ebs_block_device": [{name: UNSET}]}))
    steps = f"Given I have aws_instance defined / Then it must contain ebs_block_device.{name}"
    assert outcome(judge(steps, plan)) == expected


def test_an_unlisted_data_source_is_judged_although_another_module_lists_its_namesake():
    listed = resource("data.aws_thing.it", {"a": "good"}, actions=["read"])
    plan = plan_of(listed, resource("module.m.aws_other.it"))
    _, unlisted = written("data.aws_thing.it", {}, a={"constant_value": "bad"})
    plan["configuration"]["root_module"]["module_calls"] = {"m": {"module": {"resources": [unlisted]}}}
    assert by_address("Given I have aws_thing data defined / Then its a must be good", plan) == {
        "module.m.data.aws_thing.it": "failed",
    }


def test_an_unlisted_data_source_is_judged_in_each_instance_of_its_module():
    plan = plan_of(
        *(resource(f"module.m[{n}].aws_other.it", module_address=f"module.m[{n}]") for n in (0, 1))
    )
    _, unlisted = written("data.aws_thing.it", {}, a={"constant_value": "bad"})
    plan["configuration"]["root_module"]["module_calls"] = {"m": {"module": {"resources": [unlisted]}}}
    assert by_address("Given I have aws_thing data defined / Then its a must be good", plan) == {
        "module.m[0].data.aws_thing.it": "failed",
        "module.m[1].data.aws_thing.it": "failed",
    }
