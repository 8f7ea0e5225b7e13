import pytest

from tests.plan.source.stacks import LATER, GivenPlan, it, note_of, source_of, value_of
from tfbdd.plan.terraform.source import declarations
from tfbdd.plan.terraform.source.planned import BlockName

ECHO = 'variable "v" {}\noutput "o" { value = var.v }\n'
BUCKETS = 'resource "aws_s3_bucket" "b" { for_each = local.unread }\n'
TWO_BUCKETS = {"aws_s3_bucket.b": {"b": {"id": LATER, "bucket": "two"}, "a": {"id": LATER, "bucket": "one"}}}


def call(*arguments):
    return 'module "m" {\n source = "./m"\n' + "\n".join(arguments) + "\n}\n"


@pytest.mark.parametrize(
    ("arguments", "expression", "expected"),
    [
        (["v = 1"], "module.m.o", 1),
        (["v = 1"], "module.m", {"o": 1}),
        (["count = 2", "v = count.index"], "module.m[*].o", [0, 1]),
        (['count = "1"', "v = 7"], 'module.m["0"].o', 7),
        (["count = 0", "v = 1"], 'try(module.m[0].o, "none")', "none"),
        (["for_each = { b = 2, a = 1 }", "v = each.value"], "[for m in module.m : m.o]", [1, 2]),
        (['for_each = toset(["a"])', "v = each"], "module.m.a.o", {"key": "a", "value": "a"}),
        (["for_each = {}", "v = 1"], 'can(module.m["a"])', False),
    ],
)
def test_a_call_gives_the_outputs_of_its_instances(arguments, expression, expected):
    assert value_of(expression, call(*arguments), m=ECHO).plain() == expected


def test_values_pass_down_and_up_through_nested_modules():
    middle = 'variable "v" {}\noutput "o" { value = module.m.o }\n' + call('v = "${var.v} ${path.module}"')
    inner = 'variable "v" {}\noutput "o" { value = "${var.v} ${path.module} ${path.root}" }'
    assert value_of("module.m.o", call('v = "top"'), m=middle, m__m=inner).plain() == "top m m/m ."


def test_two_modules_may_feed_each_other():
    module = ECHO + 'output "fixed" { value = 1 }'
    beside = call("v = module.n.fixed") + 'module "n" {\n source = "./m"\n v = module.m.o\n}'
    assert value_of("module.n.o", beside, m=module, n=module).plain() == 1


@pytest.mark.parametrize("key", ['a"b', "a.b[0]", "a\\b\n", "${x}", "é\u200b"])
def test_an_instance_is_found_whatever_its_key(key):
    spelled = {'a"b': r"a\"b", "a\\b\n": r"a\\b\n", "${x}": "$${x}", "é\u200b": r"é\u200b"}.get(key, key)
    address = f'module.m["{spelled}"]'
    module = 'variable "v" {}\nresource "key" "k" {}\nresource "thing" "it" { x = [var.v, key.k.id] }'
    plan = GivenPlan({f"{address}.key.k": {None: {"id": "found"}}})
    source = source_of(call(f'for_each = toset(["{spelled}"])', "v = each.value"), plan, m=module)
    assert it(source, address)["x"].plain() == [key, "found"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("[for b in aws_s3_bucket.b : b.bucket]", ["one", "two"]),
        ('resource.aws_s3_bucket.b["b"].bucket', "two"),
        ('try(aws_s3_bucket.b["c"].id, "none")', "none"),
        ('try(values(aws_s3_bucket.b)[0].nothing, "none")', "none"),
        ("data.aws_region.here.region", "eu-west-1"),
    ],
)
def test_the_plan_gives_the_instances_of_a_resource(expression, expected):
    plan = GivenPlan(TWO_BUCKETS | {"data.aws_region.here": {None: {"region": "eu-west-1"}}})
    assert value_of(expression, BUCKETS + 'data "aws_region" "here" {}', plan).plain() == expected


def test_each_value_can_be_a_resource():
    root = BUCKETS + 'resource "thing" "it" {\n for_each = aws_s3_bucket.b\n x = each.value.id\n}'
    value = it(source_of(root, GivenPlan(TWO_BUCKETS)), key="b")["x"]
    assert value.data.reference.address == 'aws_s3_bucket.b["b"]'


