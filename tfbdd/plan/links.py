"""Links between resources, worked out one type at a time and in both directions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby

from msgspec.structs import replace

from tfbdd.model.resource import Link, Resource
from tfbdd.plan.ownership import Ownership
from tfbdd.plan.resource import Pool, ReadPlan, ReadResource
from tfbdd.providers.companions import as_companion, owner_types_of

_LARGE_POOL = 100
"""Among more possible owners than this, one undecided companion stands for all those like it."""


Run = tuple[Link, ...]
"""Links that resources have in common are one object, so that N which each refer to M others cost N + M."""
_Index = dict[Resource, list[Run]]


class Links:
    def __init__(self, plan: ReadPlan, ownership: Ownership) -> None:
        self._plan = plan
        self._ownership = ownership
        self._outgoing: dict[tuple[ReadResource, str | None], Run] = {}
        self._shared: dict[tuple[int, str], tuple[Iterable[Link], Run, set[Resource]]] = {}
        self._narrowed: dict[tuple[int, str], Run] = {}
        self._incoming: dict[tuple[str | None, str | None, bool], _Index] = {}
        self._owned: dict[str | None, _Index] = {}

    def of(self, resource: ReadResource, type_: str | None, every_argument: bool) -> Sequence[Link]:
        if resource.mode != "managed":
            return ()
        to_owners = tuple(link for link in self._to_owners(resource) if type_ in (None, link.other.type))
        referred = self._of_type(self._referred_by(resource, type_), type_)
        referring = self._referring(resource, type_, every_argument)
        runs = [run for run in (to_owners, referred, *referring, *self._companions(resource, type_)) if run]
        return runs[0] if len(runs) == 1 else list(chain.from_iterable(runs))

    def _of_type(self, links: Run, type_: str | None) -> Run:
        if type_ is None or not links:
            return links
        if (id(links), type_) not in self._narrowed:  # `_outgoing` keeps them alive
            self._narrowed[id(links), type_] = tuple(link for link in links if link.other.type == type_)
        return self._narrowed[id(links), type_]

    def _referring(self, resource: ReadResource, type_: str | None, every_argument: bool) -> Sequence[Run]:
        """A companion shows on its owners' type only through its owning argument."""
        if type_ is not None and not every_argument and resource.type in owner_types_of(type_):
            return ()
        end = resource.type if type_ and self._plan.traces_by_type else None
        if (type_, end, every_argument) not in self._incoming:
            made = partial(self._made_by, end=end, every_argument=every_argument)
            self._incoming[type_, end, every_argument] = self._index(type_, made)
        return self._incoming[type_, end, every_argument].get(resource, ())

    def _companions(self, resource: ReadResource, type_: str | None) -> Sequence[Run]:
        if type_ not in self._owned:
            self._owned[type_] = self._index(type_, self._owned_by)
        return self._owned[type_].get(resource, ())

    def _index(self, type_: str | None, made_by: Callable[[str], Iterator[tuple[Resource, Run]]]) -> _Index:
        """Index the links that resources of one type, or of all, make."""
        incoming: _Index = {}
        for holder_type in self._plan.by_type if type_ is None else [type_]:
            for other, run in made_by(holder_type):
                incoming.setdefault(other, []).append(run)
        return incoming

    def _made_by(self, type_: str, end: str | None, every_argument: bool) -> Iterator[tuple[Resource, Run]]:
        """Yield the resources that those of a type refer to, each with the links as it sees them."""
        owner_types = () if every_argument else owner_types_of(type_)
        for _, alike in groupby(self._plan.managed(type_), lambda holder: id(self._referred_by(holder, end))):
            holders = list(alike)
            runs: dict[object, Run] = {}
            for link in self._referred_by(holders[0], end):
                if link.other.type not in owner_types:
                    manner = link.argument, link.sure, link.optional, link.owning, link.other.exists_if
                    if manner not in runs:
                        runs[manner] = tuple(_reversed(holder, link) for holder in holders)
                    yield link.other, runs[manner]

    def _owned_by(self, type_: str) -> Iterator[tuple[Resource, Run]]:
        large_pools: set[Pool] = set()
        for holder in self._plan.managed(type_) if as_companion(type_) else ():
            for link in self._to_owners(holder, large_pools):
                yield link.other, (_reversed(holder, link),)

    def _to_owners(self, holder: ReadResource, large_pools: set[Pool] | None = None) -> Iterator[Link]:
        for kind in as_companion(holder.type):
            for owners in self._ownership.of(holder, kind):
                if large_pools is not None and len(owners.pool) > _LARGE_POOL:
                    if owners.pool in large_pools:
                        continue
                    large_pools.add(owners.pool)
                may_be_nobody = not owners.sure and len(owners.pool) == 1
                for owner in owners.pool.resources:
                    yield Link(owner, kind.argument, True, owners.sure, True, optional=may_be_nobody)

    def _referred_by(self, holder: ReadResource, end: str | None) -> Run:
        """Return at least its links to resources of the type `end`, or else all."""
        end = end if self._plan.traces_by_type else None
        links = self._outgoing.get((holder, end))
        if links is None:
            links = self._outgoing[holder, end] = self._without_repeats(holder, holder.references(end))
        return links

    def _without_repeats(self, holder: ReadResource, made: Iterable[Link]) -> Run:
        """Also leave out a link to the holder itself, and those that ownership stands for."""
        known = self._shared.get((id(made), holder.type))
        if known is None:
            owning = {(kind.argument, owner) for kind in as_companion(holder.type) for owner in kind.owners}
            links = tuple(
                link for link in dict.fromkeys(made) if (link.argument, link.other.type) not in owning
            )
            known = made, links, {link.other for link in links}
            if isinstance(made, tuple):
                self._shared[id(made), holder.type] = known
        _, links, others = known
        return tuple(link for link in links if link.other is not holder) if holder in others else links


def _reversed(holder: Resource, link: Link) -> Link:
    """The other end has the link only if the holder exists, as it does under one and the same condition."""
    exists = holder.exists_if is None or holder.exists_if is link.other.exists_if
    return replace(
        link, other=holder, outgoing=False, sure=link.sure and exists, optional=link.optional or not exists
    )
