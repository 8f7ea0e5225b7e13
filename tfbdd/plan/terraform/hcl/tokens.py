"""The tokens of an expression, read one at a time, since a template's text is not made of tokens."""

import re

from tfbdd.model.report import Location
from tfbdd.plan.terraform.hcl.errors import HclError
from tfbdd.plan.terraform.hcl.scanning import HEREDOC, NAME, SPACE, SPACE_AND_LINES, Lines, syntax_error

_TOKEN = re.compile(
    rf"""{SPACE}(?P<lines>{SPACE_AND_LINES})(?:
        (?P<name>{NAME}(?:(?:\.|::){NAME})*)
      | (?P<text>"[^"\\$%\n]*+")
      | (?P<number>[0-9]+(?:\.[0-9]+|\.(?=[eE][-+]?[0-9]))?(?:[eE][-+]?[0-9]+)?)
      | (?P<heredoc>{HEREDOC})
      | (?P<sign>[=!<>]=|&&|\|\||=>|\.\.\.|~\}}|.)
      | (?P<end>))""",
    re.VERBOSE,
)
_NOTHING_YET = next(_TOKEN.finditer(""))


class Tokens:
    """The next token of a text: its `kind` is one of name, text, number, heredoc, sign and end.

    A name includes the attributes that follow it, and a text is a whole string without escapes or templates.
    """

    __slots__ = ("_coming", "_found", "_lines", "kind", "text", "token")

    def __init__(self, text: str, place: Location) -> None:
        self.text = text
        self._lines = Lines(text, 0, place)
        self._found = _NOTHING_YET
        self.kind = self.token = ""

    def read_at(self, position: int) -> None:
        self._coming = _TOKEN.finditer(self.text, position)  # it matches anywhere, so nothing is passed over
        self.take()

    @property
    def end(self) -> int:
        return self._found.end()

    @property
    def begins_line(self) -> bool:
        return self._found["lines"] != ""

    @property
    def place(self) -> Location:
        return self._lines.place(self._found.end("lines"))

    def take(self) -> str:
        token = self.token
        self._found = found = next(self._coming, self._found)
        self.kind = kind = found.lastgroup or ""
        self.token = found[kind]
        return token

    def takes(self, token: str) -> bool:
        if self.token != token:
            return False
        self.take()
        return True

    def expect(self, token: str) -> None:
        if self.token != token:
            raise self.error(f"expected {token}")
        self.take()

    def name(self) -> str:
        if self.kind != "name":
            raise self.error("expected a name")
        return self.take()

    def loop_names(self) -> tuple[str | None, str]:
        """Read the `key, value in` of a `for`."""
        first = self.name()
        names = (first, self.name()) if self.takes(",") else (None, first)
        self.expect("in")
        return names

    def error(self, problem: str) -> HclError:
        return syntax_error(self.place, problem)
