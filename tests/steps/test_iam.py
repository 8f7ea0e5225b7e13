import json
import random
from fnmatch import fnmatchcase
from itertools import product

import pytest
from tfbdd.steps.iam_policy.wildcards import covers, overlaps

from tests.support import (
    FIXTURES,
    PENDING,
    UNSET,
    Later,
    addresses,
    judge,
    outcome,
    plan_of,
    resource,
    verdict,
)
from tfbdd.stepapi import TfbddError

NO_PASS_ROLE = 'Then it must not allow action "iam:PassRole"'
NOT_PUBLIC = "Then it must not allow public access"
BUCKET = "arn:aws:s3:::logs"


def allow(action="*", **more):
    statement = {"Effect": "Allow", "Action": action, "Resource": "*"} | more
    return {key: value for key, value in statement.items() if value is not None}


def deny(action="*", **more):
    return allow(action, Effect="Deny", **more)


def document(*statements):
    return {"Version": "2012-10-17", "Statement": list(statements)}


def text(*statements):
    return json.dumps(document(*statements))


def on(step, *statements):
    """Unlike Terraform's text, a template's document can be unknown in part."""
    return verdict(step, {"PolicyDocument": document(*statements)}, "AWS::S3::BucketPolicy")


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        *(([allow(each)], "failed") for each in ("iam:PassRole", "IAM:passrole", "iam:*", "*", "*:*")),
        *(([allow(each)], "failed") for each in ("iam:Pass?ole", "iam:*Role*", ["s3:GetObject", "iam:P*"])),
        *(([allow(each)], "passed") for each in ("iam:GetRole", "iam:PassRole?", "iam:Pass", "s3:*")),
        ([], "passed"),
        ([deny()], "passed"),
        ([allow(Effect=None)], "failed"),
        ([allow(Condition={"Bool": {"aws:MultiFactorAuthPresent": True}})], "failed"),
        ([allow(None, NotAction="s3:*")], "failed"),
        ([allow(None, NotAction=["s3:*", "iam:*"])], "passed"),
        ([allow(), deny("iam:*")], "passed"),
        ([allow(), deny("s3:*")], "failed"),
        ([allow(), deny(None, NotAction="s3:*")], "passed"),
        ([allow(), deny(None, NotAction="iam:Pass*")], "failed"),
        ([allow(), deny(Condition={"Bool": {"aws:SecureTransport": "false"}})], "failed"),
        ([allow(), deny(Resource=BUCKET)], "failed"),
        ([allow(), deny(Resource=None, NotResource=BUCKET)], "failed"),
        ([allow(Resource=["arn:a:1", "arn:b:1"]), deny(Resource="arn:a:*")], "failed"),
        (
            [allow(Resource=["arn:a:1", "arn:b:1"]), deny(Resource="arn:a:*"), deny(Resource="arn:b:*")],
            "passed",
        ),
        ([allow(Resource="arn:a:1"), deny(Resource=None, NotResource="arn:b:*")], "passed"),
        ([allow(Principal={"AWS": ["1", "2"]}), deny(Principal={"AWS": "1"})], "failed"),
        ([allow(Principal={"AWS": ["1", "2"]}), deny(Principal="*")], "passed"),
        ([allow(PENDING)], "unknown"),
        ([allow([PENDING, "iam:*"])], "failed"),
        ([allow("s3:*", Resource=PENDING)], "passed"),
        ([allow(Resource=PENDING)], "failed"),
        ([allow(Effect=PENDING)], "unknown"),
        ([allow(None, NotAction=PENDING)], "unknown"),
        ([allow(), deny(PENDING)], "unknown"),
        ([allow(PENDING), deny()], "passed"),
        ([PENDING], "unknown"),
        ([PENDING, allow()], "failed"),
    ],
)
def test_one_action(statements, expected):
    assert on(NO_PASS_ROLE, *statements) == expected


