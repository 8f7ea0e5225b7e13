"""The JSON syntax. A JSON library would drop the lines and the repeated keys, which both matter here."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.report import Location
from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl import syntax
from tfbdd.plan.terraform.hcl.errors import Gap, HclError
from tfbdd.plan.terraform.hcl.expressions import MAX_NESTING, parse_template
from tfbdd.plan.terraform.hcl.numbers import parse_number
from tfbdd.plan.terraform.hcl.scanning import Lines, syntax_error
from tfbdd.plan.terraform.hcl.syntax import Attribute, Block, Body, Expression
from tfbdd.plan.terraform.hcl.templates import string_literal
from tfbdd.plan.terraform.hcl.unicode import without_surrogates

_TOKEN = re.compile(r'[ \t\r\n]*+("(?:[^"\\]++|\\.)*"|[-+.\w]+|.|\Z)')
_COMMENT_KEY = "//"


class _Node(msgspec.Struct):
    place: Location
    token: str
    """A scalar as it is written, or the bracket that opens the rest."""
    inner: "Sequence[_Node]" = ()
    """The elements of an array, or the keys and values of an object in turn."""

    def pairs(self) -> "Iterator[tuple[_Node, _Node]]":
        return zip(self.inner[::2], self.inner[1::2], strict=True)

    def objects(self) -> "Sequence[_Node]":
        """Wherever the structure wants an object, an array of them will do."""
        if self.token == "{":
            return [self]
        if self.token not in ("[", "null") or any(each.token != "{" for each in self.inner):
            raise syntax_error(self.place, "expected an object")
        return self.inner

    def scalar(self) -> Any:
        if self.token[0] == '"' and "\\" not in self.token:
            return self.token[1:-1]
        try:
            data = json.loads(self.token, parse_int=parse_number, parse_float=parse_number)
        except (ValueError, Gap):
            raise syntax_error(self.place, "expected a JSON value") from None
        if type(data) is float:
            raise syntax_error(self.place, "expected a JSON value")
        return without_surrogates(data) if type(data) is str else data


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self._lines = Lines(text, 0, Location(file, 1))
        self._tokens = _TOKEN.finditer(text)
        self._next = next(self._tokens)

    def document(self) -> _Node:
        root = self._node(0)
        self._expect("")
        return root

    def _takes(self, token: str) -> bool:
        if self._next[1] != token:
            return False
        self._next = next(self._tokens, self._next)
        return True

    def _expect(self, token: str) -> None:
        if not self._takes(token):
            raise syntax_error(self._lines.place(self._next.start(1)), f"expected {token or 'the end'}")

    def _node(self, depth: int) -> _Node:
        token, place = self._next[1], self._lines.place(self._next.start(1))
        if token in ("", "]", "}", ",", ":", '"') or depth > MAX_NESTING:
            raise syntax_error(place, f"expected a JSON value, at most {MAX_NESTING} levels deep")
        self._takes(token)
        if token not in ("{", "["):
            return _Node(place, token)
        inner: list[_Node] = []
        while not self._takes("}" if token == "{" else "]"):
            if inner:
                self._expect(",")
            inner.append(self._node(depth + 1))
            if token == "{":
                if not inner[-1].token.startswith('"'):
                    raise syntax_error(inner[-1].place, "expected a key")
                self._expect(":")
                inner.append(self._node(depth + 1))
        return _Node(place, token, inner)


def _expression(node: _Node, has_templates: bool) -> Expression:
    if node.token in ("{", "["):
        inner = [_expression(each, has_templates) for each in node.inner]
        if node.token == "[":
            return syntax.TupleOf(node.place, inner)
        return syntax.ObjectOf(node.place, list(zip(inner[::2], inner[1::2], strict=True)))
    try:
        data = node.scalar()
    except HclError as error:
        return syntax.Unreadable(node.place, str(error))
    if type(data) is not str:
        return syntax.Literal(node.place, Value(data, node.place))
    if has_templates and "{" in data:
        return parse_template(data, node.place)
    return string_literal(data, node.place)


class _JsonAttribute(Attribute):
    def __init__(self, name: str, place: Location, node: _Node) -> None:
        super().__init__(name, place, partial(_expression, node, has_templates=True))
        self._node = node

    @property
    def literal(self) -> Expression:
        return _expression(self._node, has_templates=False)


class JsonBody(Body):
    is_json = True

    def __init__(self, node: _Node) -> None:
        self._node = node

    @classmethod
    def of(cls, text: str, file: str) -> "JsonBody":
        return cls(_Reader(text, file).document())

    @cached_property
    def _entries(self) -> list[tuple[str, Location, _Node]]:
        pairs = (pair for each in self._node.objects() for pair in each.pairs())
        return [(name, key.place, node) for key, node in pairs if (name := key.scalar()) != _COMMENT_KEY]

    @cached_property
    def attributes(self) -> Mapping[str, Attribute]:
        return {name: _JsonAttribute(name, place, node) for name, place, node in self._entries}

    @property
    def block_types(self) -> Sequence[str]:
        return list({name: None for name, _, node in self._entries if _could_be_blocks(node)})

    def blocks(self, block_type: str, labels: int = 0) -> Sequence[Block]:
        found: list[tuple[tuple[str, ...], Location, _Node]]
        found = [((), place, node) for name, place, node in self._entries if name == block_type]
        for _ in range(labels):
            found = [
                ((*path, key.scalar()), key.place, inner)
                for path, _, node in found
                for each in node.objects()
                for key, inner in each.pairs()
            ]
        return [
            Block(block_type, path, JsonBody(each), place if each is node else each.place)
            for path, place, node in found
            for each in node.objects()
        ]


def _could_be_blocks(node: _Node) -> bool:
    return node.token == "{" or (node.token == "[" and all(each.token == "{" for each in node.inner))
