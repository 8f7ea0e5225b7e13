"""Which protocols and ports a firewall opens to one address range."""

import re
from collections.abc import Iterator

import msgspec

from tfbdd.stepapi import (
    PASSED,
    Node,
    Outcome,
    Regex,
    TfbddError,
    Truth,
    all_of,
    argument,
    every,
    fail,
    some,
    then,
    undecided,
)

from .arguments import unquoted
from .comparisons import as_network
from .firewall.addresses import WHOLE, blocks_named, prefix_length
from .firewall.port_set import ALL_PORTS, PortSet, parse_ports, ports_text
from .firewall.reading import rules_in
from .firewall.rule import Rule
from .firewall.shadows import Shadows
from .firewall.traffic import ICMP, OTHER, TCP, UDP, Traffic, on_ports, ports_in, protocol_named, traffic_text


class Source:
    """An address range, or a regex that every range of a rule must match."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.block = None if as_network(text) is None else blocks_named(text)[0]
        if self.block is None and not re.search(r"[*+?^$\\|(\[]", text):
            raise TfbddError(
                f'"{text}" is not an address range',
                "Write it as 0.0.0.0/0, ::/0 or 203.0.113.9, or as a regex such as 192.*",
            )
        self._regex = Regex(text, False) if self.block is None else None

    def lies_in(self, rule: Rule) -> bool:
        inner = self.block or WHOLE[4]
        return any(outer.holds(inner) for text in rule.ranges for outer in blocks_named(text))

    def counts(self, rule: Rule) -> Truth:
        """Tell whether a rule is for this source."""
        if self._regex is None:
            return self.lies_in(rule) or some(map(self._may_lie_in, rule.unknown_ranges))
        matching = (any(map(self._regex.matches, _spellings(text))) for text in rule.ranges)
        return every([bool(rule.ranges or rule.unknown_ranges), *matching, *rule.unknown_ranges])

    def _may_lie_in(self, unknown: Node) -> Truth:
        text = unknown.text_with_holes
        length = prefix_length(text) if text else None
        return (length is None or self.block is None or length <= self.block.length) and unknown


def _spellings(text: str) -> tuple[str, ...]:
    """Azure's words for everywhere must not escape a regex that was written for ranges."""
    return (text, "0.0.0.0/0", "::/0") if len(blocks_named(text)) > 1 else (text,)


class _Opening(msgspec.Struct, gc=False):
    """The ports that a rule opens to the source, for sure and at most."""

    rule: Rule
    sure: PortSet
    possible: PortSet
    waits_on: Node | None


@argument("Protocol", r"\S+")
def protocol_names(text: str) -> Traffic:
    """`tcp`, `udp`, `icmp`, or `any` or `-1` for all three."""
    protocol = protocol_named(unquoted(text))
    if protocol is None or protocol == OTHER:
        raise TfbddError(f'"{text}" is not a protocol', "Write tcp, udp, icmp or any.")
    return protocol


@argument("Ports")
def port_list(text: str) -> PortSet:
    """Ports and ranges between commas, such as `22,80-90`, or `any`."""
    return parse_ports(unquoted(text))


@argument("Source", r"\S+")
def source_range(text: str) -> Source:
    """An address, a range, or a regex such as `192.*`."""
    return Source(unquoted(text))


def _openings(
    rules: list[Rule], protocols: Traffic, ports: PortSet, source: Source, matter: PortSet
) -> Iterator[_Opening]:
    """Yield what each rule for the source opens, leaving out those with none of the ports that matter."""
    portless = protocols & (ICMP | OTHER) if protocols == ICMP or ports == ALL_PORTS else 0
    relevant = on_ports(protocols, matter) | portless

    def ports_of(traffic: Traffic) -> PortSet:
        return ALL_PORTS if traffic & portless else ports_in(traffic & protocols)

    shadows: dict[bool, Shadows] = {}
    for rule in rules:
        counts = bool(rule.possible & relevant) and not rule.denies and source.counts(rule)
        if counts is False:
            continue
        if rule.inbound not in shadows:
            one_way = [each for each in rules if each.inbound is rule.inbound and not each.spares_insiders]
            shadows[rule.inbound] = Shadows(
                one_way, source.block.version if source.block else 4, source.lies_in
            )
        denies = shadows[rule.inbound]
        sure = ports_of(denies.surely_left(rule)) if counts is True else 0
        waits_on = denies.waits_on(rule) if counts is True else counts
        yield _Opening(rule, sure, ports_of(denies.possibly_left(rule)), waits_on)


