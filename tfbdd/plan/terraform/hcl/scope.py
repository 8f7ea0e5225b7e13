"""What an expression may ask of its surroundings: names, files, and a share of the work allowed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl.errors import Gap

MAX_DEPTH = 400
"""How many values may wait on one another, such as a chain of locals."""
MAX_STEPS = 500_000
"""The work for one value, with all that it needs. A step is an operation, or a few parts that one handles."""
MAX_TOTAL_STEPS = 20_000_000
MAX_TEXT = 4_000_000
"""The characters of one string."""


class Lazy(ABC):
    """An object or tuple whose entries are worked out only when asked for, such as `var` or a resource."""

    @abstractmethod
    def get(self, key: str | int) -> "Value | Lazy | None":
        """Return an entry, or None to have it looked up in `whole()`.

        The key is as written, so it may be `"0"` for `0`. Raise `HclError` only if Terraform would.
        """

    @abstractmethod
    def whole(self) -> Value: ...

    def entries(self) -> "Sequence[Value | Lazy] | Mapping[str, Value | Lazy] | None":
        """Return all its entries, still lazy, for a splat, `for` or `length`; or None to use `whole()`."""
        return None


def whole(found: Value | Lazy) -> Value:
    return found if isinstance(found, Value) else found.whole()


class Budget:
    """The work that is left. All scopes of one plan share one."""

    def __init__(self, total: int = MAX_TOTAL_STEPS) -> None:
        self.depth = 0
        self.templates = 0
        self.sizes: dict[int, tuple[int, int, object]] = {}
        """The size and levels of large collections by their id, each with the collection to keep that id."""
        self._spent = 0
        self._total = total
        self._limit = min(MAX_STEPS, total)

    def start_value(self) -> None:
        self._limit = min(self._spent + MAX_STEPS, self._total)

    def spend(self, steps: int = 1) -> None:
        if self._spent + steps > self._limit:
            self._spent = self._limit
            raise Gap("working it out takes more steps than the limit")
        self._spent += steps


class Scope(ABC):
    """Each method may raise `Gap`. Paths are as the expression gave them."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    @abstractmethod
    def resolve(self, name: str) -> Value | Lazy:
        """Return what the first name of a reference stands for: `var`, `local`, `each`, a resource type."""

    def read_file(self, path: str) -> bytes:
        raise Gap("it reads a file that is not at hand")

    def file_exists(self, path: str) -> bool:
        raise Gap("it looks for a file that is not at hand")

    def list_files(self, folder: str) -> Sequence[str]:
        """Return the files at any depth of a folder, relative to it and with forward slashes."""
        raise Gap("it lists a folder that is not at hand")

    def shown_path(self, path: str) -> str:
        """Return the name of a file as the place of a value that it sets."""
        return path

    def plan_timestamp(self) -> str:
        raise Gap("the plan does not say when it was made")


class Names(Scope):
    """A scope with more names, such as the iterator of a dynamic block."""

    def __init__(self, outer: Scope, names: Mapping[str, Value | Lazy]) -> None:
        super().__init__(outer.budget)
        self._outer = outer
        self._names = names

    def resolve(self, name: str) -> Value | Lazy:
        return self._names[name] if name in self._names else self._outer.resolve(name)

    def read_file(self, path: str) -> bytes:
        return self._outer.read_file(path)

    def file_exists(self, path: str) -> bool:
        return self._outer.file_exists(path)

    def list_files(self, folder: str) -> Sequence[str]:
        return self._outer.list_files(folder)

    def shown_path(self, path: str) -> str:
        return self._outer.shown_path(path)

    def plan_timestamp(self) -> str:
        return self._outer.plan_timestamp()
