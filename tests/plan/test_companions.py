import json

import pytest

from tests.support import PENDING, UNSET, Later, by_address, judge, outcome, plan_of, resource

VERSIONED = """Given I have aws_s3_bucket defined
Then it must contain versioning / And it must contain enabled / And its value must be true"""
OPEN = "Given I have aws_security_group defined / Then its ingress.cidr_blocks must not be 0.0.0.0/0"


def bucket(name="b", **values):
    return resource(f"aws_s3_bucket.{name}", {"bucket": name, "id": UNSET, "versioning": UNSET} | values)


def existing(address, values):
    """A resource whose values are all copies that the provider computed."""
    change, block = resource(address, values, actions=["no-op"])
    return change, block | {"expressions": {}}


def status(owner, word):
    return {"bucket": owner, "versioning_configuration": [{"status": word}]}


def versioning(owner, word="Enabled", name="v", **more):
    return resource(f"aws_s3_bucket_versioning.{name}", status(owner, word), **more)


@pytest.mark.parametrize(
    "owner", ["b", Later("aws_s3_bucket.b.id", "aws_s3_bucket.b")], ids=["value", "reference"]
)
@pytest.mark.parametrize(
    ("type_", "values", "step"),
    [
        ("versioning", {"versioning_configuration": [{"status": "Enabled"}]}, "versioning is enabled"),
        (
            "server_side_encryption_configuration",
            {"rule": [{"a": 1}]},
            "it must contain server_side_encryption_configuration",
        ),
        ("server_side_encryption_configuration", {"rule": [{"a": 1}]}, "encryption at rest is enabled"),
        ("logging", {"target_bucket": "other"}, "its logging.target_bucket must be other"),
        ("acl", {"acl": "private"}, "its acl must be private"),
        ("policy", {"policy": json.dumps({"Id": "x"})}, "its policy.Id must be x"),
        ("lifecycle_configuration", {"rule": [{"status": "Enabled"}]}, "lifecycle_rule is enabled"),
        ("public_access_block", {"block_public_acls": True}, "block_public_acls must be enabled"),
    ],
)
def test_a_companion_answers_for_its_owner_alone(owner, type_, values, step):
    plan = plan_of(
        bucket(), bucket("other"), resource(f"aws_s3_bucket_{type_}.c", {"bucket": owner, **values})
    )
    for given in ("aws_s3_bucket defined", "any resource defined / When its type is aws_s3_bucket"):
        assert by_address(f"Given I have {given} / Then {step}", plan) == {"aws_s3_bucket.other": "failed"}


@pytest.mark.parametrize(
    ("word", "expected"), [("Enabled", "passed"), ("Suspended", "failed"), (PENDING, "unknown")]
)
def test_versioning_reads_as_on_the_old_bucket(word, expected):
    assert outcome(judge(VERSIONED, plan_of(bucket(), versioning("b", word)))) == expected


def test_no_other_argument_makes_an_owner():
    values = {"bucket": "b", "target_bucket": Later("aws_s3_bucket.logs.id", "aws_s3_bucket.logs")}
    plan = plan_of(bucket(), bucket("logs"), resource("aws_s3_bucket_logging.l", values))
    for key in ("logging", "aws_s3_bucket_logging"):
        found = by_address(f"Given I have aws_s3_bucket defined / Then it must have {key}", plan)
        assert found == {"aws_s3_bucket.logs": "failed"}


def test_a_known_name_beats_the_reference():
    plan = plan_of(bucket(), versioning("b-logs", refers={"bucket": ["aws_s3_bucket.b.bucket"]}))
    assert outcome(judge(VERSIONED, plan)) == "failed"


@pytest.mark.parametrize("references", [["local.bucket"], ["aws_s3_bucket.b", "var.which"]])
def test_an_owner_that_cannot_be_told_leaves_the_check_undecided(references):
    plan = plan_of(bucket("b[0]"), bucket("b[1]"), versioning(Later(*references)))
    assert by_address(VERSIONED, plan) == {"aws_s3_bucket.b[0]": "unknown", "aws_s3_bucket.b[1]": "unknown"}


