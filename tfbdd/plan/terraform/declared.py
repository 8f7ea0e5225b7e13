"""What a Given can select besides resources: providers, variables, outputs and module calls."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tfbdd.model.plain import Path
from tfbdd.model.report import Location
from tfbdd.model.resource import Resource
from tfbdd.model.values import Marks, Unknown, Value, union, untraceable
from tfbdd.plan.terraform.configuration import Body, Declaration
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.module_calls import ModuleCalls
from tfbdd.plan.terraform.provider_blocks import ProviderBlocks
from tfbdd.plan.terraform.references import Site, Tracer
from tfbdd.plan.terraform.secrets import Hunt, is_secret_variable


class Declared(Resource):
    __slots__ = ("_values", "found_marks")

    plan: PlanIndex

    def __init__(
        self, plan: PlanIndex, address: str, mode: str, name: str, values: dict[str, Any], marks: Marks = None
    ) -> None:
        super().__init__(plan, address, mode, name, mode)
        self._values = values
        self.found_marks = marks

    @property
    def values(self) -> dict[str, Any] | Unknown:
        return self._values

    def marks(self) -> Marks:
        return self.found_marks

    def taken(self, value: Value, path: Path) -> Any:
        """Return the plain form of a value that was worked out for it, and keep its marks."""
        raw, marks = self.plan.shown(value, path)
        self.found_marks = union(self.found_marks, marks)
        return raw

    def location(self, path: Path) -> Location | None:
        return self.plan.locate(self, path)


class Declarations:
    def __init__(
        self,
        plan: PlanIndex,
        tracer: Tracer,
        providers: ProviderBlocks,
        hunt: Hunt,
        calls: ModuleCalls,
    ) -> None:
        self._calls = calls
        self._plan = plan
        self._tracer = tracer
        self._providers = providers
        self._hunt = hunt

    def of(self, mode: str) -> list[Resource]:
        readers: dict[str, Callable[[], Iterator[Resource]]] = {
            "provider": self._provider_blocks,
            "variable": self._variables,
            "variable value": self._variable_values,
            "output": self._outputs,
            "module": self._modules,
            "data": self._data_sources,
        }
        return list(readers[mode]())

    def _with_arguments(self, declared: Declared, key: str, block: Expression, in_root: bool) -> Declared:
        """Give it the arguments of a block that is no resource, and so has no planned values."""

        def work_out(expression: Expression, path: Path) -> Any:
            return declared.taken(self._providers.argument(key, in_root, expression, path), path)

        def argument(expression: Expression, path: Path) -> Any:
            if expression.is_constant:
                return expression.constants()
            return Unknown(trace=partial(work_out, expression), path=path)

        declared._values |= _arguments(block, (), argument)
        root = Site(self._plan.modules.root)
        declared.found_marks = {
            name: True
            for name, each in block.items()
            if any(map(self._hunt.in_variable, self._tracer.trace(each, root).variables))
        }
        return declared

    def _provider_blocks(self) -> Iterator[Resource]:
        configs = self._plan.provider_configs
        for key, provider in configs.items():
            # A module that only requires a provider is listed too, but inherits the root's configuration.
            if provider.module_address and not provider.expressions and provider.name in configs:
                continue
            labels = {
                "name": provider.name,
                "alias": provider.alias,
                "version_constraint": provider.version_constraint,
            }
            values: dict[str, Any] = {name: label for name, label in labels.items() if label is not None}
            declared = Declared(self._plan, f"provider.{key}", "provider", provider.name, values)
            recorded = Expression(provider.expressions)
            for name in self._providers.blocks_not_recorded(provider.name, recorded):
                values[name] = Unknown(trace=partial(self._dynamic_blocks, declared, key), path=(name,))
            yield self._with_arguments(declared, key, recorded, not provider.module_address)

    def _dynamic_blocks(self, provider: Declared, key: str, path: Path) -> Any:
        return provider.taken(self._providers.dynamic_blocks(key, str(path[0])), path)

    def _variable(self, name: str, values: dict[str, Any], field: str) -> Resource:
        declaration = self._plan.modules.root.body.variables.get(name, {})
        secret = name in self._hunt.feeding_variables or is_secret_variable(
            name, declaration, values.get(field)
        )
        return Declared(
            self._plan, f"var.{name}", "variable", name, values, {field: True} if secret else None
        )

    def _variables(self) -> Iterator[Resource]:
        for name, values in self._plan.modules.root.body.variables.items():
            yield self._variable(name, values, "default")

    def _variable_values(self) -> Iterator[Resource]:
        for name, value in self._plan.variable_values.items():
            yield self._variable(name, {"value": value}, "value")

    def _bodies(self) -> Iterator[tuple[str, Body]]:
        yield "", self._plan.modules.root.body
        yield from ((f"{address}.", body) for address, _, body in self._plan.modules.calls())

    def _outputs(self) -> Iterator[Resource]:
        given = self._plan.document.planned_values or self._plan.document.values
        planned = (given and given.outputs) or {}
        outputs = {
            ("", name): {"value": each.value, "sensitive": each.sensitive} for name, each in planned.items()
        }
        for prefix, body in self._bodies():
            for name, output in body.outputs.items():
                expression = Expression(output.get("expression"))
                value = expression.constants() if expression.is_constant else expression.references()
                described = {key: each for key, each in output.items() if key != "expression"}
                outputs[prefix, name] = (
                    {"sensitive": False} | outputs.get((prefix, name), {}) | described | {"value": value}
                )
        for (prefix, name), values in outputs.items():
            labels = {"address": name, "type": planned[name].type if not prefix and name in planned else None}
            marks: Marks = {"value": True} if is_secret_variable(name, values, values["value"]) else None
            yield Declared(self._plan, f"{prefix}output.{name}", "output", name, labels | values, marks)

    def _modules(self) -> Iterator[Resource]:
        for address, call, _ in self._plan.modules.calls():
            values = self._calls.values(address, call)
            yield Declared(self._plan, address, "module", address.rpartition(".")[2], values)

    def _data_sources(self) -> Iterator[Resource]:
        plan = self._plan
        yield from plan.data
        listed = {(each.module, each.type, each.name) for each in plan.data}
        for module in dict.fromkeys(["", *plan.module_addresses]) if plan.complete else ():
            scope = plan.modules.scope(module)
            for block in scope.body.resources:
                repeated = block.count_expression or block.for_each_expression
                if block.mode == "data" and not repeated and (module, block.type, block.name) not in listed:
                    yield self._unread(scope.qualify(""), block)

    def _unread(self, prefix: str, block: Declaration) -> Resource:
        """Return a data source that only the configuration shows, as old versions leave them."""
        source = Declared(self._plan, f"{prefix}data.{block.type}.{block.name}", "data", block.name, {})
        source.type = block.type
        if self._plan.document.timestamp:  # these versions list all that they read
            source.exists_if = untraceable("the plan does not read it, so it is probably not enabled")
        return self._with_arguments(source, "", Expression(block.expressions), not prefix)


def _arguments(expression: Expression, path: Path, argument: Callable[[Expression, Path], Any]) -> Any:
    if (blocks := expression.blocks) is not None:
        return [_arguments(block, (*path, position), argument) for position, block in enumerate(blocks)]
    if expression.is_block or not path or type(path[-1]) is int:
        return {name: _arguments(inner, (*path, name), argument) for name, inner in expression.items()}
    return argument(expression, path)
