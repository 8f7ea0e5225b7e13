"""What a variable or output makes of the value that it is given: its default, its type and its secrecy."""

from msgspec.structs import replace

from tfbdd.model.caching import cached_property
from tfbdd.model.report import Location
from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl.constraints import conform, type_constraint
from tfbdd.plan.terraform.hcl.errors import Gap, gap
from tfbdd.plan.terraform.hcl.evaluation import evaluate
from tfbdd.plan.terraform.hcl.scope import Budget, Lazy, Scope
from tfbdd.plan.terraform.hcl.types import Type
from tfbdd.plan.terraform.hcl.unknowns import either, is_null, not_null
from tfbdd.plan.terraform.source.sections import Section


class NoNames(Scope):
    """The scope of a constant."""

    def resolve(self, name: str) -> Value | Lazy:
        raise Gap("a constant refers to something")


def placed(value: Value, place: Location) -> Value:
    """Return a value that was written nowhere, such as one from the plan, as set at this place."""
    return value if value.place is not None else replace(value, place=place)


class Port:
    """A `variable` or `output` block. It is the same for every instance of its module."""

    def __init__(self, section: Section, budget: Budget) -> None:
        self._section = section
        self._scope = NoNames(budget)

    def _flag(self, name: str, usual: bool) -> bool:
        attribute = self._section.attribute(name)
        data = evaluate(attribute.literal, self._scope).data if attribute else usual
        if data not in (True, False, "true", "false"):
            raise Gap(f"its {name} is not a plain true or false")
        return data in (True, "true")

    @cached_property
    def is_sensitive(self) -> bool:
        return self._flag("sensitive", False)

    @cached_property
    def is_secret(self) -> bool:
        return self.is_sensitive or self._flag("ephemeral", False)

    @cached_property
    def _is_nullable(self) -> bool:
        return self._flag("nullable", True)

    @cached_property
    def type(self) -> Type | None:
        attribute = self._section.attribute("type")
        return type_constraint(attribute.literal, self._scope) if attribute else None

    @cached_property
    def written_default(self) -> Value | None:
        attribute = self._section.attribute("default")
        return placed(evaluate(attribute.literal, self._scope), attribute.place) if attribute else None

    @cached_property
    def default(self) -> Value | None:
        return self.written_default and self._converted(self.written_default)

    def take(self, given: Value | None) -> Value:
        """Return its value, given the caller's or None."""
        if given is None:
            value = self.default or gap("a variable is given no value")
        elif self._is_nullable or self.default is None:
            value = self._converted(given)
        else:
            value = self._instead_of_null(self._converted(given), self.default)
        return replace(value, secret=True) if self.is_secret else value

    def _converted(self, value: Value) -> Value:
        if self.type is None:
            return value
        converted = conform(value, self.type)
        return converted if value.place is None else placed(converted, value.place)

    @staticmethod
    def _instead_of_null(given: Value, default: Value) -> Value:
        match is_null(given):
            case True:
                return default
            case False:
                return given
        return either([not_null(given), default], given)
