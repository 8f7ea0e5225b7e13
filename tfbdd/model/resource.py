"""What every reader produces: resources, the links between them, and the plan that holds them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.plain import Path
from tfbdd.model.redaction import Secrets
from tfbdd.model.report import Location, SourceUsed
from tfbdd.model.values import ABSENT, Marks, Unknown, untraceable

Result = TypeVar("Result")

VERBS = ("create", "update", "replace", "delete", "forget", "import", "move", "change")
MODES = ("data", "provider", "variable", "output", "module")
"""What a plan declares besides managed resources."""


class Link(msgspec.Struct, frozen=True):
    """One end's view of a reference between two resources."""

    other: "Resource"
    argument: str
    outgoing: bool
    sure: bool = True
    """False when the plan does not say which of several instances is meant."""
    owning: bool = False
    """True between a companion and the resource whose setting it holds."""
    optional: bool = False
    """True when the reference may not be made at all."""

    @property
    def holds(self) -> bool:
        """A resource that refers to one of several is linked to one for sure, whichever it is."""
        return self.sure or (self.outgoing and not self.optional)


class Resource:
    """Anything that a Given can select: also a data source, provider, variable, output or module."""

    __slots__ = ("actions", "address", "exists_if", "mode", "name", "plan", "type")

    omits_unset = False
    """Whether an attribute that the author left out has no key at all, instead of a null."""

    tag_attributes: ClassVar[Collection[str]] = ()
    """The attributes that hold tags or labels."""
    tag_copies: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Those of them that only repeat another, each with those that it can repeat."""

    def __init__(self, plan: "Plan", address: str, type_: str, name: str, mode: str) -> None:
        self.plan = plan
        self.address = address
        self.type = type_
        self.name = name
        self.mode = mode
        self.actions: tuple[str, ...] = ()
        self.exists_if: Unknown | None = None  # set when it may not exist at all

    @property
    def values(self) -> dict[str, Any] | Unknown:
        """The attributes that it will really have, with its companions' settings and default tags."""
        raise NotImplementedError

    @property
    def metadata(self) -> dict[str, Any]:
        return {"address": self.address, "mode": self.mode, "type": self.type, "name": self.name}

    @property
    def verbs(self) -> frozenset[str]:
        """Those of `VERBS` that the plan does to it."""
        return frozenset()

    @property
    def earlier(self) -> "Resource | None":
        """The same resource before the change, unless it is new."""
        return None

    def as_deleted(self) -> "Resource":
        """Return the object that goes away: for a replacement, the one with the last values."""
        return self

    def links(self, type_: str | None = None, every_argument: bool = False) -> Sequence[Link]:
        """Return its links, or only those to resources of one type.

        A companion shows on its owners' type only through its owning argument, unless `every_argument`.
        """
        return ()

    def hidden_links(self, type_: str | None = None, every_argument: bool = False) -> Iterator[Link]:
        """Yield the links that it may have through references which the input does not record."""
        return iter(())

    def hidden_referrers(self, type_: str, every_argument: bool = False) -> Iterator[Link]:
        """Yield those of its hidden links that come from resources which show no link to its type."""
        return iter(())

    def hidden_value(self, path: Path) -> Unknown | None:
        """Return an unknown if the unset value at `path` may be written in a way that the input hides."""
        return None

    def configured(self, name: str) -> Any:
        """Return a setting of its block that is no attribute, such as `count`; `ABSENT` if there is none."""
        return ABSENT

    def paths_to(self, name: str) -> Sequence[tuple[str, ...]]:
        """Return the places where its type has an attribute of this name, given in lower case."""
        return ()

    def has_path(self, names: tuple[str, ...]) -> bool:
        """Tell whether two or more names, in lower case, lead into an attribute of its type."""
        return False

    def names_setting(self, name: str, is_banned: bool = False) -> bool:
        """Tell whether a name, as it is spelled, can only mean an attribute of its type, or another type."""
        return False

    def depth_of_free_keys(self, path: Path) -> int | None:
        """Return the length of the path to the tags, or other map of free keys, that a value lies in."""
        return None

    def wrote_empty(self, attribute: str) -> bool:
        """Tell whether an empty string or map is the author's, not the provider's way to say "not set"."""
        return True

    def default(self, path: Path) -> Any:
        """Return the plain value that the attribute at `path` gets when it is unset."""
        return untraceable("it is not set, so the provider will pick it")

    def marks(self) -> Marks:
        """Return the parts of `values` that the input marks as secret."""
        return None

    def lender(self, path: Path) -> "Resource | None":
        """Return the companion that the value at `path` comes from, if any."""
        return None

    def location(self, path: Path) -> Location | None:
        """Return the file and line of a value, where the input itself tells."""
        return None


