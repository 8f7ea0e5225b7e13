"""Secrecy, references and places travel with a value."""

import re

import pytest

from tests.plan.hcl.differential import VIEWS
from tests.plan.hcl.generating import expressions
from tests.plan.hcl.surroundings import value_of
from tfbdd.model.partial import references_in, text_of
from tfbdd.model.values import Encoded, Reference, Value


@pytest.mark.parametrize(
    ("expression", "marks"),
    [
        ("upper(secret)", True),
        ('sensitive("a")', True),
        ("nonsensitive(secret)", None),
        ('"${secret}-${id}"', True),
        ('split("-", secret)[0]', True),
        ('anything ? secret : "a"', True),
        ('true ? "a" : secret', None),
        ("try({ t = secret, id = anything }, null)", {"t": True}),
        ("[for each in [secret] : each if anything]", {0: True}),
        ("jsonencode({ t = secret, id = id })", {"t": True}),
        ("jsonencode({ t = secret })", True),
        ('lookup({ a = secret, b = "x" }, "b", "")', None),
        ("{ (secret) = 1 }", True),
        ("keys(sensitive({ a = 1 }))[0]", True),
        ("no_such_function(secret)", True),
    ],
)
def test_secrets(expression, marks):
    assert value_of(expression).marks() == marks


def _unmarked_texts(value):
    if value.secret:
        return
    if type(value.data) is str or (value.unknown and not value.parts()):
        yield str(value.shape.text if type(value.shape) is Encoded else text_of(value))
    entries = getattr(value.shape, "entries", value.data)
    yield from entries if type(entries) is dict else ()
    for part in value.parts():
        yield from _unmarked_texts(part)


@pytest.mark.parametrize("view", ["known", "typed", "unknown"])
def test_no_random_expression_gives_a_secret_away(view):
    secret, kept = Value("hunter2", secret=True), 0
    for each in expressions(7, 700):
        expression = re.sub(r'"(?:a|b|x|k_1|a,b)"(?!:)', "secret", each)
        value = value_of(expression, later=VIEWS[view], secret=secret)
        kept += any(part.data == "hunter2" for part in value.walk())
        assert not re.search("(?i)hunter|retnuh|aHVudGVy", " ".join(_unmarked_texts(value))), expression
    assert kept > 20


def test_a_hole_in_a_random_expression_comes_with_its_reference():
    checked = 0
    for expression in expressions(8, 1500):
        value = value_of(expression, later=VIEWS["typed"])
        attributes = {each.attribute[0] for each in references_in(value)}
        for hole in (
            hole for part in value.walk() if part.unknown for hole in text_of(part).holes if hole.source
        ):
            checked += 1
            assert any(f"'{name}'" in hole.source for name in attributes), expression
    assert checked > 50


KNOWN = Value("logs", references=frozenset({Reference("bucket.known", ("bucket",))}))


@pytest.mark.parametrize(
    ("expression", "references"),
    [
        ('"${id}-logs"', {"bucket.b": True}),
        ('upper("${known}-logs")', {"bucket.known": True}),
        ('split("o", known)[0]', {"bucket.known": True}),
        ("merge({ a = known }, { b = id }).b", {"bucket.b": True}),
        ('id != "" ? known : arn', {"bucket.known": True}),
        ('text == "" ? id : null', {"bucket.b": False}),
        ('{ logs = "a" }[known]', {}),
        ("[for each in [1] : id if text == known]", {"bucket.b": False}),
        (r'"[\"${known}\", \"${id}\"]"', {"bucket.known": True, "bucket.b": True}),
        ("jsonencode([id, arn])", {"bucket.b": True, "key.k": True}),
    ],
)
def test_references(expression, references):
    assert {
        each.address: each.sure for each in references_in(value_of(expression, known=KNOWN))
    } == references


@pytest.mark.parametrize(
    ("expression", "is_the_attribute"),
    [
        ('"${id}"', True),
        ("try([id][0], null)", True),
        ("tostring(id)", True),
        ('"${id}-logs"', False),
        ("upper(id)", False),
    ],
)
def test_only_an_unchanged_attribute_is_its_reference(expression, is_the_attribute):
    assert (value_of(expression).data.reference is not None) is is_the_attribute


SOURCE = """defaults = {
  acl = "private"
}
given = {
  port = 22
}
open = true
"""


@pytest.mark.parametrize(
    ("expression", "line"),
    [
        ("merge(local.defaults, local.given).acl", 2),
        ('lookup(local.given, "port", 0)', 5),
        ("try(local.given.acl, local.defaults.acl)", 2),
        ('coalesce(null, tomap(local.defaults)["acl"])', 2),
        ("true ? local.given.port : null", 5),
        ("element([for each in local.given : each], 0)", 5),
        ("upper(local.defaults.acl)", 2),
        ("!local.open", 7),
    ],
)
def test_the_place_is_that_of_the_literal(expression, line):
    place = value_of(expression, SOURCE).place
    assert (place.file, place.line) == ("locals.tf", line)


@pytest.mark.parametrize("expression", ["file(secret)", "templatefile(secret, {})"])
def test_a_secret_path_is_not_the_place_of_its_file(expression):
    value = value_of(expression, files={"hunter2-hunter2": "text"})
    assert (value.data, value.secret, value.place.file) == ("text", True, "main.tf")


def test_no_note_quotes_a_secret_template():
    value = value_of("templatestring(template, {})", template=Value("${hunter2(1)}", secret=True))
    assert value.secret and value.data.note == "its template is secret"
