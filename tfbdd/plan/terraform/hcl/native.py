"""The blocks and arguments of the native syntax. Each level is read only when it is looked into."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from tfbdd.model.report import Location
from tfbdd.plan.terraform.hcl import scanning
from tfbdd.plan.terraform.hcl.errors import HclError
from tfbdd.plan.terraform.hcl.expressions import parse_argument
from tfbdd.plan.terraform.hcl.scanning import NAME, SPACE, SPACE_AND_LINES
from tfbdd.plan.terraform.hcl.syntax import Attribute, Block, Body
from tfbdd.plan.terraform.hcl.templates import unescaped

_ITEM = re.compile(rf"{SPACE_AND_LINES}(?:({NAME}){SPACE}(=)?)?")
_LABEL = re.compile(rf'(?:"((?:[^"\\\n]++|\\.)*)"|({NAME})){SPACE}')

_Items = tuple[dict[str, Attribute], dict[str, list[Block]]]


class NativeBody(Body):
    __slots__ = ("_end", "_header", "_place", "_read", "_start", "_text")

    def __init__(self, text: str, start: int, end: int, header: int, place: Location) -> None:
        """`place` is that of the position `header`, where its block begins."""
        self._text = text
        self._start = start
        self._end = end
        self._header = header
        self._place = place
        self._read: _Items | None = None

    @property
    def attributes(self) -> Mapping[str, Attribute]:
        return (self._read or self._items())[0]

    @property
    def block_types(self) -> Sequence[str]:
        return list((self._read or self._items())[1])

    def blocks(self, block_type: str, labels: int = 0) -> Sequence[Block]:
        blocks = (self._read or self._items())[1].get(block_type, ())
        return [block for block in blocks if len(block.labels) == labels]

    def _items(self) -> _Items:
        text, position, place = self._text, self._start, self._place
        lines = scanning.Lines(text, self._header, place)
        attributes: dict[str, Attribute] = {}
        blocks: dict[str, list[Block]] = {}
        try:
            while (item := _ITEM.match(text, position, self._end)) and (name := item[1]):
                place = lines.place(item.start(1))
                if item[2] is None:
                    block, position = self._block(item, place)
                    blocks.setdefault(name, []).append(block)
                    continue
                if name in attributes:
                    raise HclError("an argument is set twice")
                position = scanning.end_of_argument(text, item.end())
                parse = partial(parse_argument, text, item.end(), position, place)
                attributes[name] = Attribute(name, place, parse)
        except HclError as error:
            raise scanning.syntax_error(place, str(error)) from None
        except RecursionError:
            raise scanning.syntax_error(place, "templates are nested too deeply") from None
        if item and item.end() < self._end:
            raise scanning.syntax_error(lines.place(item.end()), "expected an argument or a block")
        self._read = attributes, blocks
        return self._read

    def _block(self, item: re.Match[str], place: Location) -> tuple[Block, int]:
        text, position = self._text, item.end()
        labels = []
        while text[position : position + 1] != "{":
            label = _LABEL.match(text, position)
            if label is None:
                raise HclError("expected = or {")
            labels.append(label[2] or unescaped(label[1]))
            position = label.end()
        end = scanning.end_of_braces(text, position + 1)
        body = NativeBody(text, position + 1, end - 1, item.start(1), place)
        return Block(item[1], tuple(labels), body, place), end
