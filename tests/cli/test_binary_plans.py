"""Binary plans, through the real programs, in a namespace without a network."""

import gzip
import os
import shutil
import subprocess
import sys

import behave  # noqa: F401 - it cannot be imported once a test has faked the platform
import pytest

from tests.plan.archives import ENCRYPTED, binary_plan
from tests.support import feature

OFFLINE = ["unshare", "-n"]
SOURCE = 'resource "terraform_data" "it" {\n  input = "open"\n}\n'
ENCRYPTION = """
terraform {
  encryption {
    key_provider "pbkdf2" "it" { passphrase = "only for this test" }
    method "aes_gcm" "it" { keys = key_provider.pbkdf2.it }
    plan { method = method.aes_gcm.it }
  }
}
"""
needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="needs a shell")


def offline(*command, **options):
    return subprocess.run(
        [*OFFLINE, *map(str, command)], capture_output=True, text=True, timeout=120, **options
    )


def planned(tmp_path, program, source=SOURCE):
    if not shutil.which(program) or not shutil.which("unshare") or offline("true").returncode:
        pytest.skip(f"needs {program} and unshare -n")
    stack = tmp_path / "my stack"
    stack.mkdir()
    (stack / "main.tf").write_text(source)
    (tmp_path / "a.feature").write_text(
        feature("Given I have terraform_data defined / Then its input must be closed")
    )
    run_in(stack, program, "plan", "-out=tfplan")
    return stack


def run_in(stack, *command):
    return offline(*command, cwd=stack, check=True, env=os.environ | {"CHECKPOINT_DISABLE": "1"}).stdout


def judged(tmp_path, *flags):
    return offline(sys.executable, "-m", "tfbdd", "-f", "a.feature", *flags, cwd=tmp_path)


@pytest.mark.parametrize("program", ["terraform", "tofu"])
def test_a_real_plan_is_left_out_only_beside_its_own_json(tmp_path, program):
    stack = planned(tmp_path, program)
    shown = run_in(stack, program, "show", "-json", "tfplan")
    (stack / "shown.json").write_text(shown)
    assert "1 scenario (1 failed)" in judged(tmp_path, "-p", stack).stdout
    (stack / "shown.json").write_text(shown.replace('"open"', '"closed"'))
    assert "(1 passed, 1 failed)" in judged(tmp_path, "-p", stack).stdout


def test_a_real_encrypted_plan_gzipped_outside_its_module(tmp_path):
    stack = planned(tmp_path, "tofu", SOURCE + ENCRYPTION)
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "app.gz").write_bytes(gzip.compress((stack / "tfplan").read_bytes()))
    assert 'input is "open"' in judged(tmp_path, "-p", "out", "--source", stack).stdout
    assert "could not show this encrypted plan" in judged(tmp_path, "-p", "out").stderr


@pytest.mark.parametrize("program", ["terraform", "tofu"])
def test_a_binary_plan(tmp_path, program):
    stack = planned(tmp_path, program)
    before = {path: path.read_bytes() for path in stack.iterdir() if path.is_file()}
    for flags in ([], ["-t", shutil.which(program)]):
        done = offline(
            sys.executable, "-m", "tfbdd", "-p", "my stack/tfplan", "-f", "a.feature", *flags, cwd=tmp_path
        )
        assert (done.returncode, done.stderr) == (1, "")
        assert 'input is "open"' in done.stdout
    assert {path: path.read_bytes() for path in stack.iterdir() if path.is_file()} == before


@needs_a_shell
@pytest.mark.parametrize(
    ("script", "said"),
    [
        (None, "not found"),
        ("echo hunter2; echo hunter2 >&2; exit 1", "could not show"),
        ("echo {}", "empty"),
        ("", "empty"),
    ],
)
def test_a_program_that_cannot_show_the_plan(gate, project, script, said):
    (project / "tfplan").write_bytes(b"PK\x03\x04")
    if script is not None:
        (project / "program").write_text(f"#!/bin/sh\n{script}\n")
        (project / "program").chmod(0o755)
    code, out, err = gate(inputs=["-p", "tfplan", "-f", "features", "-t", "./program"])
    assert code == 2
    assert said in out + err
    assert "hunter2" not in out + err


