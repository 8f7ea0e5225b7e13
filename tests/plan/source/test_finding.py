import gzip
import json
import shutil
from pathlib import Path

import pytest

from tests.plan.archives import zip_of
from tests.plan.source.recorded import PLAN, binary_plan_of, edit
from tests.plan.source.stacks import GivenPlan
from tests.support import refusal
from tfbdd.model.report import SourceUsed
from tfbdd.plan.terraform.source import trees
from tfbdd.plan.terraform.source.source import Source
from tfbdd.plan.terraform.source.whereabouts import Whereabouts, may_have_source


def opened(sources=None, path="infra/plan.json", **changes):
    plan = GivenPlan(**{key: each for key, each in PLAN.items() if key != "variables"} | changes)
    return Source(Whereabouts.of(path, sources), plan), plan.notices


def gives_values(source):
    return source.provider("aws") is not None


def used(*arguments, **changes):
    source, notices = opened(*arguments, **changes)
    return (
        (source.used.kind, Path(source.used.path).as_posix()) if gives_values(source) else " ".join(notices)
    )


def test_with_no_flag_and_no_binary_plan_there_is_no_source(infra):
    assert not may_have_source(Whereabouts.of("infra/plan.json", None))
    assert used() == ""


@pytest.mark.parametrize(
    ("name", "packed"), [("tfplan", bytes), ("any name.json", bytes), ("p.gz", gzip.compress)]
)
def test_the_snapshot_beside_the_plan_is_found_whatever_its_name(infra, name, packed):
    (infra / name).write_bytes(packed(binary_plan_of(infra)))
    (infra / "older").write_bytes(binary_plan_of(infra, "2020-01-01T00:00:00Z"))
    (infra / "function.zip").write_bytes(zip_of({"index.py": ""}))
    (infra / "cut").write_bytes(binary_plan_of(infra)[:200])
    assert used() == used("infra") == ("snapshot", f"infra/{name}")


def test_a_plan_from_no_file_has_nothing_beside_it(infra):
    Path("tfplan").write_bytes(binary_plan_of(infra))
    assert used(None, "-") == used(None, "plan 1") == used() == ""
    assert used("tfplan", "-") == used(("infra", "tfplan"), "-") == ("snapshot", "tfplan")


def test_a_snapshot_of_another_time_is_not_used(infra):
    (infra / "tfplan").write_bytes(binary_plan_of(infra, "2020-01-01T00:00:00Z"))
    assert used() == ""
    assert "was not made from infra/tfplan" in used("infra/tfplan")


def test_without_a_timestamp_a_snapshot_must_be_named(infra):
    (infra / "tfplan").write_bytes(binary_plan_of(infra, None))
    assert used(timestamp=None) == ""
    assert used("infra/tfplan", timestamp=None) == ("snapshot", "infra/tfplan")


def test_a_snapshot_of_another_configuration_is_not_used(infra):
    right = binary_plan_of(infra)
    edit(infra / "main.tf", "enable_key_rotation = true", "enable_key_rotation = false")
    (infra / "other").write_bytes(binary_plan_of(infra))
    assert "enable_key_rotation differs" in used()
    (infra / "right").write_bytes(right)
    assert used() == ("snapshot", "infra/right")


def test_of_two_snapshots_that_fit_and_differ_neither_is_used(infra):
    (infra / "a").write_bytes(binary_plan_of(infra))
    (infra / "copy").write_bytes(binary_plan_of(infra))
    assert used() == ("snapshot", "infra/a")
    edit(infra / "main.tf", "0.0.0.0/0", "10.0.0.0/8")
    (infra / "b").write_bytes(binary_plan_of(infra))
    assert "fit the plan but differ" in used()
    assert used("infra/b") == ("snapshot", "infra/b")


def test_snapshots_that_differ_only_in_their_workspace_leave_it_unknown(infra):
    edit(infra / "main.tf", "{ Environment = var.environment }", "terraform.workspace")
    for workspace in ("dev", "prod"):
        (infra / workspace).write_bytes(binary_plan_of(infra, workspace=workspace))
        tags = opened()[0].provider("aws")["default_tags"].get(0).get("tags")
        assert tags.unknown == (workspace == "prod")


def test_a_folder_that_reproduces_the_configuration_gives_values(infra):
    edit(infra / "main.tf", "locals {", "# moved down\n\nlocals {")
    (infra / "main.tf").write_bytes(
        b"\xef\xbb\xbf" + (infra / "main.tf").read_bytes().replace(b"\n", b"\r\n")
    )
    for ignored in (".hidden.tf", "main.tf~", "main.tofu", "notes.txt"):
        (infra / ignored).write_text("not { terraform")
    source, notices = opened("infra")
    assert source.module_version(("disks",)) == "1.2.0"
    assert source.resource("", "managed", "aws_sqs_queue", "jobs", None)["delay_seconds"].data == 5
    assert (source.used, notices) == (SourceUsed("folder", "infra", "values"), [])


