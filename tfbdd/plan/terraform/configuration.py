"""The plan's `configuration`: module bodies, and the instances that calls make of them."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from tfbdd.model.caching import cached_property
from tfbdd.model.errors import too_deep
from tfbdd.plan.terraform.addresses import last_call
from tfbdd.plan.terraform.document import NULL, damaged
from tfbdd.plan.terraform.expressions import Expression


class Declaration(Struct):
    """A `resource` or `data` block."""

    type: str
    name: str
    mode: str = "managed"
    provider_config_key: str = ""
    expressions: dict[str, Any] = {}
    count_expression: Any = None
    for_each_expression: Any = None
    depends_on: list[str] = []
    provisioners: list[dict[str, Any]] = []


class Call(Struct, dict=True):
    source: str | None = None
    version_constraint: str | None = None
    expressions: dict[str, Any] = {}
    count_expression: Any = None
    for_each_expression: Any = None
    depends_on: list[str] = []
    module: Raw = NULL

    @cached_property
    def wired(self) -> frozenset[str]:
        """The variables that it sets to anything but a constant."""
        return frozenset(name for name, each in self.expressions.items() if not Expression(each).is_constant)


class Body(Struct, dict=True):
    resources: list[Declaration] = []
    module_calls: dict[str, Call] = {}
    outputs: dict[str, dict[str, Any]] = {}
    variables: dict[str, dict[str, Any]] = {}

    @cached_property
    def declarations(self) -> dict[tuple[str, str, str], Declaration]:
        return {(each.mode, each.type, each.name): each for each in self.resources}

    def references(self) -> set[str]:
        """Return the references of all the expressions that the plan records of this module."""
        blocks: list[Declaration | Call] = [*self.resources, *self.module_calls.values()]
        recorded = [[each.expressions, each.count_expression, each.for_each_expression] for each in blocks]
        outputs = [each.get("expression") for each in self.outputs.values()]
        return set(Expression([*recorded, *outputs]).references())


class Scope:
    """One instance of a module, in which references resolve."""

    __slots__ = ("address", "body", "call", "key", "parent")

    def __init__(
        self, address: str, body: Body, parent: "Scope | None", call: Call | None, key: int | str | None
    ) -> None:
        self.address = address
        self.body = body
        self.parent = parent
        self.call = call
        self.key = key

    def outputs(self) -> list[Expression]:
        return [Expression(each.get("expression")) for each in self.body.outputs.values()]

    def qualify(self, local: str) -> str:
        return f"{self.address}.{local}" if self.address else local


class Modules:
    def __init__(self, root: Raw, addresses: Iterable[str]) -> None:
        self._bodies: dict[bytes, Body] = {}
        self._of_call: dict[int, Body] = {}
        self._addresses = addresses
        self.root = Scope("", self._decode(root), None, None, None)
        self._scopes = {"": self.root}

    def body(self, call: Call) -> Body:
        """Calls of one source carry the same text, which is decoded once."""
        if id(call) not in self._of_call:  # the bodies keep their calls alive
            data = bytes(call.module)
            if data not in self._bodies:
                self._bodies[data] = self._decode(call.module)
            self._of_call[id(call)] = self._bodies[data]
        return self._of_call[id(call)]

    @staticmethod
    def _decode(raw: Raw) -> Body:
        try:
            return msgspec.json.decode(raw, type=Body | None) or Body()
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise damaged("its configuration has the wrong shape") from None
        except RecursionError:
            raise too_deep() from None

    def scope(self, address: str) -> Scope:
        if address not in self._scopes:
            parent_address, name, key = last_call(address) or ("", "", None)
            parent = self.scope(parent_address)
            call = parent.body.module_calls.get(name)
            self._scopes[address] = Scope(address, self.body(call) if call else Body(), parent, call, key)
        return self._scopes[address]

    def seen(self, parent: Scope, name: str) -> dict[int | str | None, Scope]:
        """Return the instances of a call that hold a resource, by key."""
        return self._children.get((parent.address, name), {})

    def instances(self, parent: Scope, name: str) -> dict[int | str | None, Scope]:
        """Return the instances of a call by key. One with no resources leaves no trace, so is assumed."""
        found = self.seen(parent, name)
        call = parent.body.module_calls.get(name)
        if found or call is None or call.count_expression or call.for_each_expression:
            return found
        return {None: self.scope(parent.qualify(f"module.{name}"))}

    @cached_property
    def _children(self) -> dict[tuple[str, str], dict[int | str | None, Scope]]:
        children: dict[tuple[str, str], dict[int | str | None, Scope]] = {}
        for address in dict.fromkeys(self._addresses):
            while split := last_call(address):
                siblings = children.setdefault(split[:2], {})
                if split[2] in siblings:
                    break
                siblings[split[2]] = self.scope(address)
                address = split[0]
        return children

    def calls(self, body: Body | None = None, prefix: str = "") -> Iterator[tuple[str, Call, Body]]:
        """Yield every module call in the configuration, with an address that has no instance keys."""
        for name, call in (body or self.root.body).module_calls.items():
            called = self.body(call)
            yield f"{prefix}module.{name}", call, called
            if called.module_calls:
                yield from self.calls(called, f"{prefix}module.{name}.")

    def bodies(self) -> list[Body]:
        return list(
            {id(body): body for body in (self.root.body, *(each for *_, each in self.calls()))}.values()
        )