@pytest.mark.parametrize(
    ("asked", "statements", "all_of_it", "any_of_it"),
    [
        ("*", [allow()], "failed", "failed"),
        ("*", [allow("*:*")], "failed", "failed"),
        ("*", [allow("s3:*")], "passed", "failed"),
        ("*", [allow(None, NotAction="iam:*")], "failed", "failed"),
        ("*", [allow(), deny("iam:*")], "failed", "failed"),
        ("s3:*", [allow()], "failed", "failed"),
        ("s3:*", [allow("s3:?*")], "failed", "failed"),
        ("s3:*", [allow("s3:Get*")], "passed", "failed"),
        ("s3:*", [allow("sqs:*")], "passed", "passed"),
        ("s3:*", [allow(None, NotAction="s3:*")], "passed", "passed"),
        ("s3:*", [allow("s3:GetObject"), deny("s3:Get*")], "passed", "passed"),
        ("s3:Put*", [allow("s3:*Object")], "passed", "failed"),
        ("s3:Put*", [allow("s3:Get*")], "passed", "passed"),
        ("s3:*", [allow(PENDING)], "unknown", "unknown"),
    ],
)
def test_a_wildcard_in_the_step(asked, statements, all_of_it, any_of_it):
    assert on(f'Then it must not allow action "{asked}"', *statements) == all_of_it
    assert on(f'Then it must not allow any action matching "{asked}"', *statements) == any_of_it


@pytest.mark.parametrize(
    ("asked", "statements", "all_of_it", "any_of_it"),
    [
        ("*", [allow()], "failed", "failed"),
        ("*", [allow(Resource="arn:aws:*:*:*:*")], "failed", "failed"),
        ("*", [allow(Resource=[BUCKET, f"{BUCKET}/*"])], "passed", "failed"),
        ("*", [allow(Resource=None, NotResource=BUCKET)], "failed", "failed"),
        ("*", [allow(), deny(Resource=BUCKET)], "failed", "failed"),
        ("*", [allow(Resource=None, Principal={"AWS": "1"})], "passed", "failed"),
        ("*", [allow(Resource=PENDING)], "unknown", "unknown"),
        (f"{BUCKET}/*", [allow(Resource="arn:aws:s3:::*")], "failed", "failed"),
        (f"{BUCKET}/*", [allow(Resource=f"{BUCKET}/app/*")], "passed", "failed"),
        (f"{BUCKET}/*", [allow(Resource="arn:aws:s3:::LOGS/*")], "passed", "passed"),
        (f"{BUCKET}/*", [allow(Resource=None, NotResource=f"{BUCKET}*")], "passed", "passed"),
        (f"{BUCKET}/*", [allow(), deny(Resource=f"{BUCKET}/*")], "passed", "passed"),
        (f"{BUCKET}/*", [allow(Resource=BUCKET + "/${aws:username}")], "passed", "failed"),
        (f"{BUCKET}/a", [allow(Resource=BUCKET + "/${aws:username}")], "failed", "failed"),
        (f"{BUCKET}/a", [allow(), deny(Resource=BUCKET + "/${aws:username}")], "failed", "failed"),
    ],
)
def test_on_a_resource(asked, statements, all_of_it, any_of_it):
    assert on(f'Then it must not allow action "s3:GetObject" on resource "{asked}"', *statements) == all_of_it
    step = f'Then it must not allow any action matching "s3:*" on any resource matching "{asked}"'
    assert on(step, *statements) == any_of_it


@pytest.mark.parametrize("tail", [":", ' on resource "*":'])
def test_a_table_of_actions_gives_one_finding_for_a_statement(tail):
    def findings(*statements, last="iam:PutRolePolicy"):
        plan = plan_of(resource("aws_thing.it", {"policy": document(*statements)}))
        step = f"Then it must not allow any of these actions{tail} / | iam:PassRole | / | {last} |"
        return judge(f"Given I have aws_thing defined / {step}", plan).findings

    [both] = findings(allow(["s3:*", "iam:P*"]))
    assert "allows iam:P* on *; it must not allow action iam:PassRole, iam:PutRolePolicy" in both.message
    assert [each.status for each in findings(allow("iam:Put*"))] == ["failed"]
    assert [each.status for each in findings(allow(PENDING))] == ["unknown"]
    assert not findings(allow("iam:Get*"))
    with pytest.raises(TfbddError, match="is not an action"):
        findings(last="PutRolePolicy")


