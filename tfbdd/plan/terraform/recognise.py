"""Telling a plan from the files that look like one, and from the log lines around it."""

import re
from typing import Any

import msgspec

from tfbdd.model.errors import TfbddError, too_deep
from tfbdd.plan.reading import MAKE_A_PLAN
from tfbdd.plan.terraform.document import Document, Entry, damaged

_SAVED_RUN = "remote_plan_format"
_PLAN_SECTIONS = frozenset({"resource_changes", "planned_values", _SAVED_RUN})
_SECTION_KEY = rb'"(?:resource_changes|planned_values|root_module|remote_plan_format)"\s*:'
_VERSIONS = rb'"format_version"\s*:\s*"[0-9.]+"\s*,[^{}]{0,500}"terraform_version"'
_LIST_OF_CHANGES = rb'(?s)\s*\[\s*\{(?=.*"address"\s*:)(?=.*"actions"\s*:)'
_ENCRYPTED = re.compile(rb'\s*\{\s*"(?:meta|encrypted_data|encryption_version)"\s*:')


def opens_like_plan(text: bytes) -> bool:
    return re.match(rb'\s*(?:\[\s*)?\{\s*"', text) is not None


def holds_plan(text: bytes) -> bool:
    """Tell whether a text is a plan or a shown state in any form, even a broken one or one in a log."""
    if keys := _top_keys(text).keys():
        is_state = {"format_version", "values"} <= keys
        return is_state or not _PLAN_SECTIONS.isdisjoint(keys) or is_encrypted_plan(text)
    if re.match(_LIST_OF_CHANGES, text) or is_encrypted_plan(text):
        return True
    from tfbdd.plan.terraform.logs import without_noise

    text = without_noise(text)
    return bool(re.search(_SECTION_KEY, text) or re.search(_VERSIONS, text))


def is_encrypted_plan(data: bytes) -> bool:
    """OpenTofu's encrypted state has the same keys, and a lineage."""
    return _ENCRYPTED.match(data) is not None and b'"encrypted_data"' in data and b'"lineage"' not in data


def is_saved_run(data: bytes) -> bool:
    """Tell whether this is what `plan -out` writes when HCP Terraform makes the plan and keeps it."""
    return _SAVED_RUN in _top_keys(data)


def read_document(data: bytes) -> Document:
    """Return the plan or state in a file, or say by name what the file is instead."""
    try:
        document = _decode(data)
    except msgspec.ValidationError as error:
        if not _is_json(data):  # a log line such as "[command]terraform show" opens like an array
            return read_document(_between_log_lines(data))
        raise _look_alike(data) or damaged(f"it has the wrong shape ({_without_values(error)})") from None
    except (msgspec.DecodeError, UnicodeDecodeError):
        return read_document(_between_log_lines(data))
    if document.errored:
        cause = "the plan is marked errored: Terraform stopped early, so resources are missing from it"
        raise TfbddError(cause, "Fix the error that `terraform plan` printed, and plan again.")
    if document.format_version is not None and not re.fullmatch(r"[01](\.\d+)*", document.format_version):
        raise TfbddError("the plan's format_version is neither 0.x nor 1.x", "Upgrade tfbdd.")
    state = document.values is not None and document.values.root_module is not None
    if document.planned_values is None and document.resource_changes is None and not state:
        raise _look_alike(data) or TfbddError("the file holds neither a plan nor a state", MAKE_A_PLAN)
    return document


def _decode(data: bytes) -> Document:
    try:
        if re.match(rb"\s*\[\s*\{", data):  # jq .resource_changes
            return Document(resource_changes=msgspec.json.decode(data, type=list[Entry]))
        return msgspec.json.decode(data, type=Document)
    except RecursionError:
        raise too_deep() from None


def _is_json(data: bytes) -> bool:
    try:
        msgspec.json.decode(data, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def _without_values(error: msgspec.ValidationError) -> str:
    return re.sub(r"enum value .* - at", "value at", str(error), flags=re.DOTALL).replace("`", "")


def _top_keys(data: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(data, type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return {}


def _look_alike(data: bytes) -> TfbddError | None:
    keys = _top_keys(data).keys()
    if "@level" in keys:
        return TfbddError("this is the log of `terraform plan -json`, not a plan", MAKE_A_PLAN)
    if _SAVED_RUN in keys:
        cause = "this file only names a saved run of HCP Terraform, which holds the plan"
        remedy = "Signed in there, run `terraform show -json FILE > plan.json`, and pass plan.json alone."
        return TfbddError(cause, remedy)
    if "lineage" in keys or {"version", "resources"} <= keys:
        remedy = "Make the file with: terraform show -json > state.json"
        return TfbddError("this is a raw state file, not the output of `terraform show -json`", remedy)
    if {"create", "update", "delete"} <= keys:
        return TfbddError("this is GitLab's merge request summary of a plan, not a plan", MAKE_A_PLAN)
    if "provider_schemas" in keys:
        return TfbddError("this is the output of `terraform providers schema`, not a plan", MAKE_A_PLAN)
    if keys and keys <= {"format_version", "terraform_version"}:
        return TfbddError(
            "this is an empty state: `terraform show -json` was given no plan file", MAKE_A_PLAN
        )
    if re.fullmatch(rb"\s*\{\s*\}\s*", data):
        return TfbddError("this is an empty JSON object, not a plan", MAKE_A_PLAN)
    return None


def _between_log_lines(data: bytes) -> bytes:
    """Return the one plan among other lines. A second one, even a broken one, is never passed over."""
    from tfbdd.plan.terraform.logs import PLAN_KEY, cut_out, without_noise

    if not data.strip():
        raise TfbddError("the file is empty", MAKE_A_PLAN)
    text = without_noise(data)
    first_key = PLAN_KEY.search(text)
    if first_key is None:
        first = re.search(rb"(?m)^\{.*", text)
        named = _look_alike(first[0]) if first else None
        raise named or TfbddError("the file is not the JSON of a plan", MAKE_A_PLAN)
    plan, rest = cut_out(text, first_key.start())
    if not _top_keys(plan):
        cause = "the file is not valid JSON: it is cut short, damaged, or holds several plans on one line"
        raise TfbddError(cause, MAKE_A_PLAN)
    if PLAN_KEY.search(rest):
        raise TfbddError("the file holds more than one plan", "Save each to its own file and repeat -p.")
    if len(plan) == len(data):
        raise damaged("it is not text in UTF-8")
    return plan
