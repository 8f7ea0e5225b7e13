"""The index over a CloudFormation template and the stacks that it nests."""

from collections.abc import Mapping, Sequence
from typing import Any

from tfbdd.model.caching import cached_property
from tfbdd.model.errors import TfbddError
from tfbdd.model.redaction import Secrets
from tfbdd.model.resource import Resource
from tfbdd.model.text import Text
from tfbdd.model.values import AtLeast, Encoded, Value
from tfbdd.plan.cloudformation import declared
from tfbdd.plan.cloudformation.cycles import refuse_cycles
from tfbdd.plan.cloudformation.files import TemplateFiles
from tfbdd.plan.cloudformation.parameters import is_secret, supplied_values
from tfbdd.plan.cloudformation.resource import Site, TemplateResource
from tfbdd.plan.cloudformation.stack import Stack
from tfbdd.plan.ownership import UNNAMED
from tfbdd.plan.resource import Owners, Pool, ReadResource
from tfbdd.plan.secrets import Collector
from tfbdd.plan.settled import SettledPlan
from tfbdd.providers.companions import Companion


class TemplatePlan(SettledPlan):
    kind = "template"

    def __init__(self, data: bytes, path: str, parameters: Mapping[str, Any]) -> None:
        super().__init__()
        files = TemplateFiles(data, path)
        self.nested = files.nested
        """The templates of the nested stacks, by their real paths."""
        self.parameter_names = frozenset(files.root.section("Parameters"))
        self._by_address: dict[str, list[TemplateResource]] = {}
        self._every_owner: dict[Companion, Pool] = {}
        root = Stack(Site(self, files.root, self._by_address), files, supplied_values(parameters))
        try:
            root.deploy()
        except RecursionError:
            cause = "the template's conditions, functions or nested stacks depend on each other too deeply"
            raise TfbddError(cause, "Shorten the longest chain of them.", path) from None
        self.stacks = list(root.with_nested())
        refuse_cycles(resource for stack in self.stacks for resource in stack.resources.values())

    def at(self, address: str) -> ReadResource | None:
        return self._by_address[address][-1] if address in self._by_address else None

    def possible_owners(self, companion: ReadResource, kind: Companion, named: Pool) -> Owners:
        """An owner in the template is named by a reference or by its name. Any other value means none."""
        if type(companion.own) is not dict:
            if kind not in self._every_owner:
                self._every_owner[kind] = Pool(each for type_ in kind.owners for each in self.managed(type_))
            return Owners(self._every_owner[kind], False)
        links = [each for each in companion.references() if each.argument == kind.argument]
        referred = [
            each.other
            for each in links
            if isinstance(each.other, ReadResource) and each.other.type in kind.owners
        ]
        if named:
            chosen = [each for each in named.resources if each in referred]
            return Owners(Pool(chosen), True) if len(chosen) == 1 else Owners(named, False)
        return Owners(Pool(referred if named is UNNAMED else ()), False)

    def declared(self, mode: str) -> Sequence[Resource]:
        return self._declared.get(mode, ())

    @cached_property
    def _declared(self) -> dict[str, list[Resource]]:
        return {
            "variable": list(declared.variables(self.stacks[0])),
            "variable value": list(declared.variable_values(self.stacks[0])),
            "output": [output for stack in self.stacks for output in declared.outputs(stack)],
        }

    def secrets(self) -> Secrets:
        collector = Collector()
        for stack in self.stacks:
            for name, declaration in stack.template.section("Parameters").items():
                if is_secret(name, declaration):
                    collector.add_declared(
                        [declaration.get("Default").plain(), stack.parameters[name].plain()]
                    )
            named = [*stack.parameters.values(), *stack.outputs.values()]
            for value in (
                *named,
                *(resource.properties for resource in [*stack.resources.values(), *stack.made]),
            ):
                _collect(collector, value)
        return collector.secrets()


def _collect(collector: Collector, value: Value) -> None:
    collector.search(_with_possibilities(value))
    for part in value.walk():
        if part.secret:
            collector.add_marked(part.plain())


def _with_possibilities(value: Value) -> Any:
    """Return a plain value in which each unknown is a list of what is known of it."""
    shape = value.shape.text if type(value.shape) is Encoded else value.shape
    if type(shape) is Text:
        return shape.known_parts
    if type(shape) is AtLeast:
        return _with_possibilities(Value(shape.entries))
    if type(value.data) is dict:
        return {key: _with_possibilities(each) for key, each in value.data.items()}
    if value.unknown or type(value.data) is list:
        return [_with_possibilities(each) for each in value.parts()]
    return value.data
