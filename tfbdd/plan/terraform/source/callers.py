"""The caller's argument behind a value that a module made itself, such as by `split` or a policy document.

This is a search for the likeliest line. No verdict rests on it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from tfbdd.model.plain import as_text, decoded, entries
from tfbdd.model.report import Location
from tfbdd.model.values import Value, best
from tfbdd.plan.terraform.hcl.scope import whole
from tfbdd.plan.terraform.source.mentions import Input, Mentions
from tfbdd.plan.terraform.source.modules import Module, is_downloaded
from tfbdd.plan.terraform.source.planned import BlockName
from tfbdd.plan.terraform.source.scopes import ModuleScope
from tfbdd.plan.terraform.source.sections import Section


class Caller:
    """The nearest call of a block's module that the author wrote."""

    def __init__(self, module: ModuleScope, section: Section, mentions: Mentions) -> None:
        self._module = module.module
        self._section = section
        self._mentions = mentions
        while module.parent is not None and module.parent.module.package.is_downloaded:
            module = module.parent
        self._called = module

    def holding(self, name: str, planned: Any) -> Location | None:
        """Return the smallest part of an argument that has the most texts in common with a planned value."""
        wanted = set(_texts(planned))
        values = [self._value(each) for each in self._inputs([name], through_data=True)] if wanted else []
        place, shared_before = None, 1
        while values:
            shared = [len(wanted.intersection(_texts(value.plain()))) for value in values]
            if max(shared) < shared_before or shared.count(max(shared)) > 1:
                break
            value, shared_before = values[shared.index(max(shared))], max(shared)
            place = value.place if value.place and not is_downloaded(value.place) else place
            values = list(value.parts())
        return place

    def only_input(self, name: str) -> Location | None:
        """Return the one argument that a value can be made from."""
        return self._place_of_only(self._inputs([name]))

    def of_instances(self) -> Location | None:
        """Return the one collection that the block makes an instance for each entry of."""
        inputs = self._inputs(["count", "for_each"])
        return self._place_of_only([each for each in inputs if list(self._value(each).parts())])

    def _value(self, variable: str) -> Value:
        return whole(self._called.named(("var", variable)))

    def _place_of_only(self, variables: list[str]) -> Location | None:
        return self._called.module.call.entries[variables[0]].place if len(variables) == 1 else None

    def _inputs(self, names: Iterable[str], through_data: bool = False) -> list[str]:
        waiting = [(self._module, self._section, name) for name in names if name in self._section.entries]
        seen: set[BlockName | Input] = set()
        for module, section, name in waiting:
            for each in (self._mentions.of(module, section, name) or frozenset()) - seen:
                seen.add(each)
                if through_data and isinstance(each, BlockName) and each.mode == "data":
                    waiting += self._arguments_of(each)
        calls = self._called.module.calls
        return sorted(each.name for each in seen if isinstance(each, Input) and each.calls == calls)

    def _arguments_of(self, data: BlockName) -> list[tuple[Module, Section, str]]:
        if data.calls != self._module.calls:
            return []
        section = self._module.declarations.blocks[data.mode, data.type, data.name]
        return [(self._module, section, name) for name in section.entries]


def _texts(plain: Any) -> Iterator[str]:
    """Booleans are left out, since they agree by chance. Modules often take a list as text with commas."""
    plain = best(plain)
    plain = decoded(plain) if type(plain) is str else plain
    if type(plain) is not bool and (text := as_text(plain)):
        yield from re.split(r", ?", text)
    for _, inner in entries(plain):
        yield from _texts(inner)
