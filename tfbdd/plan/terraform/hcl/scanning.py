"""Finding where a block or an argument ends without parsing it, so that unused source costs little."""

import re

from tfbdd.model.report import Location
from tfbdd.plan.terraform.hcl.errors import HclError

NAME = r"[^\W\d][\w-]*+(?:[^\x00-\x7f][\w-]*+)*"
HEREDOC = rf"<<(?P<indented>-?)(?P<marker>{NAME})\r?\n"
SPACE = r"[ \t\r]*+(?:/\*(?s:.*?)\*/[ \t\r]*+)*"
SPACE_AND_LINES = r"[ \t\r\n]*+(?:(?:\#.*+|//.*+|/\*(?s:.*?)\*/)[ \t\r\n]*+)*"
SIGNS = r"\$\$\{|%%\{|\$(?!\$?\{)|%(?!%?\{)"
"""A dollar or percent sign that opens nothing."""

_SIMPLE_STRING = rf""""(?:[^"\\$%\n]++|\\.|{SIGNS}|[$%]\{{[^{{}}"\#/<]*+\}})*\""""
_NO_BRACKET = rf"{_SIMPLE_STRING}|\#.*+|//.*+|/\*(?s:.*?)\*/|/(?!\*)|<(?!<)"
_TO_BRACE = re.compile(rf"""(?:[^{{}}"\#/<]++|{_NO_BRACKET})*([{{}}])?""")
_TO_BRACKET_OR_LINE_END = re.compile(rf"""(?:[^{{}}()\[\]"\#/<\n]++|{_NO_BRACKET})*""")
_HEREDOC = re.compile(HEREDOC)

QUOTED_TEXT = re.compile(rf"""(?:[^"\\$%\n]++|\\.|{SIGNS})*""")
LINE_TEXT = re.compile(rf"(?:[^$%\n]++|{SIGNS})*\n?")


class Lines:
    """Tells the place of a position. It counts from the last one asked for, so asking in order is cheap."""

    def __init__(self, text: str, position: int, place: Location) -> None:
        self._text = text
        self._position = position
        self._place = place

    def place(self, position: int) -> Location:
        if position >= self._position:
            passed = self._text.count("\n", self._position, position)
        else:
            passed = -self._text.count("\n", position, self._position)
        self._position = position
        if passed:
            self._place = Location(self._place.file, self._place.line + passed)
        return self._place


def syntax_error(place: Location, problem: str) -> HclError:
    return HclError(f"{place.file}:{place.line}: {problem}")


def end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def closes_heredoc(text: str, start: int, end: int, marker: str) -> bool:
    is_whole_line = text[start - 1] == "\n" and (text[end - 1] == "\n" or end == len(text))
    return is_whole_line and text[start:end].strip() == marker


def end_of_braces(text: str, position: int) -> int:
    """Return the position after the brace that closes one opened just before `position`."""
    depth = 1
    while depth:
        found = _TO_BRACE.match(text, position)
        assert found, "the pattern matches anywhere"
        position = found.end()
        if brace := found[1]:
            depth += 1 if brace == "{" else -1
        else:
            position = _end_of_template(text, position)
    return position


def end_of_argument(text: str, position: int) -> int:
    """Return where an expression ends: at a line break outside brackets, or at the end of its block."""
    depth = 0
    while True:
        position = end_of(_TO_BRACKET_OR_LINE_END, text, position)
        character = text[position : position + 1]
        if character in ("", "}") or (character == "\n" and depth <= 0):
            return position
        if character == "{":
            position = end_of_braces(text, position + 1)
        elif character in "()[]\n":
            depth += (character in "([") - (character in ")]")
            position += 1
        else:
            position = _end_of_template(text, position)


def _end_of_template(text: str, position: int) -> int:
    if text.startswith('"', position):
        position = end_of(QUOTED_TEXT, text, position + 1)
        while text.startswith(("${", "%{"), position):
            position = end_of(QUOTED_TEXT, text, end_of_braces(text, position + 2))
        if not text.startswith('"', position):
            raise HclError("a string is not closed")
        return position + 1
    opening = _HEREDOC.match(text, position)
    if opening is None:
        raise HclError("a brace or comment is not closed")
    position = opening.end()
    while position < len(text):
        end = end_of(LINE_TEXT, text, position)
        if closes_heredoc(text, position, end, opening["marker"]):
            return end - text.endswith("\n", position, end)
        position = end if end > position else end_of_braces(text, position + 2)
    raise HclError("a heredoc is not closed")
