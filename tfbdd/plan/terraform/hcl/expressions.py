"""Parsing an expression of the native syntax, by recursive descent."""

from collections.abc import Callable

from tfbdd.model.report import Location
from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl import syntax
from tfbdd.plan.terraform.hcl.errors import Gap, HclError
from tfbdd.plan.terraform.hcl.numbers import parse_number
from tfbdd.plan.terraform.hcl.syntax import Expression, Step
from tfbdd.plan.terraform.hcl.templates import TemplateParser, string_literal
from tfbdd.plan.terraform.hcl.tokens import Tokens

MAX_NESTING = 100

_LEVELS = (["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"])
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS, 1) for operator in operators}
_KEYWORDS = {"true": True, "false": False, "null": None}


def parse_argument(text: str, start: int, end: int, place: Location) -> Expression:
    """Return the expression that fills a stretch of text."""
    return _readable(_Parser(Tokens(text[start:end], place)).whole_expression, place)


def parse_template(text: str, place: Location) -> Expression:
    """Return the template that a file or a JSON string holds."""
    return _readable(_Parser(Tokens(text, place)).whole_template, place)


def _readable(parse: Callable[[], Expression], place: Location) -> Expression:
    try:
        return parse()
    except (HclError, Gap) as error:
        return syntax.Unreadable(place, str(error))
    except RecursionError:
        return syntax.Unreadable(place, "it is nested too deeply")


class _Parser:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._lines_count = False
        self._nesting = 0

    def whole_expression(self) -> Expression:
        self._tokens.read_at(0)
        expression = self._expression()
        if self._tokens.kind != "end":
            raise self._tokens.error("expected the end of the expression")
        return expression

    def whole_template(self) -> Expression:
        return TemplateParser(self._tokens, self._expression).whole_text()

    def _expression(self, lines_count: bool = False) -> Expression:
        """Line breaks count only directly inside an object, where they end an entry."""
        tokens = self._tokens
        outer, self._lines_count = self._lines_count, lines_count
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise tokens.error(f"it is nested deeper than {MAX_NESTING} levels")
        expression = self._operand()
        if tokens.token in _PRECEDENCE:
            expression = self._binary(expression, 1)
        if tokens.token == "?":
            tokens.take()
            if_true = self._expression(lines_count)
            tokens.expect(":")
            if_false = self._expression(lines_count)
            expression = syntax.Conditional(expression.place, expression, if_true, if_false)
        self._nesting -= 1
        self._lines_count = outer
        return expression

    def _following(self) -> str:
        """Return the next token, if it can continue the expression."""
        return "" if self._lines_count and self._tokens.begins_line else self._tokens.token

    def _binary(self, left: Expression, lowest: int) -> Expression:
        while (level := _PRECEDENCE.get(self._following(), 0)) >= lowest:
            sign = self._tokens.take()
            left = syntax.Operation(left.place, sign, (left, self._binary(self._operand(), level + 1)))
        return left

    def _operand(self) -> Expression:
        tokens = self._tokens
        place = tokens.place
        steps: list[Step] = []
        if tokens.kind == "name":
            name, *attributes = tokens.take().split(".")
            steps += attributes
            term = self._named(name, place)
        elif tokens.token in ("-", "!"):
            return syntax.Operation(place, tokens.take(), (self._operand(),))
        else:
            term = self._term(place)
        if tokens.token in (".", "["):
            steps += self._steps()
        return syntax.Traversal(place, term, steps) if steps else term

    def _steps(self) -> list[Step]:
        tokens = self._tokens
        steps: list[Step] = []
        while self._following() in (".", "["):
            if tokens.take() == ".":
                steps += [syntax.Splat(self._dotted_steps())] if tokens.takes("*") else self._after_dot()
            elif tokens.takes("*"):
                tokens.expect("]")
                steps.append(syntax.Splat(self._steps()))
            else:
                steps.append(self._expression())
                tokens.expect("]")
        return steps

    def _dotted_steps(self) -> list[Step]:
        """The older splat, `.*`, takes only the steps that are written with a dot."""
        steps: list[Step] = []
        while self._following() == ".":
            self._tokens.take()
            steps += self._after_dot()
        return steps

    def _after_dot(self) -> list[Step]:
        tokens, place = self._tokens, self._tokens.place
        if tokens.kind != "number":
            return [*tokens.name().split(".")]
        return [syntax.Literal(place, Value(parse_number(each))) for each in tokens.take().split(".")]

    def _term(self, place: Location) -> Expression:
        tokens = self._tokens
        if tokens.kind == "text":
            return string_literal(tokens.take()[1:-1], place)
        if tokens.kind == "number":
            return syntax.Literal(place, Value(parse_number(tokens.take()), place))
        if tokens.kind == "heredoc":
            return TemplateParser(tokens, self._expression).heredoc()
        if tokens.token == '"':
            return TemplateParser(tokens, self._expression).quoted()
        if tokens.token not in ("[", "{", "("):
            raise tokens.error("expected an expression")
        opener = tokens.take()
        if opener == "[":
            return self._for(place, "]") if tokens.takes("for") else self._tuple(place)
        if opener == "{":
            return self._for(place, "}") if tokens.takes("for") else self._object(place)
        inner = self._expression()
        tokens.expect(")")
        return inner

    def _named(self, name: str, place: Location) -> Expression:
        tokens = self._tokens
        if tokens.token == "(" and self._following():
            tokens.take()
            arguments = self._separated(")")
            expands_last = tokens.token != ")" and tokens.takes("...")
            tokens.expect(")")
            return syntax.Call(place, name, arguments, expands_last)
        if name in _KEYWORDS:
            return syntax.Literal(place, Value(_KEYWORDS[name], place))
        return syntax.Variable(place, name)

    def _separated(self, closer: str) -> list[Expression]:
        elements = []
        while self._tokens.token != closer:
            elements.append(self._expression())
            if not self._tokens.takes(","):
                break
        return elements

    def _tuple(self, place: Location) -> Expression:
        elements = self._separated("]")
        self._tokens.expect("]")
        return syntax.TupleOf(place, elements)

    def _object(self, place: Location) -> Expression:
        tokens = self._tokens
        entries = []
        while not tokens.takes("}"):
            word = tokens.token if tokens.kind == "name" else None
            key = self._expression(lines_count=True)
            if word and isinstance(key, syntax.Variable | syntax.Literal):
                key = string_literal(word, key.place)
            tokens.expect(":" if tokens.token == ":" else "=")
            entries.append((key, self._expression(lines_count=True)))
            if not (tokens.takes(",") or tokens.begins_line or tokens.token == "}"):
                raise tokens.error("expected a comma or a line break")
        return syntax.ObjectOf(place, entries)

    def _for(self, place: Location, closer: str) -> Expression:
        tokens = self._tokens
        names = tokens.loop_names()
        collection = self._expression()
        tokens.expect(":")
        key = None
        if closer == "}":
            key = self._expression()
            tokens.expect("=>")
        value = self._expression()
        groups = key is not None and tokens.takes("...")
        condition = self._expression() if tokens.takes("if") else None
        tokens.expect(closer)
        return syntax.For(place, *names, collection, key, value, condition, groups)