def test_wildcards_agree_with_listing_what_they_match():
    words = ["".join(each) for length in range(7) for each in product("abc", repeat=length)]
    patterns = ["".join(each) for length in (1, 2, 3) for each in product("ab*?", repeat=length)]
    matched = {pattern: {word for word in words if fnmatchcase(word, pattern)} for pattern in patterns}
    for one, other in random.Random(4).sample(list(product(patterns, repeat=2)), 3000):
        assert overlaps(one, other) == bool(matched[one] & matched[other]), (one, other)
        if covers(one, other) or "?" not in one:
            assert covers(one, other) == (matched[one] >= matched[other]), (one, other)


def test_many_wildcards_do_not_backtrack():
    assert not covers("*a" * 60 + "b", "a" * 200)


@pytest.mark.parametrize(
    "step", ['action "PassRole"', 'action "s3:Get*,s3:Put*"', 'action ""', 'action "*" on resource "logs"']
)
def test_an_argument_that_could_never_match_is_an_error(step):
    with pytest.raises(TfbddError, match="is not an"):
        on(f"Then it must not allow {step}", allow())


GITHUB = "token.actions.githubusercontent.com"


@pytest.mark.parametrize(
    ("principal", "expected"),
    [
        ({"Principal": "*"}, "failed"),
        ({"Principal": {"AWS": ["arn:aws:iam::111111111111:root", "*"]}}, "failed"),
        ({"Principal": {"AWS": "arn:aws:iam::*:root"}}, "failed"),
        ({"NotPrincipal": {"AWS": "111111111111"}}, "failed"),
        ({"Principal": {"Federated": f"arn:aws:iam::111111111111:oidc-provider/{GITHUB}"}}, "failed"),
        ({"Principal": {"Federated": "cognito-identity.amazonaws.com"}}, "failed"),
        ({"Principal": {"Federated": "arn:aws:iam::111111111111:saml-provider/own"}}, "passed"),
        ({"Principal": {"AWS": "111111111111", "Service": "ec2.amazonaws.com"}}, "passed"),
        ({"Principal": "*", "Effect": "Deny"}, "passed"),
        ({}, "passed"),
        ({"Principal": {"AWS": PENDING}}, "unknown"),
        ({"Principal": {"AWS": [PENDING, "*"]}}, "failed"),
        ({"Principal": PENDING, "Condition": {"StringEquals": {"aws:PrincipalOrgID": "o-1"}}}, "passed"),
        ({"Principal": "*", "Condition": PENDING}, "unknown"),
    ],
)
def test_who_is_everyone(principal, expected):
    assert on(NOT_PUBLIC, allow(**principal)) == expected


