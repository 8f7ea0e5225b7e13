"""Values that stay unknown although the source is there."""

import json

import pytest

from tests.support import UNSET, Later, feature, outcome, plan_of, resource, run
from tfbdd.authoring.showing import show
from tfbdd.plan.load import load_plan

TEXT = ("aws_other.k.text", "aws_other.k")


@pytest.fixture
def judged(tmp_path):
    def with_source(step, name, expression, *references):
        text = f'resource "aws_other" "k" {{}}\nresource "aws_thing" "it" {{\n  {name} = {expression}\n}}\n'
        (tmp_path / "main.tf").write_text(text)
        key, thing = (
            resource("aws_other.k", {"text": UNSET}),
            resource("aws_thing.it", {name: Later(*references)}),
        )
        steps = f"Given I have aws_thing defined / Then {step}"
        report = run(feature(steps), plan_of(key, thing), source=tmp_path)
        assert report.plans[0].source is not None
        return outcome(report.scenarios[0])

    return with_source


@pytest.mark.parametrize(("name", "expected"), [("policy", "unknown"), ("owner", "passed")])
def test_a_pending_policy_may_hold_any_key(judged, name, expected):
    assert judged("it must not contain Principal", name, "aws_other.k.text", *TEXT) == expected


def test_a_reference_that_the_source_shows_may_be_null_is_not_taken_at_face_value(judged):
    expression = "jsondecode(aws_other.k.text).owner"
    assert judged("it must contain owner", "owner", expression, *TEXT) == "unknown"


def test_a_known_value_from_a_local_named_like_a_credential_is_masked(tmp_path):
    block = 'resource "aws_thing" "it" {\n  a = local.api_token\n}\n'
    (tmp_path / "main.tf").write_text('locals {\n  api_token = "hunter2-hunter2"\n}\n' + block)
    plan = plan_of(resource("aws_thing.it", {"a": "hunter2-hunter2"}, refers={"a": ["local.api_token"]}))
    report = run(feature("Given I have aws_thing defined / Then its a must be b"), plan, source=tmp_path)
    assert report.scenarios[0].findings[0].message.startswith("a is (sensitive)")
    shown = show(load_plan(json.dumps(plan).encode(), "plan", source=str(tmp_path)), "aws_thing.it")
    assert "    a = (sensitive)" in shown
    for steps in ("Then its a must not be b", "When its a is b / Then it must contain c"):
        for option in ({"debug": True}, {"explain": "aws_thing.it"}):
            report = run(
                feature(f"Given I have aws_thing defined / {steps}"), plan, source=tmp_path, **option
            )
            assert "a is (sensitive)" in "\n".join(report.scenarios[0].trace)


def test_such_a_value_is_masked_at_any_depth(tmp_path):
    block = 'resource "aws_thing" "it" {\n  a = { b = { c = { d = "id-${local.api_token}" } } }\n}\n'
    (tmp_path / "main.tf").write_text('locals {\n  api_token = "hunter2-hunter2"\n}\n' + block)
    values = {"a": {"b": {"c": {"d": "id-hunter2-hunter2"}}}}
    plan = plan_of(resource("aws_thing.it", values, refers={"a": ["local.api_token"]}))
    steps = feature("Given I have aws_thing defined / Then its a.b.c.d must not be e")
    trace = "\n".join(run(steps, plan, source=tmp_path, debug=True).scenarios[0].trace)
    assert "a.b.c.d is" in trace
    assert "hunter2" not in trace