@pytest.mark.parametrize(
    ("beside", "expression", "document"),
    [
        ('data "aws_region" "r" { count = 1 }', "data.aws_region.r[0].region", {}),
        ('resource "key" "k" { count = 1 }', "key.k[0].id", {"complete": False}),
        ('resource "key" "k" {}', "key.k.id", {}),
        (BUCKETS, 'aws_s3_bucket.b["a"].arn', {}),
        ('ephemeral "key" "k" {}', "ephemeral.key.k.value", {}),
        ("", "local.undeclared", {}),
        ("locals { a = local.b }\nlocals { b = local.a }", "local.a", {}),
        ('module "m" { source = "example/m/aws" }', "module.m.o", {}),
        ('module "broken" { source = "./broken" }', "module.broken.o", {}),
        (call("count = length(path.cwd)", "v = 1"), "module.m[0].o", {}),
        (call("count = 30000", "v = 1"), "length(module.m)", {}),
        (call("count = 1e9", "v = 1"), "module.m[*].o", {}),
    ],
)
def test_try_does_not_fall_back_on_what_is_merely_not_at_hand(beside, expression, document):
    plan = GivenPlan(TWO_BUCKETS, **document)
    value = value_of(f'try({expression}, "fallback")', beside, plan, m=ECHO, broken='output "o" {')
    assert note_of(value)


def test_an_instance_that_the_plan_has_needs_no_count():
    plan = GivenPlan({"module.m[0].key.k": {None: {}}})
    assert value_of("module.m[0].o", call("count = length(path.cwd)", "v = 1"), plan, m=ECHO).plain() == 1


def test_a_long_chain_of_locals_is_followed_up_to_a_limit():
    chain = "".join(f"locals {{ a{n + 1} = local.a{n} }}\n" for n in range(3000)) + "locals { a0 = 1 }"
    assert value_of("local.a300", chain).plain() == 1
    assert note_of(value_of("local.a3000", chain))


def test_a_module_that_calls_itself_ends_at_a_limit():
    beside = 'module "m" { source = "./" }\noutput "o" { value = module.m.o }'
    assert "nested more than" in note_of(value_of("module.m.o", beside))


def test_the_workspace_comes_only_from_the_binary_plan():
    assert value_of("terraform.workspace", workspace="prod").plain() == "prod"
    assert "workspace" in note_of(value_of("terraform.workspace"))
    assert note_of(value_of("path.cwd"))


def test_a_sensitive_output_is_secret():
    assert value_of("module.m.o", call(), m='output "o" {\n value = 1\n sensitive = true\n}').secret


def test_a_module_is_parsed_once_and_only_when_needed(monkeypatch):
    parsed, parse = [], declarations.parse_file
    monkeypatch.setattr(
        declarations, "parse_file", lambda text, file: parsed.append(file) or parse(text, file)
    )
    calls = "".join(
        f'module "{name}" {{\n source = "./{name[0]}"\n v = 1\n}}\n' for name in ("a1", "a2", "b")
    )
    assert value_of("module.a1.o + module.a2.o", calls, a1=ECHO, a2=ECHO, b=ECHO).plain() == 2
    assert parsed == ["main.tf", "a/main.tf"]


def test_what_an_argument_can_refer_to_is_told_without_the_plan():
    root = call("v = { a = key.inner.id }") + (
        'resource "key" "inner" {}\nresource "key" "other" {}\ndata "key" "d" {}\n'
        "locals { l = true ? module.m.o : data.key.d.id }\n"
        'resource "thing" "it" {\n for_each = key.other\n x = local.l\n y = each.key\n'
        ' dynamic "z" {\n for_each = each.value\n content { a = z.value }\n }\n w = module.gone.o\n}'
    )
    written = it(source_of(root, m=ECHO + 'resource "key" "k" {}\noutput "p" { value = key.k.id }'), key="a")
    assert written.may_refer_to("x") == {
        BlockName((), "managed", "key", "inner"),
        BlockName((), "data", "key", "d"),
    }
    assert written.may_refer_to("y") == written.may_refer_to("unwritten") == set()
    assert written.may_refer_to("z") == {BlockName((), "managed", "key", "other")}
    assert written.may_refer_to("w") is None
