"""Statements that look like the one that enforces TLS on a bucket."""

import pytest

from tests.steps.test_iam import BUCKET, deny, text
from tests.support import outcome, plan_of, resource
from tfbdd.api import check

INSECURE = {"aws:SecureTransport": "false"}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, "passed"),
        ({"Condition": {"Null": INSECURE}}, "failed"),
        ({"Condition": {"StringNotEquals": INSECURE}}, "failed"),
        ({"Principal": {"Service": "*"}}, "failed"),
        ({"Resource": BUCKET}, "failed"),
    ],
)
def test_only_a_deny_that_covers_the_objects_counts(change, expected):
    parts = {"Principal": "*", "Resource": [BUCKET, f"{BUCKET}/*"], "Condition": {"Bool": INSECURE}}
    plan = plan_of(resource("aws_s3_bucket.it", {"policy": text(deny("s3:*", **parts | change))}))
    assert outcome(check(plan, "builtin:aws", tags="id:aws-s3-tls-only").scenarios[0]) == expected
