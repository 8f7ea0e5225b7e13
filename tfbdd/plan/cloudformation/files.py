"""The template that was given, and those that it nests."""

import os

from tfbdd.model.caching import cached_property
from tfbdd.model.files import MAX_TEXT_BYTES, read_bytes
from tfbdd.plan.cloudformation.limits import Budget
from tfbdd.plan.cloudformation.template import Template


class TemplateFiles:
    def __init__(self, data: bytes, path: str) -> None:
        self._data = data
        self.budget = Budget()
        self.root = self._read(data, path)
        self.nested: dict[str, Template] = {}
        """The templates of the nested stacks, by their real paths."""

    def _read(self, data: bytes, path: str) -> Template:
        self.budget.left += len(data)
        return Template(data, path)

    def at(self, path: str) -> Template:
        real = os.path.realpath(path)
        if real not in self.nested:
            self.nested[real] = self._read(read_bytes(path, "template", MAX_TEXT_BYTES), path)
        return self.nested[real]

    @cached_property
    def is_on_disk(self) -> bool:
        """Tell whether the root's path is its own, and not just a label for its bytes."""
        path = self.root.path
        is_alike = path != "-" and os.path.isfile(path) and os.path.getsize(path) == len(self._data)
        return is_alike and read_bytes(path, "template", MAX_TEXT_BYTES) == self._data
