"""Secrets that only the source holds. Marks travel with values, but copies are masked by their text."""

from msgspec.structs import replace

from tfbdd.model.plain import entries
from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl.evaluation import evaluate
from tfbdd.plan.terraform.hcl.scope import Scope
from tfbdd.plan.terraform.hcl.syntax import Call, Expression
from tfbdd.providers.secrets import could_be_credential, is_credential


class SourceSecrets:
    def __init__(self, found: list[str]) -> None:
        self._found = found
        self._seen: set[str] = set()
        self._marked: dict[int, tuple[object, object]] = {}
        """By the id of a collection: the collection, to keep that id, and its marked copy."""

    def marked(self, name: str | int, value: Value) -> Value:
        """Return a local or variable with each text under a credential's name made secret.

        A copy could be masked by its text, but what `substr` or `upper` makes of it needs the mark.
        """
        data = value.data
        if type(data) is str and not value.references and is_credential(name) and could_be_credential(data):
            self.add(value)
            return replace(value, secret=True)
        if type(data) is not dict and type(data) is not list:
            return value
        if id(data) not in self._marked:  # one large map may be passed to thousands of modules
            parts = {key: self.marked(key, part) for key, part in entries(data)}
            is_same = all(part is data[key] for key, part in parts.items())
            self._marked[id(data)] = (
                data,
                data if is_same else parts if type(data) is dict else [*parts.values()],
            )
        marked = self._marked[id(data)][1]
        return value if marked is data else replace(value, data=marked)

    def add_wrapped(self, expression: Expression, scope: Scope) -> None:
        """Take what an expression hands to `sensitive()`."""
        waiting = [expression]
        for each in waiting:
            waiting += each.children()
            if isinstance(each, Call) and each.name.removeprefix("core::") == "sensitive" and each.arguments:
                self.add(evaluate(each.arguments[0], scope))

    def add(self, value: Value) -> None:
        """What comes from a resource is in the plan, which has marks of its own."""
        for part in value.walk():
            if type(part.data) is str and not part.references and part.data not in self._seen:
                self._seen.add(part.data)
                self._found.append(part.data)
