"""One firewall rule, whichever cloud it is from, and the helpers that fill it."""

from collections.abc import Sequence

import msgspec

from tfbdd.stepapi import Node, Unusable, as_number

from .port_set import ALL_PORTS, PortSet, ports_named
from .traffic import EVERYTHING, Traffic, on_ports, protocol_named


class Rule(msgspec.Struct, gc=False):
    node: Node
    traffic: Traffic = 0
    """What it applies to for sure."""
    possible: Traffic = 0
    """What it applies to if its unknown parts turn out at their widest."""
    waits_on: Node | None = None
    """The unknown that makes those two differ."""
    ranges: Sequence[str] = ()
    """The known addresses of the far end, as written."""
    unknown_ranges: Sequence[Node] = ()
    is_internal: bool = False
    """It is only for packets from inside the cloud, whatever their addresses."""
    spares_insiders: bool = False
    """It denies only packets from the internet, whatever their addresses."""
    inbound: bool = True
    unknown_direction: Node | None = None
    denies: bool = False
    priority: float | Node | None = None
    """The lowest goes first. A node if it is unknown."""
    versions: Sequence[int] = (4, 6)
    """The IP versions for which a deny rule covers every destination."""

    def hangs_on(self, unknown: Node | None) -> None:
        """Note an unknown that decides whether the rule applies at all."""
        if unknown is not None:
            self.traffic, self.waits_on = 0, unknown

    def add(self, protocol: Traffic | Node, ports: PortSet, unknown_ports: Node | None = None) -> None:
        if isinstance(protocol, Node):
            self.possible |= on_ports(EVERYTHING, ports if unknown_ports is None else ALL_PORTS)
            self.waits_on = protocol
            return
        sure = on_ports(protocol, ports)
        self.traffic |= sure
        self.possible |= sure if unknown_ports is None else protocol
        if unknown_ports is not None:
            self.waits_on = unknown_ports


def unknown_rule(node: Node, inbound: bool) -> Rule:
    return Rule(node, possible=EVERYTHING, waits_on=node, unknown_ranges=[node], inbound=inbound)


def texts(node: Node, *keys: str) -> tuple[list[str], list[Node]]:
    """Return the known and the unknown values under these keys, be they single or lists."""
    known: list[str] = []
    unknown: list[Node] = []
    names = node.names
    for key in keys:
        if key not in names or (child := node.child(key)).blank:
            continue
        for each in child.elements() if child.is_list else (child,):
            if each.unknown:
                unknown.append(each)
            elif not each.blank:
                known.append(each.text())
    return known, unknown


def texts_in_blocks(node: Node, blocks: str, *keys: str) -> tuple[list[str], list[Node]]:
    """The same, for the keys of each block in a list."""
    known: list[str] = []
    unknown: list[Node] = []
    for block in node.get(blocks).elements():
        found = ([], [block]) if block.unknown else texts(block, *keys)
        known += found[0]
        unknown += found[1]
    return known, unknown


def word(node: Node, *keys: str) -> tuple[str, Node | None]:
    """Return a setting in lower case, empty if it has no known value, and its node if it is unknown."""
    known, unknown = texts(node, *keys)
    return known[0].lower() if known else "", unknown[0] if unknown else None


def protocol_of(node: Node, *keys: str) -> Traffic | Node:
    name, unknown = word(node, *keys)
    if unknown is not None:
        return unknown
    protocol = protocol_named(name)
    if protocol is None:
        raise Unusable(node.get(next((key for key in keys if key in node.names), keys[0])), "name a protocol")
    return protocol


def listed_ports(node: Node, *keys: str) -> tuple[PortSet, Node | None]:
    """Read ports that are written as text. None at all, or `*`, is every port."""
    known, unknown = texts(node, *keys)
    ports = 0 if known or unknown else ALL_PORTS
    for item in ",".join(known).split(",") if known else ():
        named = ALL_PORTS if item.strip().lower() in ("*", "any") else ports_named(item)
        if named is None:
            raise Unusable(node.child(next(key for key in keys if not node.get(key).blank)), "hold ports")
        ports |= named
    return ports, unknown[0] if unknown else None


def priority_of(node: Node, *keys: str) -> float | Node | None:
    number, unknown = word(node, *keys)
    return as_number(number) if unknown is None else unknown
