"""One plan on several cores gives exactly what it gives on one."""

import json
import math
import os
import subprocess
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest

from tfbdd.cli import forks
from tfbdd.cli.main import main
from tfbdd.engine import shares
from tfbdd.model.errors import TfbddError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

TESTS = Path(__file__).parent.parent
BENCH = TESTS / "bench"
SECRET = "hunter2-hunter2"
OWN_STEP = """
from tfbdd.stepapi import then

@then("it must be tidy")
def tidy(item):
    return True
"""


@pytest.fixture
def both(monkeypatch, capfd):
    """Run on one core and on three. Return the output, and whether the copies succeeded, if any started."""
    monkeypatch.setattr(shares, "WORTH_SHARING", 0)
    handed_back = []
    shares_of = forks._Crew.shares

    def watched(crew):
        done = shares_of(crew)
        handed_back.append(done is not None)
        return done

    monkeypatch.setattr(forks._Crew, "shares", watched)
    # Else timing decides who judges what, and a small plan is done before the copies start.
    monkeypatch.setattr(forks._Tickets, "from_the_start", lambda _: iter(()))

    def run(*arguments):
        outputs = []
        handed_back.clear()
        for cores in (1, 3):
            monkeypatch.setattr(forks, "cores", lambda cores=cores: cores)
            outputs.append((main([*map(str, arguments), "--format", "json"]), *capfd.readouterr()))
        assert outputs[0] == outputs[1]
        return outputs[0], list(handed_back)

    return run


@pytest.fixture(scope="module")
def estate(tmp_path_factory):
    path = tmp_path_factory.mktemp("estate") / "plan.json"
    subprocess.run([sys.executable, BENCH / "make_plan.py", "300", "-o", path], check=True)
    return path


def write_plan(folder, *changes, **more):
    path = folder / "plan.json"
    path.write_text(json.dumps({"format_version": "1.2", "resource_changes": changes, **more}))
    return path


def created(address, after, **change):
    type_, name = address.removeprefix("data.").split(".", 1)
    mode, action = ("data", "read") if address.startswith("data.") else ("managed", "create")
    entry = {"address": address, "mode": mode, "type": type_, "name": name.partition("[")[0]}
    return {**entry, "change": {"actions": [action], "after": after, **change}}


def write_rules(folder, *rules):
    path = folder / "rules.feature"
    scenarios = (
        f"Scenario: Rule {n}\nGiven I have {given} defined\nThen {then}\n"
        for n, (given, then) in enumerate(rules)
    )
    path.write_text("Feature: Rules\n" + "".join(scenarios))
    return path


@pytest.mark.parametrize("flags", [(), ("--only-new", "--coverage"), ("--debug",), ("-e",), ("-q",)])
def test_the_reports_are_the_same(both, estate, flags):
    (code, out, _), copies = both("-p", estate, "-f", BENCH / "policies", "-f", "builtin:aws", *flags)
    assert code == 1 and json.loads(out)["summary"]["failed"]
    assert copies == [True]


def test_waivers_are_in_the_same_states(both, estate, tmp_path):
    waivers = tmp_path / "waivers.toml"
    rules = {"R01 KMS keys rotate": 2999, "R26 Taggable resources have an owner": 2999, "None": 2999}
    rules["R25 Logs are kept for a month"] = 2001
    waivers.write_text(
        "".join(
            f'[[waiver]]\nrule = "{rule}"\naddress = "*"\nreason = "r"\nowner = "o"\nexpires = {year}-01-01\n'
            for rule, year in rules.items()
        )
    )
    (_, out, _), copies = both("-p", estate, "-f", BENCH / "policies", "--waivers", waivers)
    assert [each["state"] for each in json.loads(out)["waivers"]] == ["used", "used", "unused", "expired"]
    assert copies == [True]


def test_notices_come_in_the_same_order(both, estate, tmp_path):
    types = ("aws_sns_topik", "aws_subnett", "aws_ebs_volum", "aws_eks_clustr")
    rules = write_rules(tmp_path, *((each, "it must contain tags") for each in types))
    (_, out, _), copies = both("-p", estate, "-f", rules)
    assert len(json.loads(out)["plans"][0]["notices"]) >= 3
    assert copies == [True]


def test_slips_refuse_the_run_alike(both, estate, tmp_path):
    rules = write_rules(
        tmp_path, ("aws_kms_keys", "it must contain policy"), ("aws_s3_buckets", "it must contain bucket")
    )
    (code, _, err), copies = both("-p", estate, "-f", rules)
    assert code == 2 and "aws_kms_keys" in err and "aws_s3_buckets" in err
    assert copies == [True]


