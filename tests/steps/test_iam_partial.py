"""Policies and firewall rules that are decided by their known parts. Templates can show such values."""

import random

import pytest
from tfbdd.steps.iam_policy import denials

from tests.steps.test_iam import NO_PASS_ROLE, NOT_PUBLIC, allow, deny, document, on
from tests.support import judge, outcome
from tfbdd.providers.issuers import shared_issuers

OTHERS = {
    "Bucket": {"Type": "AWS::S3::Bucket"},
    "Other": {"Type": "AWS::S3::Bucket"},
    "Logs": {"Type": "AWS::S3::Bucket", "Properties": {"BucketName": "logs"}},
    "Role": {"Type": "AWS::IAM::Role"},
    "Key": {"Type": "AWS::KMS::Key"},
    "Address": {"Type": "AWS::EC2::EIP"},
    "GitHub": {
        "Type": "AWS::IAM::OIDCProvider",
        "Properties": {"Url": "https://token.actions.githubusercontent.com"},
    },
    "Own": {"Type": "AWS::IAM::OIDCProvider", "Properties": {"Url": "https://login.example.com"}},
}


def sub(text):
    return {"Fn::Sub": text}


def maybe(value, otherwise=None):
    return {"Fn::If": ["Maybe", value, otherwise or {"Ref": "AWS::NoValue"}]}


def verdict(step, type_, properties):
    template = {
        "Parameters": {"Free": {"Type": "String"}},
        "Conditions": {"Maybe": {"Fn::Equals": [{"Ref": "Free"}, "yes"]}},
        "Resources": OTHERS | {"It": {"Type": type_, "Properties": properties}},
    }
    return outcome(judge(f"Given I have {type_} defined / {step}", template))


def of_policy(step, *statements):
    return verdict(step, "AWS::SQS::QueuePolicy", {"PolicyDocument": document(*statements)})


OBJECTS = sub("${Bucket.Arn}/*")


@pytest.mark.parametrize(
    ("asked", "statements", "expected"),
    [
        ("*", [allow(Resource=OBJECTS)], "passed"),
        ("*", [allow(Resource=sub("${Key.Arn}:*"))], "passed"),
        ("*", [allow(Resource=sub("arn:aws:s3:::${Free}"))], "unknown"),
        ("*", [allow(Resource=sub("arn:aws:s3:::${Free}/*"))], "passed"),
        ("*", [allow(Resource=sub("arn:${AWS::Partition}:*:*:*:*"))], "failed"),
        ("*", [allow(Resource=[OBJECTS, "*"])], "failed"),
        ("*", [allow(Resource=sub("${Free}"))], "unknown"),
        ("arn:aws:s3:::logs/*", [allow(Resource=sub("${Logs.Arn}/*"))], "failed"),
        ("arn:aws-cn:s3:::logs/*", [allow(Resource=sub("${Logs.Arn}/*"))], "failed"),
        ("arn:aws:s3:::audit/*", [allow(Resource=sub("${Logs.Arn}/*"))], "passed"),
        ("arn:aws:s3:::audit/*", [allow(Resource=OBJECTS)], "unknown"),
    ],
)
def test_a_pending_arn_is_no_wildcard(asked, statements, expected):
    assert (
        of_policy(f'Then it must not allow action "s3:GetObject" on resource "{asked}"', *statements)
        == expected
    )


@pytest.mark.parametrize(
    ("denied", "expected"),
    [
        (OBJECTS, "passed"),
        (sub("${Bucket.Arn}*"), "passed"),
        ("arn:aws:s3:::*", "passed"),
        (sub("${Other.Arn}/*"), "unknown"),
        ("arn:aws:s3:::?/*", "unknown"),
        ("arn:aws:sqs:eu-west-1:111122223333:queue", "failed"),
    ],
)
def test_a_deny_covers_an_allow_on_the_same_pending_arn(denied, expected):
    statements = allow(Principal="*", Resource=OBJECTS), deny(Principal="*", Resource=denied)
    assert of_policy(NOT_PUBLIC, *statements) == expected


def only(key, value, operator="StringLike"):
    return {"Principal": "*", "Condition": {operator: {key: value}}}


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ({"Principal": {"AWS": sub("${Role.Arn}")}}, "passed"),
        ({"Principal": {"Service": sub("logs.${Free}.amazonaws.com")}}, "passed"),
        ({"Principal": {"Federated": {"Ref": "Own"}}}, "passed"),
        ({"Principal": {"Federated": {"Ref": "GitHub"}}}, "failed"),
        (only("aws:SourceArn", sub("${Key.Arn}:*")), "passed"),
        (only("aws:SourceArn", OBJECTS), "passed"),
        (only("aws:SourceArn", sub("arn:aws:sns:*:${AWS::AccountId}:${Free}")), "passed"),
        (only("aws:SourceArn", sub("arn:aws:sns:*:${Free}:alerts")), "unknown"),
        (only("token.actions.githubusercontent.com:sub", sub("repo:example/${Free}")), "passed"),
        (only("token.actions.githubusercontent.com:sub", sub("repo:${Free}/app:*")), "unknown"),
        (only("aws:SourceIp", sub("${Address}/32"), "IpAddress"), "passed"),
        (only("aws:SourceIp", sub("${Address}/1"), "IpAddress"), "unknown"),
    ],
)
def test_who_a_pending_name_can_be(statement, expected):
    assert of_policy(NOT_PUBLIC, allow(**statement)) == expected


