"""Where a Terraform plan keeps secrets, marked or not, and where it copies them to."""

from collections.abc import Iterator, Mapping
from typing import Any

from tfbdd.model.caching import cached_property
from tfbdd.model.plain import Path, as_text, decoded, entries
from tfbdd.model.redaction import LONG_SECRET, Secrets
from tfbdd.plan.secrets import Collector
from tfbdd.plan.terraform.document import decode
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.masks import pruned
from tfbdd.plan.terraform.provider_blocks import ProviderBlocks
from tfbdd.plan.terraform.references import Tracer
from tfbdd.plan.terraform.survey import may_hold_secrets
from tfbdd.providers.schemas import BUNDLED
from tfbdd.providers.secrets import could_be_credential, is_credential, rules, texts_of

_HOPS = 3


def is_secret_variable(name: str, declaration: Mapping[str, Any], value: Any) -> bool:
    return bool(declaration.get("sensitive")) or (is_credential(name) and could_be_credential(value))


class Hunt:
    """The search of one plan. Nothing is done until it is asked for, and nothing twice."""

    def __init__(self, plan: PlanIndex, tracer: Tracer, providers: ProviderBlocks) -> None:
        self._plan = plan
        self._tracer = tracer
        self._providers = providers
        self._in_variables: dict[str, frozenset[str]] = {}
        self._short: dict[str | Instance, frozenset[str]] = {}

    @cached_property
    def secrets(self) -> Secrets:
        collector = Collector()
        self._add_providers(collector)
        self._add_modules(collector)
        self._add_outputs(collector)
        for name in self._plan.variable_values:
            self._add_root_variable(collector, name)
        for instance in self._suspects():
            _add_instance(collector, instance)
        return collector.secrets()

    def _suspects(self) -> Iterator[Instance]:
        for instances in self._plan.instance_lists():
            yield from may_hold_secrets(instances)

    def _add_root_variable(self, collector: Collector, name: str) -> None:
        declaration = self._plan.modules.root.body.variables.get(name, {})
        _add_variable(collector, name, declaration, self._plan.variable_values[name])

    def _add_providers(self, collector: Collector) -> None:
        for provider in self._plan.provider_configs.values():
            collector.search(self._probable_values(Expression(provider.expressions)))

    def _probable_values(self, expression: Expression) -> Any:
        if (blocks := expression.blocks) is not None:
            return list(map(self._probable_values, blocks))
        if expression.is_block:
            return {name: self._probable_values(inner) for name, inner in expression.items()}
        return self._plan.probable_value(expression)

    def _add_modules(self, collector: Collector) -> None:
        modules = self._plan.modules
        for body in modules.bodies():
            for declaration in body.resources:
                provisioners = (each.get("expressions") for each in declaration.provisioners)
                for expressions in (declaration.expressions, *provisioners):
                    collector.search(Expression(expressions).constants())
            for name, variable in body.variables.items():
                _add_variable(collector, name, variable, variable.get("default"))
            for name, output in body.outputs.items():
                _add_output(
                    collector, name, Expression(output.get("expression")).constants(), output.get("sensitive")
                )
            for call in body.module_calls.values():
                variables = modules.body(call).variables
                for name, expression in call.expressions.items():
                    _add_variable(
                        collector, name, variables.get(name, {}), Expression(expression).constants()
                    )

    def _add_outputs(self, collector: Collector) -> None:
        document = self._plan.document
        earlier = document.prior_state and document.prior_state.values
        for values in (document.planned_values, document.values, earlier):
            for name, output in ((values and values.outputs) or {}).items():
                _add_output(collector, name, output.value, output.sensitive)
        for name, change in (document.output_changes or {}).items():
            _add_output(collector, name, change.before, change.before_sensitive)
            _add_output(collector, name, change.after, change.after_sensitive)

    def in_variable(self, name: str) -> frozenset[str]:
        """Return the secrets in the value of a root variable."""
        if name not in self._in_variables:
            collector = Collector()
            self._add_root_variable(collector, name)
            self._in_variables[name] = frozenset(collector.texts())
        return self._in_variables[name]

    def _short_secrets(self, source: str | Instance) -> frozenset[str]:
        if source not in self._short:
            secrets = self.in_variable(source) if isinstance(source, str) else _in_instance(source)
            self._short[source] = frozenset(secret for secret in secrets if len(secret) < LONG_SECRET)
        return self._short[source]

    def copied_into(self, instance: Instance, attribute: str) -> list[frozenset[str]]:
        """Return the short secrets that reach an attribute from a variable, a data source or its own input.

        They come as one set for each source: joining them would copy a large variable's for each resource.
        """
        holders = (each for each in (instance, instance.lender((attribute,))) if isinstance(each, Instance))
        sources = {source for holder in holders for source in self._sources(holder, attribute, _HOPS)}
        return [secrets for secrets in map(self._short_secrets, sources) if secrets]

    def _sources(self, instance: Instance, attribute: str, hops: int) -> Iterator[str | Instance]:
        """Yield the root variables and the instances whose values an attribute may repeat."""
        repeating = rules("copies")["of_input"]
        if attribute in repeating:
            yield instance
        if self._renderers and type(text := instance.attributes.get(attribute)) is str:
            yield from self._renderers.get(_texts_in(text), ())
        if attribute in ("tags", "tags_all"):
            attribute = "tags"
            if declaration := instance.declaration:
                yield from self._providers.default_tag_variables(declaration.provider_config_key)
        expression = instance.arguments.get(attribute)
        if not expression:
            return
        ends = self._tracer.of(instance, expression)
        yield from ends.variables
        for target in ends.targets if hops else ():
            read = str(target.attribute[0]) if target.attribute else "json"
            for source in target.instances if read in repeating or read.startswith("tags") else ():
                yield source
                yield from self._sources(source, read, hops - 1)

    @cached_property
    def _renderers(self) -> dict[frozenset[str], list[Instance]]:
        """The data sources with short secrets, by what they render: it may be passed on through a local."""
        renderers: dict[frozenset[str], list[Instance]] = {}
        for source in filter(self._short_secrets, may_hold_secrets(self._plan.data)):
            for text in map(source.attributes.get, rules("copies")["of_input"]):
                if type(text) is str:
                    renderers[_texts_in(text)] = [source]
        return renderers

    @cached_property
    def feeding_variables(self) -> set[str]:
        """The root variables that only the attribute which receives them shows to be secret."""
        received: dict[str, set[str]] = {}
        for instance in self._suspects():
            secrets = _in_instance(instance)
            for _, expression in instance.arguments.items() if secrets else ():
                for name in self._tracer.of(instance, expression).variables:
                    received.setdefault(name, set()).update(secrets)
        values = self._plan.variable_values
        return {name for name, secrets in received.items() if not secrets.isdisjoint(texts_of(values[name]))}