def _asked(protocols: Traffic, ports: PortSet, source: Source) -> str:
    names = ((TCP, "tcp"), (UDP, "udp"), (ICMP, "icmp"))
    protocol = next((name for each, name in names if each == protocols), "any protocol on")
    return f"{protocol} port {'any' if ports == ALL_PORTS else ports_text(ports)} to {source.text}"


def _none_of(
    item: Node, protocols: Traffic, ports: PortSet, source: Source, forbidden: PortSet, modal: str
) -> Outcome:
    rules, unread = rules_in(item, inbound_only=False)
    outcomes = [unread]
    for each in _openings(rules, protocols, ports, source, forbidden):
        if each.sure & forbidden:
            found = f"opens {traffic_text(each.rule.traffic)} to {', '.join(each.rule.ranges)}"
            outcomes.append(fail(each.rule.node, f"{modal} {_asked(protocols, ports, source)}", found))
        elif each.waits_on is not None and each.possible & forbidden:
            outcomes.append(undecided(each.waits_on))
    return all_of(outcomes)


@then("it must not have {protocols:Protocol} protocol and (port|ports) {ports:Ports} for {source:Source}")
def must_not_open(item: Node, protocols: Traffic, ports: PortSet, source: Source) -> Outcome:
    """Forbid rules that open any of the ports to an address range.

    The item is a rule, a list of rules, or a group, whose ingress rules are then used, of AWS, Azure or
    Google Cloud. A rule counts if the range lies inside one of its own: a rule for `0.0.0.0/0` counts for
    `8.8.8.8`, but not the other way.

    Example (fails):
        Given I have aws_security_group defined
        Then it must not have tcp protocol and port 22 for 0.0.0.0/0
    """
    return _none_of(item, protocols, ports, source, ports, "not open")


@then(
    "it must have {protocols:Protocol} protocol and (port|ports) {ports:Ports} for {source:Source}",
    per_resource=True,
)
def must_open(item: Node, protocols: Traffic, ports: PortSet, source: Source) -> Outcome:
    """Require the rules that cover an address range to open, between them, all of the ports.

    Example (passes):
        Given I have aws_security_group defined
        When its name is web
        Then it must have tcp protocol and port 443 for 0.0.0.0/0
    """
    rules, unread = rules_in(item, inbound_only=False)
    if not unread.passed:
        return unread
    openings = list(_openings(rules, protocols, ports, source, ports))
    closed = surely_closed = ports
    for each in openings:
        closed &= ~each.sure
        surely_closed &= ~each.possible
    if surely_closed:
        return fail(
            item,
            f"open {_asked(protocols, ports, source)}",
            f"leaves port {ports_text(surely_closed)} closed",
        )
    unknowns = (each.waits_on for each in openings if each.waits_on is not None and each.possible & closed)
    return next(map(undecided, unknowns), PASSED)


@then(
    "it must only have {protocols:Protocol} protocol and (port|ports) {ports:Ports} for {source:Source}",
    per_resource=True,
)
def must_open_exactly(item: Node, protocols: Traffic, ports: PortSet, source: Source) -> Outcome:
    """Require the rules that cover an address range to open exactly these ports.

    Other protocols and narrower ranges are not examined.

    Example (fails):
        Given I have aws_security_group defined
        When its name is dynamic-ssh
        Then it must only have tcp protocol and port 80 for 0.0.0.0/0
    """
    extra = _none_of(item, protocols, ports, source, ALL_PORTS & ~ports, "open only")
    _, unread = rules_in(item, inbound_only=False)
    return all_of([extra, must_open(item, protocols, ports, source)]) if unread.passed else extra
