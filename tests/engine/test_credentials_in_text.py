"""Secrets that nothing marks: they are told by a name inside a text, or by their look."""

import base64
import gzip
import json

import pytest

from tests.plan.cloudformation.templates import one
from tests.support import feature, plan_of, resource, run
from tfbdd.api import render
from tfbdd.authoring.showing import show
from tfbdd.plan.load import load_plan
from tfbdd.report.formats import FORMATS

SECRET = "zq7-long-secret"
ACCESS_KEY = "AKIAZQ70000000000000"
PRIVATE_KEY = "-----BEGIN RSA PRIVATE KEY-----\nzq7body0000000000000000000\n-----END RSA PRIVATE KEY-----"


def packed(text, pack=bytes):
    return base64.b64encode(pack(text.encode())).decode()


def every_output(steps, plan):
    report = run(feature(steps), plan, debug=True)
    assert report.scenarios[0].findings
    assert report.scenarios[0].trace
    loaded = load_plan(plan if isinstance(plan, bytes) else json.dumps(plan).encode(), "plan")
    lines = [line for each in loaded.selectable() for line in show(loaded, each.address)]
    return "\n".join([*(render(report, name) for name in FORMATS), *lines])


def of_terraform(values):
    plan = plan_of(resource("aws_thing.it", values))
    return every_output("Given I have aws_thing defined / Then its value must be nothing", plan)


def of_template(values):
    steps = "Given I have AWS::Test::Thing defined / Then its value must be nothing"
    return every_output(steps, one(json.dumps(values)))


CARRIERS = [
    "https://api.example.com/v1?api_key=~",
    "https://api.example.com/v1?a=1&access_token=~&b=2",
    "https://store.example.com/blob?sv=1&sig=~",
    "git::ssh://git.example.com/a.git?ref=v1&sshkey=~",
    "https://bucket.example.com/a?X-Amz-Signature=~",
    "postgres://app:~@db/app",
    "./join.ps1 -User ops -Password ~",
    "postgres://app:a/~@db/app",
    "postgres://app:a@b/~@db/app",
    "redis://:~@cache",
    "https://~@git.example.com/a.git",
    "API_TOKEN=~",
    "A=1\nexport DB_PASSWORD='a ~'\nB=2",
    'client_secret = "~"',
    "PASSWORD=a&~",
    "Server=db;Password=~;Port=1",
    "Server=db;Password=a;~",
    "java -Dspring.datasource.password=~ -jar a.jar",
    "login --password ~ --user a",
    "auth:\n  password: ~\n",
    "auth:\n  privateKey: |\n    a\n    ~\n",
    "env:\n- name: DB_PASSWORD\n  value: ~\n",
    "password:~",
    "curl -H 'Authorization: Basic ~' example.com",
    "curl -H X-Api-Key:~ example.com",
    """curl -d '{"password":"~"}' example.com""",
    'curl -d "{\\"password\\":\\"~\\"}" example.com',
    "<server><password>~</password></server>",
    "Bearer 0000~0000",
]


@pytest.mark.parametrize("reader", [of_terraform, of_template])
@pytest.mark.parametrize("carrier", CARRIERS)
def test_a_credential_inside_text_is_masked(reader, carrier):
    output = reader({"A": carrier.replace("~", "zq7"), "B": carrier.replace("~", SECRET)})
    assert "zq7" not in output
    assert "(sensitive)" in output


@pytest.mark.parametrize("reader", [of_terraform, of_template])
@pytest.mark.parametrize(
    "values",
    [
        {"A": ACCESS_KEY},
        {"A": f"{ACCESS_KEY}:zq7"},
        {"A": PRIVATE_KEY},
        {"A": PRIVATE_KEY, "B": PRIVATE_KEY.splitlines()[1]},
        {"A": {ACCESS_KEY: 1}},
        {"A": {"https://app:zq7@db": 1}},
        {"A": json.dumps({"b": [ACCESS_KEY]})},
        {"A": "ghp_" + "zq7" * 12},
        {"A": ["run", "--api-key", "zq7"]},
        {"ENCRYPTION_KEY": "zq7"},
        {"Headers": {"Authorization": "zq7"}},
    ],
    ids=str,
)
def test_key_material_and_further_names_are_masked(reader, values):
    assert "zq7" not in reader(values).lower()


@pytest.mark.parametrize(
    "text",
    [packed(PRIVATE_KEY), packed(f"id={ACCESS_KEY}", gzip.compress), packed("export TOKEN=zq7")],
    ids=["key", "gzip", "script"],
)
def test_a_credential_in_base64_is_masked(text):
    assert text[:16] not in of_terraform({"script": text})


def test_a_password_of_digits_is_masked():
    assert "73917391739" not in of_template({"MasterUserPassword": 73917391739})


@pytest.mark.parametrize(
    "carrier",
    ["?api_key=~&a=1", "postgres://app:~@db", "TOKEN=~ ./run", "Authorization: Bearer ~", "a?b=1&sig=~"],
)
def test_a_copy_of_a_credential_inside_text_is_masked(carrier):
    holder = resource("aws_other.it", {"a": carrier.replace("~", SECRET)})
    plan = plan_of(holder, resource("aws_thing.it", {"copy": SECRET}))
    assert "zq7" not in every_output("Given I have aws_thing defined / Then its copy must be x", plan)


@pytest.mark.parametrize("key", ["postgres://app:zq7@db", "https://a.example.com?token=zq7", ACCESS_KEY])
def test_a_credential_in_an_instances_key_is_masked(key):
    plan = plan_of(resource(f'aws_thing.it["{key}"]', {"a": 1}))
    assert "zq7" not in every_output("Given I have aws_thing defined / Then its a must be 2", plan).lower()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a", "arn:aws:secretsmanager:eu-west-1:111122223333:secret:db-AbCdEf"),
        ("a", "secretsmanager:GetSecretValue"),
        ("a", "token.actions.githubusercontent.com:sub"),
        ("a", "registry.example.com/vault-token:1.2"),
        ("a", "docker://registry:5000/app@sha256:abc"),
        ("a", "ssh://git@example.com/a.git"),
        ("a", "export TOKEN=$TOKEN"),
        ("a", "SECRET_ARN=mine http_tokens=required"),
        ("a", "bypass=all"),
        ("authorization", "NONE"),
        ("authorization", "COGNITO_USER_POOLS"),
        ("encryption_key", "arn:aws:kms:eu-west-1:111122223333:key/abc"),
        ("encryption_key", "alias/aws/s3"),
    ],
)
def test_what_only_resembles_a_credential_is_shown(name, text):
    assert f'{name} = "{text}"' in of_terraform({name: text})


def test_the_rest_of_a_url_is_shown():
    output = of_terraform({"a": "https://app:zq7@example.com/v1?api_key=zq7&page=2"})
    assert 'a = "https://(sensitive)@example.com/v1?api_key=(sensitive)&page=2"' in output


@pytest.mark.parametrize(
    "values",
    [
        {"name": "/app/db_password", "insecure_value": SECRET},
        {"http_header": [{"http_header_name": "X-Api-Key", "values": [SECRET]}]},
        {"a": "sk_live_" + "zq7" * 8},
    ],
)
def test_other_forms_of_a_named_value_are_masked(values):
    assert "zq7" not in of_terraform(values)
