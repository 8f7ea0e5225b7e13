"""Blocks and maps that a provider plans as empty, and known, while a part of them is unknown."""

import pytest

from tests.support import UNSET, feature, outcome, plan_of, resource, run

HOST = {"references": ["aws_other.k.host", "aws_other.k"]}
NO_STAR = 'its site_config.cors.allowed_origins must not be "*"'


def judged(type_, step, values, expressions, source=None, actions=("create",), host=UNSET):
    change, block = resource(f"{type_}.it", values, actions=actions)
    plan = plan_of(resource("aws_other.k", {"host": host}), (change, block | {"expressions": expressions}))
    report = run(feature(f"Given I have {type_} defined / Then {step}"), plan, source=source or ())
    return outcome(report.scenarios[0])


def app(origins, type_="azurerm_linux_web_app", **more):
    written = {"cors": [{"allowed_origins": origins}]} if origins else {}
    return judged(type_, NO_STAR, {"site_config": [{"cors": []}]}, {"site_config": [written]}, **more)


@pytest.mark.parametrize("type_", ["azurerm_linux_web_app", "other_app"])
@pytest.mark.parametrize("origins", [HOST, {"references": ["local.origins"]}])
def test_a_written_block_that_the_plan_lacks_is_undecided(type_, origins):
    assert app(origins, type_) == "unknown"


def test_an_empty_block_stands_where_nothing_can_have_been_unknown():
    assert app(None) == app({"constant_value": []}) == "passed"
    assert app(HOST, host="a") == app(HOST, actions=["no-op"]) == "passed"


@pytest.mark.parametrize(
    ("origins", "expected"),
    [('["*", aws_other.k.host]', "failed"), ('["https://${aws_other.k.host}"]', "passed"), ("[]", "passed")],
)
def test_the_source_decides_even_a_dynamic_block(tmp_path, origins, expected):
    cors = f'dynamic "cors" {{\nfor_each = [1]\ncontent {{\nallowed_origins = {origins}\n}}\n}}'
    text = f'resource "azurerm_linux_web_app" "it" {{\nsite_config {{\n{cors}\n}}\n}}\n'
    (tmp_path / "main.tf").write_text(f'resource "aws_other" "k" {{}}\n{text}')
    assert app(None, source=tmp_path) == expected


@pytest.mark.parametrize(("host", "expected"), [(UNSET, "unknown"), ("a", "passed")])
def test_a_map_in_a_block_may_be_dropped_too(host, expected):
    values, written = {"metadata": [{"annotations": None}]}, {"metadata": [{"annotations": HOST}]}
    step = "its metadata.annotations.open must not be true"
    assert judged("google_cloud_run_service", step, values, written, host=host) == expected


def test_an_update_may_ignore_what_is_written(tmp_path):
    assert app(HOST, "other_app", actions=["update"]) == "passed"
    cors = 'cors {\nallowed_origins = ["*", aws_other.k.host]\n}'
    text = f'resource "azurerm_linux_web_app" "it" {{\nsite_config {{\n{cors}\n}}\n}}\n'
    (tmp_path / "main.tf").write_text(f'resource "aws_other" "k" {{}}\n{text}')
    assert app(HOST, source=tmp_path) == "failed"
    assert app(HOST, source=tmp_path, actions=["update"]) == "unknown"