def test_many_optional_statements_are_decided():
    harmless = [maybe(allow(f"s3:Get{number}")) for number in range(20)]
    assert of_policy(NO_PASS_ROLE, *harmless) == "passed"
    assert of_policy(NO_PASS_ROLE, *harmless, maybe(allow())) == "unknown"
    assert of_policy(NO_PASS_ROLE, *harmless, maybe(allow(), allow("iam:*"))) == "failed"


def test_many_names_that_are_one_of_several_are_decided():
    arns = [maybe(f"arn:aws:s3:::a{number}", sub("${Bucket.Arn}")) for number in range(20)]
    step = 'Then it must not allow action "*" on resource "*"'
    assert of_policy(step, allow(Resource=arns)) == "passed"
    assert of_policy(step, allow(Resource=[*arns, maybe("*")])) == "unknown"
    assert of_policy(NOT_PUBLIC, allow(**only("aws:SourceArn", arns))) == "passed"
    assert of_policy(NOT_PUBLIC, allow(Principal={"Federated": maybe("www.amazon.com", "own")})) == "unknown"
    assert of_policy(NOT_PUBLIC, allow(**only("aws:SourceVpc", maybe("vpc-1")))) == "unknown"


def ssh(source):
    return {"IpProtocol": "tcp", "FromPort": 22, "ToPort": 22, "CidrIp": source}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ([ssh(sub("${Address}/32"))], "passed"),
        ([ssh(sub("${Free}/32"))], "passed"),
        ([ssh(sub("10.0.${Free}.0/24"))], "passed"),
        ([ssh(sub("${Free}/0"))], "unknown"),
        ([ssh(sub("${Free}/1")), ssh("0.0.0.0/1")], "unknown"),
        ([ssh(sub("${Free}")), ssh("0.0.0.0/0")], "failed"),
        ([maybe(ssh(f"10.{number}.0.0/16")) for number in range(20)], "passed"),
        ([ssh(maybe(f"10.{number}.0.0/16", "8.8.8.8/32")) for number in range(20)], "passed"),
        ([maybe(ssh("0.0.0.0/0"))], "unknown"),
        ([maybe(ssh("0.0.0.0/0"), ssh("::/0"))], "failed"),
    ],
)
def test_a_partly_known_range(rules, expected):
    group = "AWS::EC2::SecurityGroup", {"SecurityGroupIngress": rules}
    assert verdict("Then it must not be open to the internet on port 22", *group) == expected


@pytest.mark.parametrize(("source", "expected"), [("0.0.0.0/0", "passed"), ("8.8.8.8", "unknown")])
def test_one_pending_host_holds_no_wider_source(source, expected):
    group = "AWS::EC2::SecurityGroup", {"SecurityGroupIngress": [ssh(sub("${Address}/32"))]}
    assert verdict(f"Then it must not have tcp protocol and port 22 for {source}", *group) == expected


@pytest.mark.parametrize("issuer", shared_issuers())
def test_a_shared_issuer_needs_a_claim_that_names_a_customer(issuer):
    principal = {"Federated": f"arn:aws:iam::111122223333:oidc-provider/{issuer}"}
    assert on(NOT_PUBLIC, allow(Principal=principal)) == "failed"
    for claim in shared_issuers()[issuer]:
        key = claim if ":" in claim else f"{issuer}:{claim}"
        for value in ("*", "organization:*", "repo:*/app:*"):
            assert (
                on(NOT_PUBLIC, allow(Principal=principal, Condition={"StringLike": {key: value}})) == "failed"
            )
        value = "project_path:acme/app:ref:main" if issuer == "gitlab.com" else "organization:acme:app"
        assert on(NOT_PUBLIC, allow(Principal=principal, Condition={"StringLike": {key: value}})) == "passed"


def test_the_index_of_denies_changes_no_verdict(monkeypatch):
    chance = random.Random(5)

    def statement(make):
        action = chance.choice(["iam:PassRole", "iam:P*", "IAM:*role", "*", "s3:*"])
        resource = chance.choice(["arn:a:1", "arn:a:?", "arn:*:1", "arn:b:*", "*", "arn:aws:*"])
        principal = chance.choice([{"Principal": "*"}, {"Principal": "1"}, {"NotPrincipal": "1"}])
        return make(action, Resource=resource, **principal)

    policies = [[statement(allow), statement(deny), statement(deny)] for _ in range(60)]

    def verdicts():
        return [on(step, *each) for each in policies for step in (NO_PASS_ROLE, NOT_PUBLIC)]

    indexed = verdicts()
    monkeypatch.setattr(denials._Index, "candidates", lambda self, name: self._all)
    assert indexed == verdicts()
    assert {"passed", "failed"} == set(indexed)


def test_each_allow_meets_only_the_denies_that_can_cover_it(monkeypatch):
    met = []
    terms = denials._terms
    monkeypatch.setattr(denials, "_terms", lambda *arguments: met.append(1) or terms(*arguments))
    arns = [f"arn:aws:iam::*:role/team-{number}/*" for number in range(200)]
    statements = [make("iam:PassRole", Resource=arn) for arn in arns for make in (allow, deny)]
    assert on(NO_PASS_ROLE, *statements) == "passed"
    assert len(met) == len(arns)