@pytest.mark.parametrize(
    ("operator", "key", "value", "expected"),
    [
        ("StringEquals", "aws:PrincipalOrgID", "o-abc", "passed"),
        ("StringEquals", "AWS:SourceOwner", 111111111111, "passed"),
        ("StringEquals", "aws:PrincipalAccount", "${aws:ResourceAccount}", "passed"),
        ("ForAnyValue:StringLike", "aws:PrincipalOrgPaths", ["o-abc/*"], "passed"),
        ("ArnLike", "aws:PrincipalArn", "arn:aws:iam::111111111111:role/*", "passed"),
        ("ArnLike", "aws:SourceArn", "arn:aws:s3:*:*:logs", "passed"),
        ("IpAddress", "aws:SourceIp", ["8.8.8.0/24", "10.0.0.0/8"], "passed"),
        ("StringLike", f"{GITHUB}:sub", "repo:example/*", "passed"),
        ("StringLike", f"{GITHUB}:sub", "repo:example*", "failed"),
        ("StringLike", f"{GITHUB}:sub", "repo:*/app:*", "failed"),
        ("StringEquals", f"{GITHUB}:aud", "sts.amazonaws.com", "failed"),
        ("StringNotEquals", "aws:PrincipalOrgID", "o-abc", "failed"),
        ("StringEqualsIfExists", "aws:PrincipalOrgID", "o-abc", "failed"),
        ("ForAllValues:StringEquals", "aws:PrincipalOrgID", "o-abc", "failed"),
        ("Null", "aws:PrincipalOrgID", "false", "failed"),
        ("StringLike", "aws:PrincipalOrgID", ["o-abc", "o-*"], "failed"),
        ("StringEquals", "aws:PrincipalAccount", "${aws:PrincipalAccount}", "failed"),
        ("ArnLike", "aws:PrincipalArn", "arn:aws:iam::*:role/admin", "failed"),
        ("ArnLike", "aws:SourceArn", "arn:aws:s3:::logs-*", "failed"),
        ("ArnLike", "aws:SourceArn", "arn:aws:sns:*:*:alerts", "failed"),
        ("StringEquals", "aws:userid", "anonymous", "failed"),
        ("IpAddress", "aws:SourceIp", ["8.8.8.8", "0.0.0.0/0"], "failed"),
        ("IpAddress", "aws:SourceIp", ["0.0.0.0/1", "128.0.0.0/1"], "failed"),
        ("IpAddress", "aws:SourceIp", "::/0", "failed"),
        ("NotIpAddress", "aws:SourceIp", "8.8.8.8", "failed"),
        ("Bool", "aws:SecureTransport", "true", "failed"),
        ("Bool", "elasticfilesystem:AccessedViaMountTarget", True, "passed"),
        ("Bool", "elasticfilesystem:AccessedViaMountTarget", ["true", "false"], "failed"),
        ("BoolIfExists", "elasticfilesystem:AccessedViaMountTarget", "true", "failed"),
        ("StringEquals", "sts:RoleSessionName", "anyone-can-choose", "failed"),
        ("StringEquals", "aws:Referer", "https://example.com", "failed"),
        ("Bool", "aws:SecureTransport", PENDING, "failed"),
        ("StringLike", "aws:SourceVpc", PENDING, "unknown"),
        ("StringLike", "aws:SourceVpc", [PENDING, "vpc-*"], "failed"),
    ],
)
def test_which_conditions_restrict(operator, key, value, expected):
    assert on(NOT_PUBLIC, allow(Principal="*", Condition={operator: {key: value}})) == expected


@pytest.mark.parametrize(
    ("denial", "expected"),
    [
        (deny("s3:*", Principal="*"), "passed"),
        (deny(NotPrincipal={"AWS": "111111111111"}), "passed"),
        (deny("s3:Put*", Principal="*"), "failed"),
        (deny(Principal={"AWS": "111111111111"}), "failed"),
        (deny(Principal="*", Condition={"Bool": {"aws:SecureTransport": "false"}}), "failed"),
    ],
)
def test_a_deny_ends_public_access_only_if_it_covers_it(denial, expected):
    assert on(NOT_PUBLIC, allow(["s3:GetObject", "s3:PutObject"], Principal="*"), denial) == expected


HOLDERS = {
    "aws_iam_policy": lambda doc: {"policy": doc},
    "aws_iam_role": lambda doc: {
        "assume_role_policy": text(),
        "inline_policy": [{"name": "a", "policy": doc}],
    },
    "aws_opensearch_domain": lambda doc: {"access_policies": doc},
    "AWS::IAM::Role": lambda doc: {"AssumeRolePolicyDocument": doc},
    "AWS::IAM::User": lambda doc: {"Policies": [{"PolicyName": "a", "PolicyDocument": doc}]},
    "AWS::KMS::Key": lambda doc: {"KeyPolicy": doc},
}


@pytest.mark.parametrize("type_", HOLDERS)
@pytest.mark.parametrize(
    ("doc", "expected"),
    [
        (text(allow(Principal="*")), "failed"),
        (json.dumps({"Statement": allow(Principal="*")}), "failed"),
        (text(allow("s3:GetObject")), "passed"),
        ('{"Version": "2012-10-17"}', "passed"),
        (text(allow("s3:GetObject"))[:-1], "failed"),
        ('{"rules": []}', "failed"),
        (text("allow"), "failed"),
        (text({"Effect": "Allow", "Resource": "*"}), "failed"),
        (text(allow({"Ref": "Action"})), "failed"),
    ],
)
def test_where_documents_are(type_, doc, expected):
    values = HOLDERS[type_](doc)
    assert (verdict(NO_PASS_ROLE, values, type_), verdict(NOT_PUBLIC, values, type_)) == (expected, expected)


