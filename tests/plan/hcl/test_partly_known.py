"""What survives of a value that is not wholly known. `id`, `arn` and `text` are pending strings."""

import pytest

from tests.plan.hcl.surroundings import shown, value_of

ARN = "arn:aws:kms:eu-west-1:*:key/*"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("try({ a = id }, null)", "{a: '*'}"),
        ('try("${id}/x", null)', "'*/x'"),
        ('try(coalesce(id, ""), null)', "'*'"),
        ('try(coalesce(text, ""), null)', "(! | null)"),
        ('try(element(concat([id], [""]), 0), "")', "'*'"),
        ("try(merge({ a = id }, { b = 1 }), {})", "{a: '*', b: 1}"),
        ("keys({ (id) = 1 })[0]", "'*'"),
        ("values({ (id) = 1 })[0]", "1"),
        ('values({ for at, x in [id, "a"] : x => at })[0]', "(1 | 0)"),
        ('contains(values({ for x in [id, "a"] : x => 1 }), 2)', "false"),
        ("values({ (id) = 1, (text) = 2 })[0]", "?"),
        ('try(anything.a, "d")', "(? | 'd')"),
        ('try(tonumber(text), "d")', "(! | 'd')"),
        ('try({ a = id }.b, "d")', "'d'"),
        ('try(no_such_function(1), "d")', "(? | 'd')"),
        ('try(file("elsewhere"), "d")', "(? | 'd')"),
        ('try([][0] && null, "d")', "(false | 'd')"),
        ("can(no_such_function(1))", "!"),
        ('can({ for each in toset([id, text]) : "k" => each })', "!"),
        ('can({ for each in [id, text] : "k" => each })', "false"),
        ("can({ a = anything }.a)", "true"),
        ("anything ? id : null", "('*' | null)"),
        ('anything ? 1 : "a"', "('1' | 'a')"),
        ('anything ? "same" : "same"', "'same'"),
        ("anything ? [][0] : 1", "1"),
        ("true ? 1 : anything", "(1 | '1')"),
        ('["a", "b"][anything]', "('a' | 'b')"),
    ],
)
def test_choices(expression, expected):
    assert shown(value_of(expression)) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("merge({ a = 1 }, anything, { b = 2 })", "open {a: (? | 1), b: 2}"),
        ('{ a = 1, xb = 2, "x${text}" = 3 }', "open {a: 1, xb: (3 | 2)}"),
        ('lookup(merge(anything, { a = 1 }), "a", 2)', "1"),
        ('lookup(anything, "a", "d")', "(? | 'd')"),
        ('concat(["a"], anything)', "['a', ...]"),
        ('concat(["a"], anything)[0]', "'a'"),
        ('concat(anything, ["a"])[0]', "(? | 'a')"),
        ('compact([id, text, "", "a"])', "['*', (! | absent), 'a']"),
        ('flatten([[id], anything, "a"])', "['*', ..., 'a']"),
        ('distinct([id, "*", id])', "['*', '*']"),
        ('toset([id, "a"])', "unordered ['*', 'a']"),
        ('tolist(toset([text, "a"]))[0]', "(! | 'a')"),
        ('coalesce(text, "d")', "(! | 'd')"),
        ('coalescelist([id], ["d"])', "['*']"),
        ('one([for each in ["a"] : each if anything])', "('a' | null)"),
        ('[for each in anything : { on = false, cidr = "${each}/32" }]', "[{cidr: '*/32', on: false}...]"),
        ("[for each in anything : { on = false }][*].on", "[false...]"),
        ("{ for k, v in { a = anything, b = 1 } : k => v if v != null }", "{a: (? | absent), b: 1}"),
        ('merge([for k in ["a", "b"] : { (k) = 1 } if k == "a" || anything]...)', "{a: 1, b: (1 | absent)}"),
        ('length(compact([text, "a"]))', "(1 | 2)"),
        ("keys({ b = anything, a = 1 })", "['a', 'b']"),
    ],
)
def test_collections(expression, expected):
    assert shown(value_of(expression)) == expected


