"""Parameters and outputs, for the Givens that select variables and outputs."""

from collections.abc import Iterator

from msgspec.structs import replace

from tfbdd.model.resource import Resource
from tfbdd.model.values import Value
from tfbdd.plan.cloudformation.parameters import is_secret
from tfbdd.plan.cloudformation.resource import TemplateResource
from tfbdd.plan.cloudformation.stack import Stack
from tfbdd.providers.secrets import could_be_credential, is_credential

_SHOWING_VALUES = ("Default", "AllowedValues")


def _declared(
    stack: Stack, section: str, mode: str, name: str, at: Value, values: dict[str, Value]
) -> Resource:
    resource = TemplateResource(stack.site, name, mode, Value({}, at.place), None)
    resource.address = f"{stack.site.prefix}{section}.{name}"
    resource.mode = mode
    resource.properties = Value(values)
    return resource


def variables(stack: Stack) -> Iterator[Resource]:
    for name, declaration in stack.template.section("Parameters").items():
        secret = is_secret(name, declaration)
        values = {
            key: replace(each, secret=secret and key in _SHOWING_VALUES)
            for key, each in declaration.data.items()
        }
        values["sensitive"] = values.get("NoEcho", Value(False))
        yield _declared(stack, "Parameters", "variable", name, declaration, values)


def variable_values(stack: Stack) -> Iterator[Resource]:
    for name, declaration in stack.template.section("Parameters").items():
        yield _declared(stack, "Parameters", "variable", name, declaration, {"value": stack.parameters[name]})


def outputs(stack: Stack) -> Iterator[Resource]:
    for name, output in stack.outputs.items():
        values = {"address": Value(name)} | output.data
        if is_credential(name) and could_be_credential(output.get("Value").data):
            values["Value"] = replace(values["Value"], secret=True)
        yield _declared(stack, "Outputs", "output", name, output, values)