@pytest.mark.parametrize(
    ("type_", "actions", "public"),
    [
        ("aws_iam_policy", "unknown", "passed"),
        ("aws_iam_role", "unknown", "passed"),
        ("AWS::IAM::User", "unknown", "passed"),
        ("AWS::IAM::Role", "passed", "unknown"),
        ("AWS::KMS::Key", "unknown", "unknown"),
        ("aws_opensearch_domain", "unknown", "unknown"),
    ],
)
def test_a_step_waits_only_on_a_kind_of_document_that_can_fail_it(type_, actions, public):
    values = HOLDERS[type_](PENDING)
    assert (verdict(NO_PASS_ROLE, values, type_), verdict(NOT_PUBLIC, values, type_)) == (actions, public)


@pytest.mark.parametrize("step", ['action "sts:TagSession"', 'any action matching "*"'])
def test_a_step_about_sts_waits_on_a_trust_policy(step):
    assert (
        verdict(f"Then it must not allow {step}", {"assume_role_policy": PENDING}, "aws_iam_role")
        == "unknown"
    )


@pytest.mark.parametrize(
    ("type_", "values", "expected"),
    [
        ("aws_s3_bucket", {"policy": UNSET, "tags": {"Statement": "none"}}, "passed"),
        ("AWS::KMS::Key", {}, "passed"),
        ("aws_sqs_queue_policy", {"policy": UNSET}, "unknown"),
        ("aws_instance", {"ami": "ami-1"}, "failed"),
        ("aws_lb_listener", {"ssl_policy": "default"}, "failed"),
        ("azurerm_key_vault", {"access_policy": []}, "failed"),
        ("google_compute_network", {"name": "main"}, "failed"),
    ],
)
def test_having_no_policy_passes_only_where_one_would_show(type_, values, expected):
    assert (verdict(NO_PASS_ROLE, values, type_), verdict(NOT_PUBLIC, values, type_)) == (expected, expected)


@pytest.mark.parametrize("key", ["policy", "Statement"])
@pytest.mark.parametrize(("action", "expected"), [("*", "failed"), ("s3:*", "passed")])
def test_a_drilled_document_or_statement(key, action, expected):
    values = {"policy": text(allow("sqs:*"), allow(action))}
    assert verdict(f"When it contains {key} / {NO_PASS_ROLE}", values) == expected


def test_a_deny_speaks_only_for_its_own_document():
    values = {"assume_role_policy": text(deny()), "inline_policy": [{"policy": text(allow())}]}
    assert verdict(NO_PASS_ROLE, values, "aws_iam_role") == "failed"


PUBLIC = text(allow(Principal="*"))
ADMINISTRATOR = "arn:aws:iam::aws:policy/AdministratorAccess"
GRANT = {"grant": [{"grantee": [{"uri": "http://acs.amazonaws.com/groups/global/AllUsers"}]}]}