def test_more_conditions_than_can_be_listed_still_keep_the_elements():
    lists = ", ".join(f'anything ? ["{letter}"] : []' for letter in "abcde")
    optional = ", ".join(f"('{letter}' | absent)" for letter in "abcde")
    assert shown(value_of(f'concat({lists}, ["z"])')) == f"[{optional}, 'z']"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('format("%s/%03d", id, 7)', "'*/007'"),
        ('formatlist("%s/x", [id, "b"])', "['*/x', 'b/x']"),
        ('join(",", [id, "b"])', "'*,b'"),
        ('split(":", arn)', "['arn', 'aws', 'kms', 'eu-west-1', '*', 'key/*', ...]"),
        ('lower("A-${id}")', "'a-*'"),
        ('trimspace(" a${id} ")', "'a*'"),
        ('trimprefix("https://${id}/x", "https://")', "'*/x'"),
        ('replace("a-${id}-b", "-", "_")', "'a_*_b'"),
        ('replace("a${text}b", "ax", "")', "'*b'"),
        ('base64encode("a${id}")', "base64('a*')"),
        ('base64decode(base64encode("a${id}"))', "'a*'"),
        ("yamlencode({ a = id, b = 1 })", """'"a": "*"\n"b": 1\n'"""),
        ("timestamp()", "'*'"),
        ('bcrypt("a")', "'$2a$*'"),
    ],
)
def test_texts(expression, expected):
    assert shown(value_of(expression)) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('jsonencode({ a = text, b = ["x"] })', "json({a: !, b: ['x']})"),
        ('jsondecode(jsonencode({ a = text, b = ["x"] })).b', "['x']"),
        ('"${jsonencode({ a = text })}\\n"', "json({a: !})"),
        (r'"{\"a\": \"${id}/x\", \"b\": ${jsonencode([text])}}"', "json({a: '*/x', b: [!]})"),
        (r'"{\"a\": \"${text}\"}"', """'{"a": "*"}'"""),
        ('"[%{for x in [id, text]}${jsonencode([x])},%{endfor}1]"', "json([['*'], [!], 1])"),
        (r'jsonencode(yamldecode("a: ${arn}\nb: [1]"))', "json(?)"),
        (r'jsonencode(yamldecode("a: ${arn}\nb: 1"))', f"json({{a: '{ARN}', b: 1}})"),
        (r'jsonencode(yamldecode("a: [\"${id}\"]"))', "json({a: ['*']})"),
        (r'jsonencode(yamldecode("a: ${id}"))', "json(?)"),
        (r'jsonencode(yamldecode("a: \"${text}\""))', "json(?)"),
        (r'jsonencode(yamldecode("${arn}: 1"))', "json(?)"),
        (r'"{\"a\": ${id}}"', """'{"a": *}'"""),
        (r'"{\"${id}\": 1}"', """'{"*": 1}'"""),
        (r'"{\"a\": \"${jsonencode(id)}\"}"', """'{"a": "*"}'"""),
        (r'replace("{\"a\": \"_ARN_/x\"}", "_ARN_", arn)', f"json({{a: '{ARN}/x'}})"),
        ('replace(jsonencode({ a = "_ARN_/x", b = id }), "_ARN_", arn)', f"json({{a: '{ARN}/x', b: '*'}})"),
        ('replace(jsonencode({ a = "_ID_", b = id }), "_ID_", text)', "!"),
        ('replace(jsonencode({ _ID_ = 1, b = id }), "_ID_", "b")', "!"),
        ('replace(jsonencode({ a = true, b = id }), "true", "false")', "!"),
    ],
)
def test_json_keeps_its_structure_only_where_no_hole_can_change_it(expression, expected):
    assert shown(value_of(expression)) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("text != null", "true"),
        ("anything != null", "!"),
        ("tostring(anything) != null", "!"),
        ('id != ""', "true"),
        ('text != ""', "!"),
        ('arn == "*"', "false"),
        ("text == text", "true"),
        ('"${id}a" == "${id}a"', "true"),
        ('"a${id}" == "b${text}"', "false"),
        ("id == text", "!"),
        ("anything == anything", "!"),
        ('contains([text, "a"], "a")', "true"),
        ('contains([arn], "*")', "false"),
        ('length(concat(anything, ["a"])) > 0', "true"),
        ('length(concat(anything, ["a"])) > 1', "!"),
        ('startswith(arn, "arn:")', "true"),
        ("false && anything", "false"),
        ("anything || true", "true"),
        ("alltrue([true, anything])", "!"),
    ],
)
def test_what_is_known_decides_a_test(expression, expected):
    assert shown(value_of(expression)) == expected
