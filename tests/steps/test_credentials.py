import pytest

from steps.credentials import no_credential, no_key_material
from tests.support import PENDING, judge, outcome, plan_of, resource, verdict
from tfbdd.model.node import Node
from tfbdd.model.text import Hole, Text
from tfbdd.model.values import AtLeast, Value, pending
from tfbdd.query.keys import plain_key

ANY, NAME, DIGITS = Hole("any"), Hole("name"), Hole("digits")
ACCESS_KEY = "AKIAZQ70000000000000"


def text(*parts):
    return pending("random_id.later.hex", shape=Text.of(parts))


def at_least(**entries):
    return pending("random_id.later.hex", shape=AtLeast({key: Value(each) for key, each in entries.items()}))


def answer(step, value):
    found = step(Node({"env": value}), plain_key("env", False))
    return "passed" if found.passed else "failed" if found.failed else "unknown"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"TOKEN": text("arn:aws:ssm:", ANY)}, "passed"),
        ({"TOKEN": text("arn:", NAME)}, "passed"),
        ({"TOKEN": text("/app/", NAME)}, "passed"),
        ({"TOKEN": text("https://", ANY)}, "unknown"),
        ({"TOKEN": text(ANY, "-a")}, "unknown"),
        ({"TOKEN": text(NAME)}, "unknown"),
        ({"TOKEN": text("ar", ANY)}, "unknown"),
        ({"TOKEN": text("tok-", ANY)}, "failed"),
        ({"TOKEN": "abc", "B": pending()}, "failed"),
        ({"A": "abc", "B": pending()}, "passed"),
        (at_least(TOKEN="abc"), "failed"),
        (at_least(A="abc"), "unknown"),
        ({"variables": at_least(TOKEN="abc")}, "failed"),
        ([{"variables": pending()}], "unknown"),
        ([{"image": text("registry/", ANY)}], "passed"),
        ([{"name": pending(), "value": "arn:aws:ssm:a"}], "passed"),
        ([{"name": pending(), "value": "abc"}], "unknown"),
        ([{"name": "A", "value": pending()}], "passed"),
        ([{"name": "TOKEN", "value": pending()}], "unknown"),
    ],
)
def test_a_credential_in_a_partly_known_value(value, expected):
    assert answer(no_credential, value) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (text(f"id={ACCESS_KEY} host=", ANY), "failed"),
        (text("postgres://app:abc@", ANY), "failed"),
        (text("postgres://app:", NAME, "@db"), "failed"),
        (text("postgres://app:", ANY, "@db"), "failed"),
        (text("host=", ANY), "unknown"),
        (text(NAME), "passed"),
        (text("arn:aws:sqs:", NAME, ":", DIGITS, ":", NAME), "passed"),
        (text("arn:", NAME), "passed"),
        (text("arn:", ANY), "passed"),
        (text("export QUEUE=arn:", NAME, "\n"), "passed"),
        (text("arn:", NAME, ",", NAME), "passed"),
        (text("arn:", NAME, ANY), "unknown"),
        (text("port=", DIGITS), "passed"),
        (at_least(A=ACCESS_KEY), "failed"),
        (at_least(A="abc"), "unknown"),
    ],
)
def test_key_material_in_a_partly_known_value(value, expected):
    assert answer(no_key_material, {"A": value}) == expected


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"ENCRYPTION_KEY": "abc"}, "failed"),
        ({"AUTHORIZATION": "Bearer abc"}, "failed"),
        ({"ENCRYPTION_KEY": "alias/app"}, "passed"),
        ({"AUTHORIZATION": "NONE"}, "passed"),
        ({"AUTHORIZATION": PENDING}, "unknown"),
    ],
)
def test_the_names_are_those_that_are_masked(variables, expected):
    assert verdict("Then its variables must not hold a credential", {"variables": variables}) == expected


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({"Name": "web", "Value": "high", "password": "hunter2hunter2"}, "failed"),
        ({"Name": "password", "Value": "hunter2hunter2", "Team": "shop"}, "failed"),
        ({"Name": "web", "Value": "high", "Team": "shop"}, "passed"),
    ],
)
def test_a_map_with_a_name_and_a_value_is_judged_by_its_other_entries_too(tags, expected):
    assert verdict("Then its tags must not hold a credential", {"tags": tags}) == expected