@pytest.mark.parametrize(
    ("step", "owner", "other", "argument", "values"),
    [
        (NOT_PUBLIC, "aws_s3_bucket", "aws_s3_bucket_policy", "bucket", {"policy": PUBLIC}),
        (NOT_PUBLIC, "aws_s3_bucket", "aws_s3_bucket_acl", "bucket", {"acl": "public-read"}),
        (NOT_PUBLIC, "aws_s3_bucket", "aws_s3_bucket_acl", "bucket", {"access_control_policy": [GRANT]}),
        (NOT_PUBLIC, "aws_ecr_repository", "aws_ecr_repository_policy", "repository", {"policy": PUBLIC}),
        (NO_PASS_ROLE, "aws_iam_role", "aws_iam_role_policy", "role", {"policy": PUBLIC}),
        (NO_PASS_ROLE, "aws_iam_user", "aws_iam_user_policy", "user", {"policy": PUBLIC}),
        (
            NO_PASS_ROLE,
            "aws_iam_role",
            "aws_iam_role_policy_attachment",
            "role",
            {"policy_arn": ADMINISTRATOR},
        ),
    ],
)
def test_a_separate_policy_answers_for_its_owner(step, owner, other, argument, values):
    plan = plan_of(
        resource(f"{owner}.with", {"id": UNSET}),
        resource(f"{owner}.without", {"id": UNSET}),
        resource(
            f"{other}.it",
            values | {argument: Later(f"{owner}.with.id", f"{owner}.with")},
            refers={"description": [f"{owner}.without.id", f"{owner}.without"]},
        ),
    )
    result = judge(f"Given I have {owner} defined / {step}", plan)
    assert [(each.status, each.address) for each in result.findings] == [("failed", f"{owner}.with")]


def block(**more):
    return {"effect": None, "actions": ["iam:*"], "not_actions": None, "resources": [PENDING]} | more


EVERYONE = [{"type": "AWS", "identifiers": ["*"]}]
IN_ORGANIZATION = [{"test": "StringEquals", "variable": "aws:PrincipalOrgID", "values": ["o-1"]}]


@pytest.mark.parametrize(
    ("step", "values", "expected"),
    [
        (NO_PASS_ROLE, {"statement": [block()]}, "failed"),
        (NO_PASS_ROLE, {"statement": [block(effect="Deny")]}, "passed"),
        (NO_PASS_ROLE, {"statement": [block(actions=None, not_actions=["iam:*"])]}, "passed"),
        (NO_PASS_ROLE, {"statement": [], "source_policy_documents": [text(allow())]}, "failed"),
        (NO_PASS_ROLE, {"statement": [], "override_policy_documents": [PENDING]}, "unknown"),
        (NO_PASS_ROLE, {"statement": [], "json": text(allow())}, "failed"),
        (NOT_PUBLIC, {"statement": [block(principals=EVERYONE)]}, "failed"),
        (NOT_PUBLIC, {"statement": [block(principals=EVERYONE, condition=IN_ORGANIZATION)]}, "passed"),
    ],
)
def test_policy_document_data_source(step, values, expected):
    data = resource("data.aws_iam_policy_document.it", {"json": UNSET} | values, actions=["read"])
    assert (
        outcome(judge(f"Given I have aws_iam_policy_document data defined / {step}", plan_of(data)))
        == expected
    )


INVOKE = {"action": "lambda:InvokeFunction", "principal": "*", "source_arn": None}
BINDINGS = json.dumps({"bindings": [{"role": "roles/viewer", "members": ["allUsers"]}]})


@pytest.mark.parametrize(
    ("type_", "values", "expected"),
    [
        ("aws_lambda_permission", INVOKE, "failed"),
        ("aws_lambda_permission", INVOKE | {"principal": "s3.amazonaws.com"}, "passed"),
        ("aws_lambda_permission", INVOKE | {"principal_org_id": "o-1"}, "passed"),
        ("aws_lambda_permission", INVOKE | {"source_arn": "arn:aws:sns:*:*:*"}, "failed"),
        ("aws_lambda_permission", INVOKE | {"source_arn": PENDING}, "unknown"),
        ("AWS::Lambda::Permission", {"Action": "lambda:*", "Principal": "*"}, "failed"),
        ("AWS::Lambda::Permission", {"Action": "lambda:*", "Principal": "*", "SourceAccount": 1}, "passed"),
        ("AWS::S3::Bucket", {"AccessControl": "PublicRead"}, "failed"),
        ("aws_s3_bucket", {"acl": "private"}, "passed"),
        ("google_storage_bucket_iam_member", {"member": "allUsers"}, "failed"),
        ("google_storage_bucket_iam_member", {"member": "user:allUsers@example.com"}, "passed"),
        ("google_storage_bucket_iam_member", {"member": PENDING}, "unknown"),
        ("google_project_iam_binding", {"members": [PENDING, "allAuthenticatedUsers"]}, "failed"),
        ("google_project_iam_policy", {"policy_data": BINDINGS}, "failed"),
        ("google_project_iam_policy", {"policy_data": "{}"}, "passed"),
        ("google_project_iam_policy", {"policy_data": BINDINGS[:-1]}, "failed"),
        ("google_storage_bucket_acl", {"role_entity": ["READER:allUsers"]}, "failed"),
        ("google_bigquery_dataset", {"access": [{"special_group": "allAuthenticatedUsers"}]}, "failed"),
    ],
)
def test_public_access_outside_documents(type_, values, expected):
    assert verdict(NOT_PUBLIC, values, type_) == expected