@pytest.fixture
def install(project, monkeypatch):
    """Put a program on the PATH that shows plan.json for any zip or encrypted plan, if its script lets it."""
    (project / "bin").mkdir()
    monkeypatch.setenv("PATH", str(project / "bin"))
    monkeypatch.setenv("SHOWN", (project / "plan.json").read_text())

    def program(path, script=":"):
        is_plan = 'read -r start < "$3"; case $start in PK* | *encrypted_data*) ;; *) exit 1 ;; esac'
        (project / path).write_text(f'#!/bin/sh\n{is_plan}\n{script}\nprintf %s "$SHOWN"\n')
        (project / path).chmod(0o755)

    (project / "tfplan").write_bytes(binary_plan())
    return program


BINARY = ["-p", "tfplan", "-f", "features"]


@needs_a_shell
@pytest.mark.parametrize(
    "content",
    [ENCRYPTED, gzip.compress(binary_plan()), gzip.compress(ENCRYPTED)],
    ids=["encrypted", "gzip", "both"],
)
def test_encrypted_and_gzipped_plans_reach_the_program_unpacked(gate, project, install, content):
    install("bin/tofu")
    (project / "tfplan").write_bytes(content)
    assert gate(inputs=BINARY)[0] == 1


@needs_a_shell
def test_an_encrypted_plan_without_tofu_is_refused_by_name(gate, project, install):
    install("bin/terraform")
    (project / "tfplan").write_bytes(ENCRYPTED)
    assert "tofu was not found to read this encrypted plan" in gate(inputs=BINARY)[2]


@needs_a_shell
@pytest.mark.parametrize("initialised", ["module", "."])
def test_a_plan_is_shown_in_the_source_folder_or_in_its_own(gate, project, install, initialised):
    install("bin/terraform", "[ -d .terraform ] || exit 1")
    (project / "module").mkdir()
    (project / initialised / ".terraform").mkdir()
    assert gate("--source", "module", inputs=BINARY)[0] == 1


@needs_a_shell
def test_the_wrapper_of_setup_terraform_gets_no_file_to_copy_the_plan_to(gate, project, install, monkeypatch):
    install("bin/terraform", 'printf %s "$SHOWN" >> "$GITHUB_OUTPUT"')
    (project / "outputs").touch()
    monkeypatch.setenv("GITHUB_OUTPUT", str(project / "outputs"))
    assert gate(inputs=BINARY)[0] == 1
    assert (project / "outputs").read_text() == ""


@needs_a_shell
@pytest.mark.parametrize(
    ("platform", "ending", "entry"), [("win32", ".bat", "/"), ("linux", "", "."), ("linux", "", "")]
)
@pytest.mark.parametrize(
    ("name", "inputs"), [("terraform", BINARY), ("git", ["-p", "plan.json", "-f", "git:policies"])]
)
def test_no_program_comes_from_the_working_directory(
    gate, project, install, monkeypatch, name, inputs, platform, ending, entry
):
    gate()  # all is imported before the platform changes
    (project / f"{name}{ending}").write_text(f"#!/bin/sh\n: > '{project}/ran'\n")
    (project / f"{name}{ending}").chmod(0o755)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", f"{entry}:{project / 'bin'}")
        patch.setenv("PATHEXT", ".bat")
        patch.setattr(sys, "platform", platform)
        code, _, said = gate(inputs=inputs)
    assert (code, (project / "ran").exists()) == (2, False)
    assert "was not found" in said or "not installed" in said


@needs_a_shell
def test_on_windows_a_program_on_the_path_is_found_by_its_ending(gate, install, monkeypatch):
    install("bin/terraform.exe")
    assert gate(inputs=BINARY)[0] == 2
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert gate(inputs=BINARY)[0] == 1
