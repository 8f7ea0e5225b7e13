"""Reading Google Cloud firewall rules and the rules of firewall policies."""

from tfbdd.stepapi import Node, Unusable, untraceable

from .addresses import versions_covered
from .rule import Rule, listed_ports, priority_of, protocol_of, texts, texts_in_blocks, word

_EVERYWHERE = "0.0.0.0/0"
_OTHER_SOURCES = ("source_tags", "source_service_accounts")
_FIREWALL_KEYS = frozenset({"source_ranges", "destination_ranges", "network", *_OTHER_SOURCES})
_OTHER_ENDS = (
    "secure_tags",
    "secure_tag",
    "address_groups",
    "fqdns",
    "region_codes",
    "threat_intelligences",
    "networks",
)
_TARGETS = (
    "target_resources",
    "target_secure_tag",
    "target_secure_tags",
    "target_service_accounts",
    "target_forwarding_rules",
)
_INTERNAL_CONTEXTS = ("non_internet", "intra_vpc", "vpc_networks")


def read_rule(node: Node, place: str) -> Rule | None:
    if place in ("allow", "deny") and node.parent is not None:
        firewall = node.parent if node.parent.is_map else node.parent.parent
        if firewall is not None and _is_firewall(firewall, ""):
            return _firewall(firewall, [node], denies=place == "deny")
    if _is_firewall(node, place):
        allows = _blocks(node, "allow")
        return _firewall(node, allows or _blocks(node, "deny"), denies=not allows)
    is_inline = place == "rule" and "match" in node.names and "direction" in node.names
    if is_inline or (place.startswith("google_") and place.endswith("firewall_policy_rule")):
        return _policy_rule(node)
    if place == "google_vmwareengine_external_access_rule":
        return _external_access_rule(node)
    return None


def _is_firewall(node: Node, place: str) -> bool:
    return place == "google_compute_firewall" or (
        "allow" in node.names and not _FIREWALL_KEYS.isdisjoint(node.names)
    )


def _blocks(node: Node, key: str) -> list[Node]:
    """The provider never fills these in, so one that looks unset is a dynamic block over an unknown."""
    blocks = node.get(key)
    if blocks.unset:
        return [node.stand_in(key, untraceable("the plan does not record dynamic blocks"))]
    return [block for block in blocks.elements() if not block.blank]


def _firewall(node: Node, blocks: list[Node], denies: bool) -> Rule:
    rule = _rule(node, blocks, denies)
    if rule.inbound:
        _read_ranges(rule, node, "source_ranges", _OTHER_SOURCES)
    else:
        _read_ranges(rule, node, "destination_ranges", ())
    return rule


def _policy_rule(node: Node) -> Rule:
    match = next(iter(_blocks(node, "match")), node.get("match"))
    if not match.is_map:
        raise Unusable(match, "be a block")
    action, unknown_action = word(node, "action")
    layers = _blocks(match, "layer4_config" if "layer4_config" in match.names else "layer4_configs")
    rule = _rule(node, layers, denies=action in ("deny", "goto_next"))
    rule.priority = priority_of(node, "priority")
    rule.hangs_on(unknown_action)
    far, near = ("src", "dest") if rule.inbound else ("dest", "src")
    _read_ranges(rule, match, f"{far}_ip_ranges", tuple(f"{far}_{name}" for name in _OTHER_ENDS))
    context, unknown_context = word(match, f"{far}_network_context", f"{far}_network_scope")
    rule.is_internal = context in _INTERNAL_CONTEXTS
    rule.hangs_on(unknown_context)
    if rule.denies:
        _narrow(rule, match, near)
        _narrow_to_target_type(rule)
        rule.spares_insiders = context == "internet"
        if context not in ("", "unspecified", "internet"):
            rule.versions = ()
    return rule


def _narrow(deny: Rule, match: Node, near: str) -> None:
    """A deny rule for some machines leaves the others to the rules behind it."""
    ranges, unknown_ranges = texts(match, f"{near}_ip_ranges")
    targets = [each for name in _TARGETS for each in deny.node.get(name).elements() if not each.blank]
    if ranges and not unknown_ranges:
        deny.versions = versions_covered(ranges, private_too=True)
    if not all(each.unknown for each in targets):
        deny.versions = ()
    for unknown in (*unknown_ranges, *targets):
        deny.hangs_on(unknown if unknown.unknown else None)


def _narrow_to_target_type(deny: Rule) -> None:
    """A deny rule closes nothing if its policy allows traffic to another type of target."""
    rules = deny.node.parent
    beside = rules.children() if rules is not None and rules.is_list else []
    allows = [each for each in beside if word(each, "action")[0] not in ("deny", "goto_next")]
    types = [word(each, "target_type") for each in (deny.node, *allows)]
    if len({name or "instances" for name, unknown in types if unknown is None}) > 1:
        deny.versions = ()
    for _, unknown in types:
        deny.hangs_on(unknown)


def _external_access_rule(node: Node) -> Rule:
    action, unknown_action = word(node, "action")
    rule = Rule(node, denies=action == "deny")
    rule.ranges, rule.unknown_ranges = texts_in_blocks(
        node, "source_ip_ranges", "ip_address", "ip_address_range"
    )
    rule.add(protocol_of(node, "ip_protocol"), *listed_ports(node, "destination_ports"))
    rule.hangs_on(unknown_action)
    return rule


def _rule(node: Node, blocks: list[Node], denies: bool) -> Rule:
    direction, unknown_direction = word(node, "direction")
    rule = Rule(node, inbound=direction != "egress", unknown_direction=unknown_direction, denies=denies)
    disabled, unknown_disabled = word(node, "disabled")
    for block in blocks if disabled != "true" else ():
        if block.unknown:
            rule.add(block, 0, block)
        elif block.is_map:
            rule.add(protocol_of(block, "protocol", "ip_protocol"), *listed_ports(block, "ports"))
        else:
            raise Unusable(block, "be a block")
    rule.hangs_on(unknown_disabled)
    return rule


def _read_ranges(rule: Rule, node: Node, key: str, other_keys: tuple[str, ...]) -> None:
    """A rule that names no far end of any kind is for every IPv4 address."""
    rule.ranges, rule.unknown_ranges = texts(node, key)
    if rule.ranges or rule.unknown_ranges:
        return
    others = [each for name in other_keys for each in node.get(name).elements() if not each.blank]
    if not others:
        rule.ranges = [_EVERYWHERE]
    elif all(each.unknown and each.parent is node for each in others):  # such a list may be empty
        rule.unknown_ranges = others[:1]
