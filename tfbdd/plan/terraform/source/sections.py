"""A block as Terraform reads it: with its overrides applied, and dynamic blocks under the name they make."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.report import Location
from tfbdd.plan.terraform.hcl.errors import Gap, HclError
from tfbdd.plan.terraform.hcl.syntax import Attribute, Block, Body, Expression, Literal

DYNAMIC = "dynamic"


class Entry(msgspec.Struct, frozen=True):
    """What a block writes under one name. In JSON it may read both as an argument and as blocks."""

    attribute: Attribute | None
    sections: "Sequence[Section]"
    place: Location

    def expressions(self) -> Iterator[Expression]:
        if self.attribute is not None:
            yield self.attribute.expression
        for section in self.sections:
            for entry in section.entries.values():
                yield from entry.expressions()


class Section:
    def __init__(self, block: Block) -> None:
        self.type = block.type
        self.labels = block.labels
        self.place = block.place
        self.is_json = block.body.is_json
        self._bodies = [block.body]

    def override_with(self, other: "Section") -> None:
        self._bodies += other._bodies

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        """What cannot be read is a `Gap`: Terraform did read it, so `try` must not catch that."""
        try:
            entries = _entries_of(self._bodies[0])
            for body in self._bodies[1:]:
                for name, entry in _entries_of(body).items():
                    if name == "lifecycle" and name in entries and entry.sections and entries[name].sections:
                        entries[name].sections[0].override_with(entry.sections[0])
                    else:
                        entries[name] = entry
        except HclError as error:
            raise Gap(str(error)) from None
        return entries

    def attribute(self, name: str) -> Attribute | None:
        entry = self.entries.get(name)
        return entry.attribute if entry else None

    def sections(self, name: str) -> "Sequence[Section]":
        entry = self.entries.get(name)
        return entry.sections if entry else ()

    def text(self, name: str) -> str | None:
        """Return an argument that is written as a plain string, such as `alias`."""
        attribute = self.attribute(name)
        expression = attribute.literal if attribute else None
        data = expression.value.data if isinstance(expression, Literal) else None
        return data if type(data) is str else None


def _entries_of(body: Body) -> dict[str, Entry]:
    blocks: dict[str, list[Block]] = {}
    for block_type in body.block_types:
        for block in _blocks_of(body, block_type):
            name = block.labels[0] if block_type == DYNAMIC and block.labels else block_type
            blocks.setdefault(name, []).append(block)
    attributes = body.attributes
    if body.is_json and DYNAMIC in body.block_types:
        attributes = {name: each for name, each in attributes.items() if name != DYNAMIC}
    entries = {name: Entry(attribute, (), attribute.place) for name, attribute in attributes.items()}
    for name, written in blocks.items():
        written.sort(key=lambda block: block.place.line)
        entries[name] = Entry(attributes.get(name), [Section(block) for block in written], written[0].place)
    return entries


def _blocks_of(body: Body, block_type: str) -> Sequence[Block]:
    if body.is_json:
        return body.blocks(block_type, int(block_type in (DYNAMIC, "provisioner")))
    return [*body.blocks(block_type), *body.blocks(block_type, 1)]