class Plan:
    """An index over one input. Readers fill it, and override what their input can show."""

    kind = "plan"
    shows_changes = False
    shows_drift = False
    shows_configuration = False
    shows_links = True
    """False when references were cut out of the input, so that a missing link proves nothing."""

    def __init__(self) -> None:
        self.by_type: dict[str, list[Resource]] = {}
        """The managed resources that will exist."""
        self.removed: list[Resource] = []
        """Those that are only destroyed or forgotten, and deposed objects."""
        self.unseen: list[Resource] = []
        """Stand-ins for what the input does not show, which may be resources of any type."""
        self.parameter_names: frozenset[str] = frozenset()
        self.notices: list[str] = []
        self._worked_out: dict[object, Any] = {}
        self.found_secrets: list[str] = []
        """Secrets that turn up during the run. Append each before a finding can show it."""

    @property
    def source_used(self) -> SourceUsed | None:
        """The source that has been asked for values or lines so far."""
        return None

    def resources(self) -> Iterator[Resource]:
        for resources in self.by_type.values():
            yield from resources

    @cached_property
    def changes(self) -> dict[str, int] | None:
        """The number of managed resources that it does each of `VERBS` to."""
        if not self.shows_changes:
            return None
        alike = Counter(each.verbs for each in (*self.resources(), *self.removed) if each.mode == "managed")
        return {verb: sum(count for verbs, count in alike.items() if verb in verbs) for verb in VERBS}

    def at(self, address: str) -> Resource | None:
        """Return the resource that will exist at an address."""
        return next((each for each in self.resources() if each.address == address), None)

    def selectable(self) -> Iterator[Resource]:
        """Yield everything that a scenario can select."""
        yield from self.resources()
        yield from self.removed
        for mode in MODES:
            yield from self.declared(mode)

    def types_named(self, name: str, case_sensitive: bool) -> list[str]:
        """Return the types of the plan that a name means, as the plan spells them."""
        spelled = self._spellings.get(name.lower())
        return [spelled] if spelled is not None and (spelled == name or not case_sensitive) else []

    def is_type_name(self, name: str) -> bool:
        """Tell whether a key, in lower case, names a resource type, be it in the plan or not."""
        provider, separator, _ = name.partition("::" if "::" in name else "_")
        return bool(separator) and provider in self._providers

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name.lower(): name for name in self.by_type}

    @cached_property
    def _providers(self) -> set[str]:
        return {name.replace("::", "_").partition("_")[0] for name in self._spellings}

    def declared(self, mode: str) -> Sequence[Resource]:
        """Return each `data`, `provider`, `variable`, `variable value`, `output` or `module`."""
        return ()

    def drifted(self) -> Sequence[Resource]:
        return ()

    def earlier(self) -> "Plan":
        """Return the estate as it is before the change. Only for a plan that `shows_changes`."""
        raise NotImplementedError

    def secrets(self) -> Secrets:
        """Search the whole input for secrets. That takes time, and matters only for text that is shown."""
        raise NotImplementedError

    @property
    def can_be_judged_apart(self) -> bool:
        """What one scenario has had worked out has no bearing on the next, unless it is a secret."""
        return False

    def copied_secrets(self, resource: Resource, attribute: str) -> Sequence[frozenset[str]]:
        """Return the short secrets that are known to flow into an attribute without a mark."""
        return ()

    def once(self, work_out: Callable[["Plan"], Result]) -> Result:
        """Return what a function makes of this plan. It is kept for as long as the plan is, and no longer."""
        if work_out not in self._worked_out:
            self._worked_out[work_out] = work_out(self)
        result: Result = self._worked_out[work_out]
        return result

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)
