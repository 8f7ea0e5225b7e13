"""Parsing templates: quoted strings, heredocs and whole files, with directives and white space rules."""

import re
from collections.abc import Callable, Iterator

import msgspec

from tfbdd.model.report import Location
from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl.errors import HclError
from tfbdd.plan.terraform.hcl.scanning import LINE_TEXT, QUOTED_TEXT, closes_heredoc, end_of, syntax_error
from tfbdd.plan.terraform.hcl.syntax import Conditional, Expression, For, Literal, Repetition, Template
from tfbdd.plan.terraform.hcl.tokens import Tokens
from tfbdd.plan.terraform.hcl.unicode import WHITE_SPACE, normal

_ESCAPE = r"\\(u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)|\$\$\{|%%\{"
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\"}


class _Directive(msgspec.Struct):
    word: str
    place: Location
    expression: Expression | None = None
    names: tuple[str | None, str] = (None, "")


_Piece = str | Expression | _Directive


def string_literal(text: str, place: Location) -> Literal:
    return Literal(place, Value(normal(text), place))


def _unescape(found: re.Match[str]) -> str:
    escape = found[1]
    if escape is None:
        return found[0][1:]
    if escape in _ESCAPED:
        return _ESCAPED[escape]
    code = int(escape[1:] or "-1", 16)
    if not 0 <= code <= 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        raise HclError("a string has an invalid escape")
    return chr(code)


def unescaped(text: str) -> str:
    return re.sub(_ESCAPE, _unescape, text) if "\\" in text or "{" in text else text


class TemplateParser:
    """Reads one template that starts after the current token, and leaves the token that follows it."""

    def __init__(self, tokens: Tokens, parse_expression: Callable[[], Expression]) -> None:
        self._tokens = tokens
        self._parse_expression = parse_expression
        self._place = tokens.place
        self._pieces: list[_Piece] = []
        self._strips_next = False

    def quoted(self) -> Expression:
        text, position = self._tokens.text, self._tokens.end
        while True:
            end = end_of(QUOTED_TEXT, text, position)
            self._add_text(unescaped(text[position:end]))
            if text.startswith('"', end):
                self._tokens.read_at(end + 1)
                return self._assembled()
            if not text.startswith(("${", "%{"), end):
                raise syntax_error(self._place, "a string is not closed")
            position = self._add_sequence(end)

    def heredoc(self) -> Expression:
        opening = self._tokens.token
        end = self._add_lines(opening.lstrip("<-").rstrip())
        if opening.startswith("<<-"):
            self._remove_indent()
        self._tokens.read_at(end)
        return self._assembled()

    def whole_text(self) -> Expression:
        self._add_lines(None)
        return self._assembled()

    def _add_lines(self, marker: str | None) -> int:
        """Each line is a piece of its own, because `~` strips no further than that."""
        text, position = self._tokens.text, self._tokens.end
        while position < len(text):
            end = end_of(LINE_TEXT, text, position)
            if marker and closes_heredoc(text, position, end, marker):
                return end - text.endswith("\n", position, end)
            self._add_text(text[position:end].replace("$${", "${").replace("%%{", "%{"))
            position = end if end > position else self._add_sequence(position)
        if marker:
            raise syntax_error(self._place, "a heredoc is not closed")
        return position

    def _add_text(self, text: str) -> None:
        if text:
            self._pieces.append(text.lstrip(WHITE_SPACE) if self._strips_next else text)
            self._strips_next = False

    def _add_sequence(self, position: int) -> int:
        """Read the `${ }` or `%{ }` at a position, and return where it ends."""
        tokens, pieces = self._tokens, self._pieces
        strips = tokens.text.startswith("~", position + 2)
        if strips and pieces and isinstance(pieces[-1], str):
            pieces[-1] = pieces[-1].rstrip(WHITE_SPACE)
        tokens.read_at(position + 2 + strips)
        pieces.append(self._parse_expression() if tokens.text[position] == "$" else self._directive())
        if tokens.token not in ("}", "~}"):
            raise tokens.error("expected }")
        self._strips_next = tokens.token == "~}"
        return tokens.end

    def _directive(self) -> _Directive:
        place = self._tokens.place
        directive = _Directive(self._tokens.name(), place)
        if directive.word == "for":
            directive.names = self._tokens.loop_names()
        if directive.word in ("if", "for"):
            directive.expression = self._parse_expression()
        return directive

    def _remove_indent(self) -> None:
        lines: dict[int, str] = {}
        begins_line = True
        for position, piece in enumerate(self._pieces):
            if not isinstance(piece, str):
                if begins_line:
                    return
                continue
            if begins_line and (piece.lstrip(WHITE_SPACE) or not piece.endswith("\n")):
                lines[position] = piece
            begins_line = piece.endswith("\n")
        indent = min((len(line) - len(line.lstrip(WHITE_SPACE)) for line in lines.values()), default=0)
        for position, line in lines.items():
            self._pieces[position] = line[indent:]

    def _assembled(self) -> Expression:
        if len(self._pieces) == 1 and isinstance(self._pieces[0], Expression):
            return self._pieces[0]
        return self._up_to(iter(self._pieces), ("",))[0]

    def _up_to(self, pieces: Iterator[_Piece], closers: tuple[str, ...]) -> tuple[Expression, str]:
        """Return the template up to one of some directives, and which that was. The end counts as ""."""
        parts: list[Expression] = []
        texts: list[str] = []
        closer = ""
        for piece in pieces:
            if isinstance(piece, str):
                texts.append(piece)
                continue
            part = self._opened_by(piece, pieces) if isinstance(piece, _Directive) else piece
            if isinstance(part, str):
                closer = part
                break
            if texts:
                parts.append(string_literal("".join(texts), self._place))
                texts = []
            parts.append(part)
        if closer not in closers:
            raise syntax_error(self._place, "the directives of a template do not pair up")
        last = string_literal("".join(texts), self._place)
        return (Template(self._place, [*parts, last] if texts else parts) if parts else last), closer

    def _opened_by(self, directive: _Directive, pieces: Iterator[_Piece]) -> Expression | str:
        """Return the `if` or `for` that a directive opens, or else its word."""
        place, subject = directive.place, directive.expression
        if subject is None:
            return directive.word
        if directive.word == "for":
            body = self._up_to(pieces, ("endfor",))[0]
            return Repetition(place, For(place, *directive.names, subject, None, body))
        if_true, closer = self._up_to(pieces, ("else", "endif"))
        if_false = self._up_to(pieces, ("endif",))[0] if closer == "else" else string_literal("", place)
        return Conditional(place, subject, if_true, if_false)
