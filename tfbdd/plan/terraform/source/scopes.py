"""One instance of a module: what each name in it stands for. Everything is worked out once, on demand."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial

from tfbdd.model.caching import cached_property
from tfbdd.model.values import Value, pending
from tfbdd.plan.terraform.hcl.errors import Gap, HclError, gap
from tfbdd.plan.terraform.hcl.evaluation import evaluate, evaluate_lazily
from tfbdd.plan.terraform.hcl.scope import Budget, Lazy, Scope, whole
from tfbdd.plan.terraform.hcl.syntax import Attribute
from tfbdd.plan.terraform.hcl.types import BOOL, STRING, from_json
from tfbdd.plan.terraform.source.declarations import MODES, Name
from tfbdd.plan.terraform.source.modules import Module
from tfbdd.plan.terraform.source.planned import Key, Planned
from tfbdd.plan.terraform.source.repetition import Instances, Repetition
from tfbdd.plan.terraform.source.resources import resource_reference
from tfbdd.plan.terraform.source.secrets import SourceSecrets
from tfbdd.plan.terraform.source.sections import Section
from tfbdd.plan.terraform.source.spelling import instance_address
from tfbdd.plan.terraform.source.variables import Port, placed

_STEPS_PER_INSTANCE = 20
_CYCLE = gap("it refers to itself")


class Evaluation:
    """What all the module instances of one plan share."""

    def __init__(self, planned: Planned) -> None:
        self.planned = planned
        self.budget = Budget()
        self.secrets = SourceSecrets(planned.found_secrets)
        self.port: Callable[[Section], Port] = cache(partial(Port, budget=self.budget))


class ModuleScope(Scope):
    def __init__(
        self, evaluation: Evaluation, module: Module, parent: "ModuleScope | None" = None, key: Key = None
    ) -> None:
        super().__init__(evaluation.budget)
        self.evaluation = evaluation
        self.module = module
        self.parent = parent
        self.key = key
        self.address: str = instance_address(parent.address, module.calls[-1], key) if parent else ""
        self._values: dict[Name, Value | Lazy] = {}
        self._repetitions: dict[Section, Repetition] = {}
        self._children: dict[tuple[str, Key], ModuleScope] = {}

    def child(self, name: str, key: Key) -> "ModuleScope":
        if (name, key) not in self._children:
            self._children[name, key] = ModuleScope(self.evaluation, self.module.child(name), self, key)
        return self._children[name, key]

    def repetition(self, section: Section) -> Repetition:
        if section not in self._repetitions:
            self._repetitions[section] = Repetition(section, self)
        return self._repetitions[section]

    @cached_property
    def caller(self) -> Scope:
        """The scope in which its call's arguments are worked out."""
        assert self.parent is not None
        return self.parent.repetition(self.module.call).scope_of(self.key)

    def value_of(self, attribute: Attribute, scope: Scope) -> Value:
        """Work out an argument that is written in this module."""
        self._note_secrets(attribute, scope)
        return placed(evaluate(attribute.expression, scope), attribute.place)

    def _lazy_value_of(self, attribute: Attribute) -> Value | Lazy:
        self._note_secrets(attribute, self)
        value = evaluate_lazily(attribute.expression, self)
        return placed(value, attribute.place) if isinstance(value, Value) else value

    def _note_secrets(self, attribute: Attribute, scope: Scope) -> None:
        if self.module.declarations.calls_sensitive:
            self.evaluation.secrets.add_wrapped(attribute.expression, scope)

    def resolve(self, name: str) -> Value | Lazy:
        if name in ("var", "local", "module", "path", "terraform", "tofu"):
            return _Prefix(self, (name,), 2)
        if name in MODES:
            return _Prefix(self, (MODES[name],), 3)
        if name in ("self", "each", "count"):
            raise Gap(f"{name} has no value here")
        return _Prefix(self, ("managed", name), 3)

    def named(self, name: Name) -> Value | Lazy:
        """Return what a whole name stands for, such as `("local", "tags")`."""
        value = self._values.get(name)
        if value is None:
            self._values[name] = _CYCLE
            try:
                value = self._work_out(name)
            except Gap as error:
                value = gap(str(error))
            self._values[name] = value
        return value

    def _work_out(self, name: Name) -> Value | Lazy:
        match name:
            case ("var", variable):
                return self._variable(variable)
            case ("local", local):
                return self._local(local)
            case ("output", output):
                return self._output(output)
            case ("module", call):
                return self._call(call)
            case (mode, type_, resource):
                repetition = self.repetition(self.declared(name))
                block = (self.address, mode, type_, resource)
                return resource_reference(self.evaluation.planned, block, repetition)
        return self._setting(".".join(name).replace("tofu.", "terraform."))

    def declared(self, name: Name) -> Section:
        section = self.module.declarations.blocks.get(name)
        if section is None:
            raise Gap(f"the source does not declare {'.'.join(name[1:])}")
        return section

    def _local(self, name: str) -> Value | Lazy:
        attribute = self.module.declarations.locals.get(name)
        if attribute is None:
            raise Gap(f"the source does not declare local.{name}")
        value = self._lazy_value_of(attribute)
        return self.evaluation.secrets.marked(name, value) if isinstance(value, Value) else value

    def _variable(self, name: str) -> Value:
        port = self.evaluation.port(self.declared(("variable", name)))
        if self.parent is None:
            return self.evaluation.secrets.marked(name, self._root_variable(name, port))
        argument = self.module.call.attribute(name)
        value = port.take(self.parent.value_of(argument, self.caller) if argument else None)
        if port.is_secret:
            self.evaluation.secrets.add(value)
        return self.evaluation.secrets.marked(name, value)

    def _root_variable(self, name: str, port: Port) -> Value:
        recorded = (self.evaluation.planned.document.variables or {}).get(name, {})
        if "value" not in recorded:
            return Value(gap(f"the plan does not hold var.{name}").data, secret=port.is_secret)
        value = port.take(from_json(recorded["value"]))
        # The plan does not say where a value came from. The default's own parts know their lines.
        is_default = port.default is not None and repr(port.default.plain()) == repr(value.plain())
        return port.take(None) if is_default else value

    def _output(self, name: str) -> Value | Lazy:
        section = self.declared(("output", name))
        attribute = section.attribute("value")
        if attribute is None:
            raise Gap(f"the output {name} has no value")
        value, port = self._lazy_value_of(attribute), self.evaluation.port(section)
        return port.take(whole(value)) if port.is_secret or port.type else value

    def _call(self, name: str) -> Lazy:
        repetition = self.repetition(self.declared(("module", name)))

        @cache
        def outputs(key: Key) -> Lazy:
            self.budget.spend(_STEPS_PER_INSTANCE)
            return _Outputs(self.child(name, key))

        def is_planned(key: Key) -> bool:
            return self.evaluation.planned.has_module(instance_address(self.address, name, key))

        if repetition.kind is None:
            return outputs(None)
        return Instances(repetition.kind == "count", repetition.keys, outputs, is_planned)

    def _setting(self, name: str) -> Value:
        workspace = self.module.library.tree.workspace
        known = {
            "path.module": self.module.package.folder,
            "path.root": ".",
            "terraform.workspace": workspace,
        }
        if text := known.get(name):
            return Value(text)
        if name == "terraform.workspace":
            return Value(pending(name, note="only the binary plan records the workspace"), type=STRING)
        if name in ("path.cwd", "terraform.applying"):
            unknown = pending(name, note="the plan does not record it")
            return Value(unknown, type=STRING if name == "path.cwd" else BOOL)
        raise Gap(f"{name} is not known")

    def read_file(self, path: str) -> bytes:
        return self.module.disk(needs_whole_folder=False).read(path)

    def file_exists(self, path: str) -> bool:
        return any(self.module.disk(needs_whole_folder).exists(path) for needs_whole_folder in (False, True))

    def list_files(self, folder: str) -> Sequence[str]:
        return self.module.disk(needs_whole_folder=True).list(folder)

    def shown_path(self, path: str) -> str:
        return self.module.library.shown(self.module.package, path)

    def plan_timestamp(self) -> str:
        return self.evaluation.planned.document.timestamp or super().plan_timestamp()


class _Prefix(Lazy):
    """The start of a name, such as `var` or `data.aws_ami`."""

    def __init__(self, scope: ModuleScope, start: Name, length: int) -> None:
        self._scope = scope
        self._start = start
        self._length = length

    def get(self, key: str | int) -> Value | Lazy:
        name = (*self._start, str(key))
        return (
            self._scope.named(name) if len(name) == self._length else _Prefix(self._scope, name, self._length)
        )

    def whole(self) -> Value:
        raise Gap(f"{self._start[-1]} is not a value")


class _Outputs(Lazy):
    def __init__(self, scope: ModuleScope) -> None:
        self._scope = scope

    @property
    def _names(self) -> Collection[str]:
        return self._scope.module.declarations.named("output")

    def get(self, key: str | int) -> Value | Lazy:
        if key not in self._names:
            raise HclError("the module has no such output")
        return self._scope.named(("output", str(key)))

    def whole(self) -> Value:
        return self._whole

    @cached_property
    def _whole(self) -> Value:
        return Value({name: whole(self.get(name)) for name in sorted(self._names)})