@pytest.mark.parametrize(("member", "expected"), [("allUsers", "failed"), ("group:a@example.com", "passed")])
def test_drilled_members(member, expected):
    steps = f"When it contains members / {NOT_PUBLIC}"
    assert verdict(steps, {"members": [member]}, "google_project_iam_binding") == expected


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([allow("s3:*"), allow(["sqs:*", "iam:PassRole"], Resource="arn:a", Sid="New")], "accepted"),
        ([allow("iam:PassRole", Resource=["arn:a", "arn:b"])], "failed"),
    ],
)
def test_only_new_tells_a_wider_grant_from_the_same_one(after, expected):
    before = {"policy": text(allow("iam:PassRole", Resource="arn:a"))}
    policy = resource("aws_iam_policy.it", {"policy": text(*after)}, actions=["update"], before=before)
    steps = f"Given I have aws_iam_policy defined / {NO_PASS_ROLE}"
    assert outcome(judge(steps, plan_of(policy), only_new=True)) == expected


def test_a_secret_document_is_not_shown():
    policy = resource(
        "aws_iam_policy.it", {"policy": text(allow(Resource="zq7"))}, sensitive={"policy": True}
    )
    [finding] = judge(f"Given I have aws_iam_policy defined / {NO_PASS_ROLE}", plan_of(policy)).findings
    assert "zq7" not in finding.message


def test_real_plans():
    steps = 'Given I have aws_iam_policy defined / Then it must not allow action "*"'
    assert [each.message for each in judge(steps, FIXTURES / "aws-app.json").findings] == [
        "policy.Statement[1] allows * on *; it must not allow action *",
        "policy.Statement allows * on *; it must not allow action *",
    ]
    unknowns = judge(steps, FIXTURES / "unknowns.json")
    assert addresses(unknowns, "unknown") == {"aws_iam_policy.string_unknown"}
    assert "aws_iam_policy.from_deferred_data" in addresses(unknowns)
    steps = f"Given I have google_storage_bucket_iam_member defined / {NOT_PUBLIC}"
    assert addresses(judge(steps, FIXTURES / "gcp-app.json")) == {"google_storage_bucket_iam_member.public"}


TEMPLATE = """
Resources:
  Open: {Type: AWS::S3::Bucket}
  Shut: {Type: AWS::S3::Bucket}
  Policy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref Open
      PolicyDocument:
        Statement:
          - {Effect: Allow, Principal: "*", Action: "s3:GetObject", Resource: !GetAtt Shut.Arn}
"""


def test_a_template_policy_answers_for_the_bucket_that_it_is_on(tmp_path):
    template = tmp_path / "template.yaml"
    template.write_text(TEMPLATE, encoding="utf-8")
    assert addresses(judge(f"Given I have AWS::S3::Bucket defined / {NOT_PUBLIC}", template)) == {"Open"}


@pytest.mark.parametrize(
    ("granted", "expected"),
    [
        ("arn:aws:iam::*:*", "failed"),
        ("arn:*:iam::*", "failed"),
        ("arn:aws:s3:::*", "passed"),
        ("arn:aws:iam::*:role/app-*", "passed"),
    ],
)
def test_all_the_resources_of_its_service_are_every_resource_to_an_action(granted, expected):
    values = {"policy": text(allow("iam:*", Resource=granted))}
    assert verdict(f'{NO_PASS_ROLE} on resource "*"', values, "aws_iam_policy") == expected