@pytest.mark.parametrize(
    "carrier",
    [
        "rediss://:~@cache:6380",
        "postgres://app:a$~@db/app",
        "cache:6380,password=~,ssl=True",
        "cache:6380,ssl=True,password=~",
        "jdbc:postgresql://db/app?user=app&password=~",
        "host=db user=app password=~",
        "app:~@tcp(db:3306)/app",
        "-Xmx1g -Ddb.password=~",
        "Password=~;Server=db",
        "Server=db;Password='~';",
        "Server=db; Password = ~",
        "endpoint=https://a.example.com/;accesskey=~",
        "https://store.example.com/c?sv=1&sig=~",
    ],
)
def test_a_password_in_a_connection_string_is_key_material_but_a_placeholder_is_not(carrier):
    assert answer(no_key_material, carrier.replace("~", "hunter2hunter2")) == "failed"
    assert answer(no_key_material, carrier.replace("a$~", "~").replace("~", "${DB_PASSWORD}")) == "passed"


@pytest.mark.parametrize(
    "code",
    [
        "connect(host=h, password=pw)",
        "password=$(fetch)",
        "https://a:8080/b@c",
        "import os; password = os.environ['PW']",
        "[client]\n;password = \nhost=x",
        'psql "host=db user=app password=\\"$PW\\""',
        "postgres://app:\\$pw@db",
        "-Djavax.net.ssl.trustStorePassword=changeit",
        "host=a," * 30_000,
    ],
    ids=lambda code: code[:30],
)
def test_code_that_passes_a_password_on_holds_none(code):
    assert answer(no_key_material, code) == "passed"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"DB_PASSWORD": 83749201734}, "failed"),
        ({"MAX_TOKENS": 4096}, "passed"),
        ({"TOKENIZER": "cl100k", "TOKEN_AUDIENCE": "api://shop"}, "passed"),
        ({"TOKEN_REFRESH_MS": 300000}, "passed"),
        ({"TOKENIZATION_KEY": "abc"}, "failed"),
        ({"API_KEY_PROJECT": "abc"}, "failed"),
        ([{"HeaderName": "a", "HeaderValue": "b", "Password": "abc"}], "failed"),
    ],
)
def test_digits_can_be_a_password_and_some_names_only_sound_like_one(value, expected):
    assert answer(no_credential, value) == expected


@pytest.mark.parametrize(("name", "expected"), [("db-password", "failed"), ("db-host", "passed")])
def test_a_value_goes_by_the_name_beside_it(name, expected):
    assert verdict('Then its "value" must not hold a credential', {"key": name, "value": "abc"}) == expected


@pytest.mark.parametrize(
    ("variable", "name", "expected"),
    [("DB_SECRET", "db", "passed"), ("DB_SECRET", "other", "failed"), ("DB_PASSWORD", "db", "failed")],
)
def test_the_name_of_a_secret_in_the_plan_is_no_credential(variable, name, expected):
    plan = plan_of(
        resource("aws_secretsmanager_secret.s", {"name": "db"}),
        resource("aws_thing.it", {"env": {variable: name}}),
    )
    steps = "Given I have aws_thing defined / Then its env must not hold a credential"
    assert outcome(judge(steps, plan)) == expected


@pytest.mark.parametrize(("name", "expected"), [("db_password", "failed"), ("db_host", "passed")])
def test_each_field_that_can_hold_the_value_goes_by_the_name(name, expected):
    parameter = {"name": name, "value": None, "insecure_value": "abc"}
    assert verdict("Then its insecure_value must not hold a credential", parameter) == expected
