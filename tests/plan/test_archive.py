import gzip
import json
import random

import pytest

from tests.plan.archives import MADE_AT, binary_plan, zip_of
from tfbdd.model.errors import TfbddError
from tfbdd.plan.terraform import archive
from tfbdd.plan.terraform.archive import open_archive
from tfbdd.plan.terraform.source.trees import Package, Snapshot

SOURCE = {"modules.json": "[]", "m-/main.tf": "locals {}"}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_timestamp_and_the_source(pack):
    opened = open_archive(pack(binary_plan(source=SOURCE)))
    assert opened.timestamp == MADE_AT
    assert opened.source_files == ["m-/main.tf", "modules.json"]
    assert opened.read_source("m-/main.tf") == b"locals {}"


def test_an_old_plan_has_no_timestamp():
    assert open_archive(binary_plan(timestamp=None)).timestamp is None


@pytest.mark.parametrize(
    "data",
    [b"", b"{}", gzip.compress(b"{}"), zip_of({"handler.py": ""})],
    ids=["empty", "json", "gzip", "zip"],
)
def test_other_files_are_no_archives(data):
    assert open_archive(data) is None


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_SOURCE_BYTES", "MAX_SOURCE_FILE_BYTES"])
def test_the_limits(monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 1)
    opened = open_archive(binary_plan(source=SOURCE))
    with pytest.raises(TfbddError, match="too much"):
        opened.read_source(opened.source_files[0])


def test_damage_gives_our_own_error():
    dice = random.Random(1)
    whole = binary_plan(source=SOURCE)
    refused = 0
    for _ in range(2000):
        data = bytearray(whole)
        data[dice.randrange(4, len(data))] = dice.randrange(256)
        try:
            if opened := open_archive(bytes(data)):
                assert opened.timestamp == MADE_AT
                for name in opened.source_files:
                    opened.read_source(name)
        except TfbddError:
            refused += 1
    assert refused > 100


def test_copies_of_a_module_count_as_one_only_with_the_same_origin_and_checksums():
    sources = {"a": ("x/m", "a = 1"), "b": ("x/m", "a = 1"), "c": ("x/m", "a = 2"), "d": ("y/m", "a = 1")}
    manifest = [{"Key": key, "Source": source, "Dir": key} for key, (source, _) in sources.items()]
    files = {f"m-{key}/main.tf": text for key, (_, text) in sources.items()}
    tree = Snapshot(open_archive(binary_plan("now", files | {"modules.json": json.dumps(manifest)})))
    a, b, c, d = (tree.likeness(tree.package(Package(), key, None)) for key in sources)
    assert a == b and len({a, c, d}) == 3
