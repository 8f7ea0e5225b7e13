"""The syntax tree, which is the same for native syntax and for JSON."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

import msgspec

from tfbdd.model.plain import Path
from tfbdd.model.report import Location
from tfbdd.model.values import Value


class Expression(msgspec.Struct, frozen=True, eq=False):
    place: Location

    def children(self) -> "Sequence[Expression]":
        """Return the expressions directly inside it. A type is not an expression."""
        return ()


class Literal(Expression, frozen=True, eq=False):
    value: Value


class Variable(Expression, frozen=True, eq=False):
    name: str


class Splat(msgspec.Struct, frozen=True, eq=False):
    each: "Sequence[Step]"
    """The steps that are taken from each element."""


Step = str | Expression | Splat
"""The name of an attribute, an index, or a splat."""


class Traversal(Expression, frozen=True, eq=False):
    source: Expression
    steps: Sequence[Step]

    def children(self) -> Sequence[Expression]:
        return [self.source, *_in_steps(self.steps)]


class Call(Expression, frozen=True, eq=False):
    name: str
    arguments: Sequence[Expression]
    expands_last: bool = False

    def children(self) -> Sequence[Expression]:
        is_conversion = self.name in ("convert", "core::convert") and len(self.arguments) == 2
        return self.arguments[:1] if is_conversion else self.arguments


class Operation(Expression, frozen=True, eq=False):
    operator: str
    operands: Sequence[Expression]

    def children(self) -> Sequence[Expression]:
        return self.operands


class Conditional(Expression, frozen=True, eq=False):
    condition: Expression
    if_true: Expression
    if_false: Expression

    def children(self) -> Sequence[Expression]:
        return self.condition, self.if_true, self.if_false


class TupleOf(Expression, frozen=True, eq=False):
    elements: Sequence[Expression]

    def children(self) -> Sequence[Expression]:
        return self.elements


class ObjectOf(Expression, frozen=True, eq=False):
    entries: Sequence[tuple[Expression, Expression]]

    def children(self) -> Sequence[Expression]:
        return list(chain.from_iterable(self.entries))


class For(Expression, frozen=True, eq=False):
    key_name: str | None
    value_name: str
    collection: Expression
    key: Expression | None
    """None when it makes a tuple."""
    value: Expression
    condition: Expression | None = None
    groups: bool = False

    def children(self) -> Sequence[Expression]:
        return [each for each in (self.collection, self.key, self.value, self.condition) if each is not None]


class Template(Expression, frozen=True, eq=False):
    """Parts joined as text. An `if` directive is a `Conditional` of two templates."""

    parts: Sequence[Expression]

    def children(self) -> Sequence[Expression]:
        return self.parts


class Repetition(Expression, frozen=True, eq=False):
    """The `for` directive of a template: the elements of a tuple, joined."""

    loop: For

    def children(self) -> Sequence[Expression]:
        return (self.loop,)


class Unreadable(Expression, frozen=True, eq=False):
    """An expression that does not parse. Its value is unknown."""

    reason: str


class Attribute:
    """An argument, whose expression is parsed when it is first asked for."""

    __slots__ = ("_expression", "_parse", "name", "place")

    def __init__(self, name: str, place: Location, parse: Callable[[], Expression]) -> None:
        self.name = name
        self.place = place
        self._parse = parse
        self._expression: Expression | None = None

    @property
    def expression(self) -> Expression:
        if self._expression is None:
            self._expression = self._parse()
        return self._expression

    @property
    def literal(self) -> Expression:
        """Its expression where no reference is allowed, as in a default: JSON then has no templates."""
        return self.expression


class Block(msgspec.Struct, frozen=True, eq=False):
    type: str
    labels: tuple[str, ...]
    body: "Body"
    place: Location


class Body(ABC):
    """A file or the inside of a block. It is parsed when first looked into, which may raise `HclError`."""

    __slots__ = ()

    is_json = False
    """JSON does not tell arguments from blocks: each key is in `attributes`, and `blocks` reads it too."""

    @property
    @abstractmethod
    def attributes(self) -> Mapping[str, Attribute]: ...

    @property
    @abstractmethod
    def block_types(self) -> Sequence[str]:
        """The types of its blocks, each once. In JSON, the keys that could be blocks."""

    @abstractmethod
    def blocks(self, block_type: str, labels: int = 0) -> Sequence[Block]:
        """Return the blocks of a type that have this many labels, in the order written."""


def _in_steps(steps: Sequence[Step]) -> Iterator[Expression]:
    for step in steps:
        if isinstance(step, Splat):
            yield from _in_steps(step.each)
        elif not isinstance(step, str):
            yield step


def _fixed_start(expression: Expression) -> Path:
    if type(expression) is Variable:
        return (expression.name,)
    if type(expression) is not Traversal or type(expression.source) is not Variable:
        return ()
    path: list[str | int] = [expression.source.name]
    for step in expression.steps:
        key = step.value.data if type(step) is Literal else step
        if type(key) is not str and type(key) is not int:
            break
        path.append(key)
    return tuple(path)


def as_path(expression: Expression) -> Path | None:
    """Return the names and constant indexes of an expression such as `aws.west` or `tags["Name"]`."""
    path = _fixed_start(expression)
    steps = expression.steps if isinstance(expression, Traversal) else ()
    return path if len(path) == len(steps) + 1 else None


def mentioned_paths(expression: Expression) -> set[Path]:
    """Return what an expression refers to, each as far as it is constant, but no name bound by `for`."""
    paths: set[Path] = set()
    waiting = [expression]
    for node in waiting:
        if type(node) is For:
            collection, *others = node.children()
            waiting.append(collection)
            inside = (path for each in others for path in mentioned_paths(each))
            paths.update(path for path in inside if path[0] not in (node.key_name, node.value_name))
        elif type(node) is not Variable and type(node) is not Traversal:
            waiting += node.children()
        elif path := _fixed_start(node):
            paths.add(path)
            if type(node) is Traversal and len(path) <= len(node.steps):
                waiting += _in_steps(node.steps)
        else:
            waiting += node.children()
    return paths