def test_a_secret_of_one_resource_is_masked_in_every_share(both, tmp_path):
    plan = write_plan(
        tmp_path,
        created("aws_db_instance.a", {"password": SECRET}),
        created("aws_sqs_queue.a", {"name": f"q-{SECRET}"}),
        created(f'data.aws_vpc.a["{SECRET}"]', {"state": "a"}),
        created(f'data.aws_vpc.a["x{SECRET}"]', {"state": "b"}),
    )
    rules = write_rules(
        tmp_path, ("aws_sqs_queue", "its name must be jobs"), ("aws_vpc data", "its state must be a")
    )
    (code, out, _), copies = both("-p", plan, "-f", rules)
    assert code == 1 and SECRET not in out and "q-(sensitive)" in out and "#2" in out
    assert copies == [True]


def secret_on_the_way(tmp_path):
    statement = {"effect": "Allow", "actions": ["s3:GetObject"], "resources": [SECRET]}
    document = created(
        "data.aws_iam_policy_document.a",
        {"statement": [statement]},
        after_unknown={"json": True},
        after_sensitive={"statement": [{"resources": [True]}]},
    )
    plan = write_plan(tmp_path, document, created("aws_sqs_queue.a", {"name": SECRET}))
    rules = write_rules(
        tmp_path,
        ("aws_iam_policy_document data", "its json must be empty"),
        ("aws_sqs_queue", "its name must be jobs"),
    )
    return "-p", plan, "-f", rules


def test_a_secret_that_a_copy_meets_leaves_the_work_to_one_process(both, tmp_path):
    (code, out, _), copies = both(*secret_on_the_way(tmp_path))
    assert code == 1 and SECRET not in out
    assert copies == [False]


def test_a_damaged_value_is_the_same_error(both, tmp_path):
    plan = write_plan(tmp_path, created("aws_sqs_queue.a", 7), created("aws_vpc.a", {"cidr_block": "x"}))
    rules = write_rules(
        tmp_path, ("aws_vpc", "it must contain cidr_block"), ("aws_sqs_queue", "it must contain name")
    )
    (code, _, err), _ = both("-p", plan, "-f", rules)
    assert code == 2 and "damaged" in err


def test_an_error_in_a_worker_is_met_again(both, estate, monkeypatch):
    def refuse(*_):
        raise TfbddError("no verdict")

    monkeypatch.setattr(shares.Judge, "result", refuse)
    (code, _, err), copies = both("-p", estate, "-f", BENCH / "policies")
    assert code == 2 and "no verdict" in err
    assert copies == [False]


def test_a_broken_feature_among_others_is_the_same_error(both, estate, tmp_path):
    for name, text in {"a": "Feature: A\n", "b": "Scenario: B\n", "c": "Feature: C\nFeature: D\n@x"}.items():
        (tmp_path / f"{name}.feature").write_text(text)
    (code, _, err), _ = both("-p", estate, "-f", tmp_path)
    assert code == 2 and "b.feature:1" in err and "c.feature" in err


def test_a_worker_that_dies_costs_no_finding(both, estate, monkeypatch):
    monkeypatch.setattr(shares.Shares, "_judge_apart", lambda *_: os._exit(9))
    (code, _, _), copies = both("-p", estate, "-f", BENCH / "policies")
    assert code == 1 and copies == [False]


def test_the_run_goes_on_where_no_process_can_be_started(both, estate, monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    (code, _, _), copies = both("-p", estate, "-f", BENCH / "policies")
    assert code == 1 and copies == []


@pytest.mark.parametrize("count", [2, 256, 257, 1000])
def test_each_number_is_dealt_once_and_this_process_gets_the_first(count, monkeypatch):
    monkeypatch.setattr(forks, "cores", lambda: 3)
    with closing(forks.Copies()) as copies:
        crew = copies(os.getpid, list, count)
        here = list(islice(crew.numbers(), 1))
        assert crew.opening() not in (None, os.getpid())
        apart = [number for each in crew.shares() for number in each]
    assert here in ([], [0]) and sorted(apart) == list(range(count - len(apart), count))
    assert len(apart) >= count - len(here) * math.ceil(count / 256)


def test_a_secret_that_this_process_meets_discards_what_the_copies_did(both, tmp_path, monkeypatch):
    def tickets(count):
        made = real(count - 1)  # the first group is kept back from the copies
        made._batches = [range(number, number + 1) for number in range(1, count)]
        made.from_the_start = lambda: iter([0])
        return made

    real = forks._Tickets
    monkeypatch.setattr(forks, "_Tickets", tickets)
    (code, out, _), copies = both(*secret_on_the_way(tmp_path))
    assert code == 1 and SECRET not in out
    assert copies == [True]


def test_a_team_s_own_steps_run_in_this_process(both, estate, tmp_path):
    steps = tmp_path / "own.py"
    steps.write_text(OWN_STEP)
    rules = write_rules(tmp_path, ("aws_kms_key", "it must be tidy"), ("aws_s3_bucket", "it must be tidy"))
    (code, _, _), copies = both("-p", estate, "-f", rules, "--steps", steps)
    assert code == 0 and copies == []
