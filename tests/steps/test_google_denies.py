"""Which inline deny rules of a Google policy close a port."""

import pytest

from tests.support import PENDING, UNSET, verdict

POLICY = "google_compute_region_network_firewall_policy_with_rules"
NO_SSH = "Then it must not be open to the internet on port 22"


def rule(action, priority, target_type=UNSET, **match):
    match |= {"src_ip_ranges": ["0.0.0.0/0"], "layer4_config": [{"ip_protocol": "tcp", "ports": ["22"]}]}
    values = {"action": action, "priority": priority, "direction": "INGRESS", "match": [match]}
    return values | {"target_type": target_type}


@pytest.mark.parametrize(
    ("denied", "allowed", "expected"),
    [
        (UNSET, UNSET, "passed"),
        ("INSTANCES", UNSET, "passed"),
        ("INTERNAL_MANAGED_LB", "INTERNAL_MANAGED_LB", "passed"),
        ("INTERNAL_MANAGED_LB", UNSET, "failed"),
        (UNSET, "INTERNAL_MANAGED_LB", "failed"),
        (PENDING, "INSTANCES", "unknown"),
    ],
)
def test_a_deny_speaks_only_for_its_type_of_target(denied, allowed, expected):
    rules = [rule("deny", 1, denied), rule("allow", 2, allowed)]
    assert verdict(NO_SSH, {"rule": rules}, POLICY) == expected


@pytest.mark.parametrize(
    ("context", "expected"), [("UNSPECIFIED", "passed"), ("INTERNET", "failed"), ("INTRA_VPC", "failed")]
)
def test_a_deny_for_one_network_context_leaves_the_others_open(context, expected):
    rules = [rule("deny", 1, src_network_context=context), rule("allow", 2)]
    step = "Then it must not have tcp protocol and port 22 for 10.0.0.0/8"
    assert verdict(step, {"rule": rules}, POLICY) == expected


@pytest.mark.parametrize(("context", "expected"), [("INTERNET", "passed"), ("NON_INTERNET", "failed")])
def test_a_deny_for_the_internet_closes_a_port_to_it(context, expected):
    rules = [rule("deny", 1, src_network_context=context), rule("allow", 2)]
    assert verdict("Then it must not be open to the internet on port 22", {"rule": rules}, POLICY) == expected