@pytest.mark.parametrize(
    ("file", "old", "new", "difference"),
    [
        ("main.tf", '"aws_eip" "office"', '"aws_eip" "home"', "it lacks aws_eip.office"),
        ("main.tf", "locals {", 'resource "aws_eip" "more" {}\nlocals {', "the plan lacks aws_eip.more"),
        ("main.tf", "  enable_key_rotation = true\n", "", "enable_key_rotation"),
        ("main.tf", "rotation = true", "rotation = true\n  description = local.office", "description"),
        ("main.tf", "rotation = true", "rotation = local.anywhere", "enable_key_rotation"),
        ("main.tf", "rotation = true", "rotation = tobool(true)", "enable_key_rotation"),
        ("main.tf", "rotation = true", "rotation = true\n  count = 1", "count"),
        ("main.tf", 'bucket["logs"].arn', 'bucket["site"].arn', "policy"),
        ("main.tf", "aws_kms_key.data.arn", "aws_kms_key.data.id", "disks"),
        ("main.tf", 'wide = "*"', 'wide = "kms:*"', "for_each"),
        ("main.tf", 'default = "prod"', 'default = "dev"', "default of var.environment"),
        ("main.tf", '["443", 22, 443]', "[443]", "default of var.ports"),
        ("main.tf", '"eu-west-1"', '"us-east-1"', "region"),
        ("main.tf", "tags = local.tags", "tags = {}", "tags"),
        ("main.tf", '"~> 1.2"', '"~> 2.0"', "module.disks"),
        ("main.tf", "locals {", "locals {{", "main.tf"),
        ("queue.tf.json", '"name": "jobs"', '"name": "other"', "name"),
        ("queue.tf.json", '"5m"', '"6m"', "create"),
        ("queue_override.tf", "5", "6", "delay_seconds"),
        ("modules/bucket/main.tf", "value = aws_s3_bucket.this.arn", 'value = "a"', "bucket/main.tf:21"),
    ],
)
def test_a_folder_that_differs_gives_only_lines(infra, file, old, new, difference):
    edit(infra / file, old, new)
    source, notices = opened("infra")
    assert source.resource("", "managed", "aws_kms_key", "data", None) is None
    assert difference in notices[0]
    assert "gives lines but no values" in notices[0]
    assert difference == "main.tf" or source.locate("aws_kms_key.data").file == "infra/main.tf"


def test_line_ends_in_a_heredoc_are_no_difference(tmp_path):
    (tmp_path / "main.tf").write_bytes(b'output "o" {\r\n  value = <<-EOT\r\n  a\r\n  EOT\r\n}\r\n')
    recorded = {"root_module": {"outputs": {"o": {"expression": {"constant_value": "a\n"}}}}}
    assert used(str(tmp_path), configuration=recorded)[0] == "folder"


def test_a_configuration_of_the_wrong_shape_fits_no_source(infra):
    provider = {"name": "aws", "expressions": {"region": {"references": True}, "default_tags": [1]}}
    configuration = PLAN["configuration"] | {"provider_config": {"aws": provider}}
    assert "unusual shape" in used("infra", configuration=configuration)


def disk(source):
    return source.resource("module.disks", "managed", "aws_ebs_volume", "this", "scratch")


def test_a_downloaded_module_of_another_version_gives_no_values(infra):
    assert disk(opened("infra")[0])["size"].data == 8
    edit(infra / ".terraform/modules/disks/main.tf", "eu-west-1a", "eu-west-1b")
    source, notices = opened("infra")
    assert disk(source) is source.module_version(("disks",)) is None
    assert '"disks" is not the one that was planned' in notices[0]


def test_a_folder_without_its_downloaded_modules_gives_the_rest(infra):
    shutil.rmtree(infra / ".terraform")
    source, notices = opened("infra")
    assert gives_values(source)
    assert disk(source) is None
    assert "terraform init" in notices[0]


def test_opentofu_reads_its_own_files_first(infra):
    shutil.copy(infra / "main.tf", infra / "main.tofu")
    edit(infra / "main.tf", "rotation = true", "rotation = false")
    by_opentofu = json.loads(json.dumps(PLAN["resource_changes"]).replace("terraform.io", "opentofu.org"))
    assert used("infra", resource_changes=by_opentofu) == ("folder", "infra")
    assert "enable_key_rotation differs" in used("infra")


def test_a_module_over_the_size_limit_gives_no_values(infra, monkeypatch):
    monkeypatch.setattr(trees, "MAX_MODULE_BYTES", 1700)
    assert "larger than" in used("infra")


@pytest.mark.parametrize("source", ["nowhere", "infra/main.tf"])
def test_a_source_that_is_no_folder_or_binary_plan_is_refused(infra, source):
    assert "Point --source at" in refusal(Whereabouts.of, "infra/plan.json", source)
