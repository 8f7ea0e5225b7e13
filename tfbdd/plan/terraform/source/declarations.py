"""What the files of one module declare."""

import re
from collections.abc import Mapping
from typing import TypeVar

from tfbdd.model.caching import cached_property
from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl.errors import Gap, HclError
from tfbdd.plan.terraform.hcl.parsing import parse_file
from tfbdd.plan.terraform.hcl.syntax import Attribute, Body, Expression, Literal, ObjectOf
from tfbdd.plan.terraform.source.sections import Section

MODES = {"resource": "managed", "data": "data", "ephemeral": "ephemeral"}
"""The plan's word for each kind of resource block."""
_LABELS = {"resource": 2, "data": 2, "ephemeral": 2, "module": 1, "variable": 1, "output": 1}
_SENSITIVE_CALL = re.compile(rb"sensitive\s*[(/]")  # a comment may stand before the bracket

Name = tuple[str, ...]
"""A kind and its labels, such as `("managed", "aws_vpc", "main")` or `("variable", "name")`."""
_Key = TypeVar("_Key")


class Declarations:
    """Raises `Gap` if a file cannot be read, since any file may override the others."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.blocks: dict[Name, Section] = {}
        self.only_in_checks: set[Name] = set()
        self.locals: dict[str, Attribute] = {}
        self.providers: dict[tuple[str, str | None], Section] = {}
        """By local name and alias."""
        self.calls_sensitive = any(map(_SENSITIVE_CALL.search, files.values()))
        self._settings: list[Section] = []
        for file in sorted(files, key=lambda file: (_is_override(file), file)):
            try:
                self._add(parse_file(files[file].decode(errors="replace"), file), _is_override(file))
            except HclError as error:
                raise Gap(str(error)) from None

    def _add(self, body: Body, overrides: bool) -> None:
        for kind, labels in _LABELS.items():
            for block in body.blocks(kind, labels):
                _declare(self.blocks, (MODES.get(kind, kind), *block.labels), Section(block), overrides)
        for check in body.blocks("check", 1):
            for block in check.body.blocks("data", 2):
                self.only_in_checks.add(("data", *block.labels))
                self.blocks.setdefault(("data", *block.labels), Section(block))
        for block in body.blocks("provider", 1):
            _declare(
                self.providers, (block.labels[0], Section(block).text("alias")), Section(block), overrides
            )
        for block in body.blocks("locals"):
            if not overrides and not self.locals.keys().isdisjoint(block.body.attributes):
                raise Gap("a local is declared twice")
            self.locals.update(block.body.attributes)
        self._settings += map(Section, body.blocks("terraform"))

    def named(self, kind: str) -> dict[str, Section]:
        """Return the variables, outputs or module calls."""
        return self._by_kind.get(kind, {})

    @cached_property
    def _by_kind(self) -> dict[str, dict[str, Section]]:
        by_kind: dict[str, dict[str, Section]] = {}
        for name, section in self.blocks.items():
            by_kind.setdefault(name[0], {})[name[-1]] = section
        return by_kind

    def provider_source(self, local_name: str) -> str:
        """Return the provider that a local name stands for, such as `hashicorp/aws`."""
        return self._provider_sources.get(local_name, f"hashicorp/{local_name}")

    def provider_name(self, source: str) -> str | None:
        """Return the local name of a provider, if it has one here."""
        names = (*self._provider_sources, source.rpartition("/")[2])
        return next((name for name in names if self.provider_source(name) == source), None)

    @cached_property
    def _provider_sources(self) -> dict[str, str]:
        sources = {}
        for settings in self._settings:
            for required in settings.sections("required_providers"):
                for name, entry in required.entries.items():
                    if entry.attribute and (source := _source_in(entry.attribute.literal)):
                        sources[name] = "/".join(["hashicorp", *source.lower().split("/")][-2:])
        return sources


def _source_in(requirement: Expression) -> str | None:
    for key, value in requirement.entries if isinstance(requirement, ObjectOf) else ():
        if _literal(key).data == "source" and type(_literal(value).data) is str:
            return str(_literal(value).data)
    return None


def _literal(expression: Expression) -> Value:
    return expression.value if isinstance(expression, Literal) else Value(None)


def _declare(declared: dict[_Key, Section], name: _Key, section: Section, overrides: bool) -> None:
    if name not in declared:
        declared[name] = section
    elif overrides:
        declared[name].override_with(section)
    else:
        raise Gap(f"a {section.type} block is declared twice")


def _is_override(file: str) -> bool:
    stem = file.rpartition("/")[2].removesuffix(".json").rpartition(".")[0]
    return stem == "override" or stem.endswith("_override")