def _add_variable(collector: Collector, name: str, declaration: Mapping[str, Any], value: Any) -> None:
    if declaration.get("sensitive"):
        collector.add_declared(value)
    else:
        collector.search({name: value})


def _add_output(collector: Collector, name: str, value: Any, mask: Any) -> None:
    collector.search({name: value})
    for _, part in _marked_parts(value, pruned(mask)):
        collector.add_marked(part)


def _add_instance(collector: Collector, instance: Instance) -> None:
    marks = instance.own_marks()
    for values in map(decode, instance.slices):
        collector.search(values)
        for path, part in _marked_parts(values, marks):
            collector.add_marked(part, by_provider=_is_marked_by_provider(instance, path, part))


def _is_marked_by_provider(instance: Instance, path: Path, value: Any) -> bool:
    if not as_text(value):
        return False
    schema = BUNDLED.schema_of(instance.type, instance.mode)
    if schema is not None and (attribute := schema.at(path)) is not None:
        return attribute.sensitive
    # Terraform takes no sensitive value for a key, so one that is its own key was marked afterwards.
    return type(value) is str and value in str(instance.entry.index or "")


def _in_instance(instance: Instance) -> set[str]:
    collector = Collector()
    _add_instance(collector, instance)
    return collector.texts()


def _marked_parts(value: Any, mask: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if mask is True:
        yield path, value
    elif mask:
        for key, inner in entries(value):
            if key in mask:
                yield from _marked_parts(inner, mask[key], (*path, key))


def _texts_in(document: str) -> frozenset[str]:
    """Providers lay a document out anew, so it is recognised by the texts in it."""
    return frozenset(texts_of(decoded(document)))