@pytest.mark.parametrize("words", [("Enabled", "Suspended"), ("Suspended", "Enabled")])
def test_companions_that_contradict_each_other_do_not_pass(words):
    plan = plan_of(bucket(), *(versioning("b", word, word) for word in words))
    assert outcome(judge(VERSIONED, plan)) == "unknown"


@pytest.mark.parametrize(
    ("copy", "companion", "expected"),
    [
        (True, versioning("b", "Suspended", actions=["update"], before=status("b", "Enabled")), "failed"),
        (False, versioning("b"), "passed"),
        (True, versioning("b", actions=["delete"]), "failed"),
        (True, versioning("b", actions=["forget"]), "passed"),
        (True, versioning("other", actions=["delete", "create"], before=status("b", "Enabled")), "failed"),
        (True, versioning("other", actions=["delete"]), "passed"),
    ],
)
def test_the_owners_stale_copy(copy, companion, expected):
    owner = existing("aws_s3_bucket.b", {"bucket": "b", "id": "b", "versioning": [{"enabled": copy}]})
    assert outcome(judge(VERSIONED, plan_of(owner, companion))) == expected


def rule(*ranges, **more):
    return {"protocol": "tcp", "from_port": 22, "to_port": 22, "cidr_blocks": list(ranges)} | more


def separate(*ranges):
    return rule(*ranges, type="ingress", security_group_id="sg-1")


@pytest.mark.parametrize(
    ("copy", "values", "more", "expected"),
    [
        (["10.0.0.0/8"], separate("0.0.0.0/0"), {}, "failed"),
        (["10.0.0.0/8"], separate(PENDING), {}, "unknown"),
        (["10.0.0.0/8"], separate("0.0.0.0/0") | {"type": "egress"}, {}, "passed"),
        (["10.0.0.0/8"], separate("0.0.0.0/0") | {"security_group_id": "sg-2"}, {}, "passed"),
        (["0.0.0.0/0"], separate("0.0.0.0/0"), {"actions": ["delete"]}, "passed"),
        (
            ["0.0.0.0/0"],
            separate("10.0.0.0/8"),
            {"actions": ["update"], "before": separate("0.0.0.0/0")},
            "passed",
        ),
        (["0.0.0.0/0", "10.0.0.0/8"], separate("10.0.0.0/8"), {"actions": ["delete"]}, "failed"),
        (["0.0.0.0/0"], separate("0.0.0.0/0") | {"to_port": 23}, {"actions": ["delete"]}, "failed"),
    ],
)
def test_separate_rules_join_their_group(copy, values, more, expected):
    group = existing("aws_security_group.g", {"id": "sg-1", "ingress": [rule(*copy)]})
    assert (
        outcome(judge(OPEN, plan_of(group, resource("aws_security_group_rule.r", values, **more))))
        == expected
    )


def test_network_rules_of_a_storage_account():
    accounts = [
        resource(f"azurerm_storage_account.{name}", {"id": UNSET, "network_rules": UNSET}) for name in "ab"
    ]
    values = {"storage_account_id": Later("azurerm_storage_account.a.id"), "default_action": "Deny"}
    plan = plan_of(*accounts, resource("azurerm_storage_account_network_rules.r", values))
    steps = (
        "Given I have azurerm_storage_account defined / Then its network_rules.default_action must be Deny"
    )
    assert by_address(steps, plan) == {"azurerm_storage_account.b": "failed"}


@pytest.mark.parametrize(("port", "expected"), [(22, "unknown"), (443, "passed")])
def test_a_rule_whose_group_cannot_be_told_matters_only_on_its_ports(port, expected):
    groups = [resource(f"aws_security_group.{name}", {"id": UNSET, "ingress": UNSET}) for name in "ab"]
    values = separate("0.0.0.0/0") | {
        "security_group_id": Later("local.group"),
        "from_port": port,
        "to_port": port,
    }
    steps = """Given I have aws_security_group defined
    Then it must not have tcp protocol and port 22 for 0.0.0.0/0"""
    assert outcome(judge(steps, plan_of(*groups, resource("aws_security_group_rule.r", values)))) == expected


