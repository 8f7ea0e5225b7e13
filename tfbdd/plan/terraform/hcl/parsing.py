"""Text to syntax trees."""

from tfbdd.model.report import Location
from tfbdd.plan.terraform.hcl.expressions import parse_argument
from tfbdd.plan.terraform.hcl.native import NativeBody
from tfbdd.plan.terraform.hcl.syntax import Body, Expression


def parse_file(text: str, file: str) -> Body:
    """Return the body of a file, whose name tells the syntax. Raise `HclError` now or when it is read."""
    text = text.removeprefix("\ufeff")
    if file.endswith(".json"):
        from tfbdd.plan.terraform.hcl.json_syntax import JsonBody

        return JsonBody.of(text, file)
    return NativeBody(text, 0, len(text), 0, Location(file, 1))


def parse_expression(text: str, file: str = "", line: int = 1) -> Expression:
    """Return the expression that a text holds, which is `Unreadable` if it does not parse."""
    return parse_argument(text, 0, len(text), Location(file, line))
