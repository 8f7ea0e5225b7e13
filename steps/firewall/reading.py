"""Finding the firewall rules in whatever a scenario has selected."""

import re

from tfbdd.stepapi import Group, Node, Outcome, Problem, Unusable

from . import aws, azure, google
from .rule import Rule, unknown_rule

_READERS = (aws.read_rule, azure.read_rule, google.read_rule)
_RULE_LISTS = ("ingress", "SecurityGroupIngress", "security_rule")
_SHOWN = "(?i)port|address_prefix|^allow$|^match$|^source$"
_GROUPS = frozenset(
    {"aws_security_group", "aws_default_security_group", "aws_network_acl", "aws_default_network_acl"}
    | {"AWS::EC2::SecurityGroup", "azurerm_network_security_group"}
)
"""A group without rules may have no key that shows what it is."""
_OTHER_LISTS = {
    "aws_lightsail_instance_public_ports": "port_info",
    "AWS::Lightsail::Instance": "Networking",
    "Networking": "Ports",
    "azurerm_firewall_nat_rule_collection": "rule",
    "azurerm_firewall_policy_rule_collection_group": "nat_rule_collection",
    "nat_rule_collection": "rule",
    "google_compute_firewall_policy_with_rules": "rule",
    "google_compute_network_firewall_policy_with_rules": "rule",
    "google_compute_region_network_firewall_policy_with_rules": "rule",
}
"""Lists of rules under a name that alone would not show it, by the type or block that holds them."""


def rules_in(item: Node, inbound_only: bool) -> tuple[list[Rule], Outcome]:
    """Return the rule that an item is, the rules of a list, or the inbound rules of a group.

    The outcome fails whatever could not be read, so that no unread shape passes for a closed firewall.
    """
    rules: list[Rule] = []
    unread: list[Problem] = []
    _collect(item, inbound_only, rules, unread)
    return rules, Outcome(unread)


def _collect(item: Node, inbound_only: bool, rules: list[Rule], unread: list[Problem]) -> None:
    own_place = None if isinstance(item, Group) else _place(item)
    for node in item.elements():
        place = own_place or _place(node)
        names = node.names
        lists = [key for key in (*_RULE_LISTS, _OTHER_LISTS.get(place, "")) if key in names]
        if lists or ((place in _GROUPS or place in _OTHER_LISTS) and not node.unknown):
            for key in lists:
                _collect(node.child(key), True, rules, unread)
        elif node.unknown and (possible := _possible_rules(node, inbound_only)) is not None:
            rules += possible
        elif not node.blank or not node.path:
            try:
                rule = _read(node, place)
            except Unusable as unusable:
                unread.append(Problem(unusable.node, unusable.wanted, undecided=unusable.node.unknown))
                continue
            if rule is None:
                wanted = "be a security group, network ACL or firewall, or one of their rules"
                unread.append(Problem(node, wanted, "holds no firewall rules that this step can read"))
            elif not inbound_only:
                rules.append(rule)
            elif rule.inbound:
                rule.hangs_on(rule.unknown_direction)
                rules.append(rule)


def _possible_rules(node: Node, inbound_only: bool) -> list[Rule] | None:
    """Return the rules that an unknown chooses among. It matters only if one of them does."""
    options = node.possibilities()
    rules: list[Rule] = []
    unread: list[Problem] = []
    for option in options:
        if not option.blank:
            _collect(option, inbound_only, rules, unread)
    for rule in rules:
        rule.hangs_on(node)
    return rules if options and not unread else None


def _read(node: Node, place: str) -> Rule | None:
    if node.unknown:
        return unknown_rule(node, aws.is_inbound(place))
    for read in _READERS if node.is_map else ():
        if (rule := read(node, place)) is not None:
            rule.node = _or_secret_part(rule.node)
            return rule
    return None


def _or_secret_part(node: Node) -> Node:
    """Ports and ranges are shown cut and joined, which masking by text would miss on a whole resource."""
    marks = node.resource.marks() if node.resource is not None and node.parent is None else None
    keys = node.names if marks is True else marks or ()
    return next((node.child(key) for key in keys if key in node.names and re.search(_SHOWN, key)), node)


def _place(node: Node) -> str:
    """Return the name of the attribute that holds a value, or for a whole resource its type."""
    resource = node.resource
    while node.parent is not None and node.parent.resource is resource:
        if type(node.key) is str:
            return node.key
        node = node.parent
    return resource.type if resource is not None else ""