def test_an_azure_rule_goes_by_name_and_resource_group():
    groups = [
        resource(
            f"azurerm_network_security_group.{each}",
            {"name": "web", "resource_group_name": each, "security_rule": UNSET},
        )
        for each in "ab"
    ]
    values = {"network_security_group_name": "web", "resource_group_name": "B", "access": "Allow"}
    steps = """Given I have azurerm_network_security_group defined
    Then its security_rule.access must not be Allow"""
    plan = plan_of(*groups, resource("azurerm_network_security_rule.r", values))
    assert by_address(steps, plan) == {"azurerm_network_security_group.b": "failed"}


@pytest.mark.parametrize(("egress", "expected"), [(False, "failed"), (True, "passed")])
def test_a_network_acl_rule_joins_its_own_direction(egress, expected):
    values = {"network_acl_id": Later("aws_network_acl.a.id"), "egress": egress, "rule_action": "allow"}
    plan = plan_of(
        resource("aws_network_acl.a", {"id": UNSET, "ingress": UNSET}),
        resource("aws_network_acl_rule.r", values),
    )
    assert (
        outcome(
            judge("Given I have aws_network_acl defined / Then its ingress.action must not be allow", plan)
        )
        == expected
    )


def test_an_owner_that_could_be_another_pending_value_is_not_sure():
    other = resource("data.aws_s3_bucket.other", {"id": UNSET}, actions=["read"])
    either = Later("var.own", "aws_s3_bucket.b.id", "data.aws_s3_bucket.other.id")
    plan = plan_of(bucket(), other, versioning(either), variables={"own": {"value": False}})
    assert outcome(judge(VERSIONED, plan)) == "unknown"


def test_a_pending_name_that_both_are_given_does_not_fail():
    assert outcome(judge(VERSIONED, plan_of(bucket(bucket=PENDING), versioning(PENDING)))) != "failed"


@pytest.mark.parametrize(
    ("own", "before", "companion", "expected"),
    [
        ("public-read", None, "create", "passed"),
        ("public-read", "public-read", "no-op", "passed"),
        ("public-read", "private", "no-op", "failed"),
        ("public-read", "public-read", "create", "passed"),
    ],
)
def test_of_an_owner_and_its_companion_the_last_to_be_applied_counts(own, before, companion, expected):
    earlier = {"actions": ["update"], "before": {"bucket": "b", "acl": before}} if before else {}
    plan = plan_of(
        resource("aws_s3_bucket.b", {"bucket": "b", "acl": own}, **earlier),
        resource("aws_s3_bucket_acl.c", {"bucket": "b", "acl": "private"}, actions=[companion]),
    )
    assert (
        outcome(judge("Given I have aws_s3_bucket defined / Then its acl must be private", plan)) == expected
    )


def test_a_companion_whose_argument_turns_out_null_has_no_owner():
    log = resource("aws_flow_log.l", {"vpc_id": None}, refers={"vpc_id": ["aws_vpc.v.id", "aws_vpc.v"]})
    plan = plan_of(resource("aws_vpc.v", {"id": UNSET}), log)
    assert outcome(judge("Given I have aws_vpc defined / Then it must have aws_flow_log", plan)) == "failed"


@pytest.mark.parametrize(
    ("owner", "grant", "values"),
    [
        ("google_bigquery_dataset", "google_bigquery_dataset_access", {"iam_member": "allUsers"}),
        ("google_storage_bucket", "google_storage_bucket_access_control", {"entity": "allUsers"}),
        ("google_storage_bucket", "google_storage_bucket_acl", {"predefined_acl": "publicRead"}),
        ("google_storage_bucket", "google_storage_default_object_acl", {"role_entity": ["READER:allUsers"]}),
    ],
)
def test_a_separate_google_grant_makes_its_owner_public(owner, grant, values):
    plan = plan_of(
        resource(f"{owner}.it", {"name": "a", "dataset_id": "a"}),
        resource(f"{grant}.it", {"bucket": "a", "dataset_id": "a", **values}),
    )
    assert (
        outcome(judge(f"Given I have {owner} defined / Then it must not allow public access", plan))
        == "failed"
    )
