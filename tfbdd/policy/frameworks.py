"""Frameworks: lists of controls, bundled or a team's own, and the tags that tie scenarios to them."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

import msgspec

from tfbdd.model.controls import PARTIAL, PREFIX, control_tag
from tfbdd.model.errors import TfbddError, nearest
from tfbdd.model.files import read_toml
from tfbdd.model.report import Control, Framework, Tool
from tfbdd.policy.scenario import Scenario
from tfbdd.policy.sources import bundled_root

Tagged = Mapping[str, Sequence[str]]
"""For each control tag, the file and line of the scenarios that carry it."""

_FORM = 'Give it a title, and for each control a table [controls."ID"] with a title; not_checked is optional.'
_NAME = r"\w[\w.-]*"
_CONTROL_ID = r"[^\s:@#]+"
_Text = Annotated[str, msgspec.Meta(pattern=r"\S")]


class _Control(msgspec.Struct, forbid_unknown_fields=True):
    title: _Text
    not_checked: _Text | None = None


class _File(msgspec.Struct, forbid_unknown_fields=True):
    controls: Annotated[dict[str, _Control], msgspec.Meta(min_length=1)]
    title: _Text | None = None
    schema_version: Annotated[int, msgspec.Meta(ge=1, le=1)] = 1


def bundled_frameworks() -> dict[str, str]:
    """Return the file of each bundled framework, by name."""
    folder = os.path.join(bundled_root(), "frameworks")
    files = sorted(file for file in os.listdir(folder) if file.endswith(".toml"))
    return {file.removesuffix(".toml"): os.path.join(folder, file) for file in files}


def read_frameworks(specs: Sequence[str]) -> list[Framework]:
    """Read each bundled name or file. A file's name, without `.toml`, is its framework's."""
    frameworks: dict[str, Framework] = {}
    for spec in specs:
        framework = _read(_file_of(spec))
        if frameworks.setdefault(framework.name, framework) != framework:
            raise TfbddError(f"two frameworks are called {framework.name}", "Rename one file.", spec)
    return list(frameworks.values())


def _file_of(spec: str) -> str:
    if spec.lower().endswith(".toml"):
        return spec
    bundled = bundled_frameworks()
    if spec not in bundled:
        meant = nearest(spec, bundled)
        choices = f"The bundled ones are {', '.join(bundled)}; your own is a file that ends in .toml."
        raise TfbddError(
            f'there is no framework "{spec}"', f'Did you mean "{meant}"? {choices}' if meant else choices
        )
    return bundled[spec]


def _read(path: str) -> Framework:
    written = read_toml(path, "framework file", _File, _FORM)
    name = os.path.splitext(os.path.basename(path))[0]
    if not re.fullmatch(_NAME, name):
        remedy = "Name the file with letters, digits, dots, hyphens and underscores."
        raise TfbddError(f'"{name}" cannot stand in a tag as the name of a framework', remedy, path)
    for control in written.controls:
        if not re.fullmatch(_CONTROL_ID, control):
            remedy = "Write it without spaces, colons, @ and #."
            raise TfbddError(f'the control id "{control}" cannot stand in a tag', remedy, path)
    controls = [
        Control(id=control, title=each.title, gap=each.not_checked)
        for control, each in written.controls.items()
    ]
    return Framework(name, written.title or name, controls)


def tag_expressions(frameworks: Sequence[Framework]) -> list[str]:
    """Return what selects the scenarios of any of the frameworks, or nothing if there are none."""
    return [" or ".join(f"{PREFIX}{each.name}/*" for each in frameworks)] if frameworks else []


def with_scenarios(framework: Framework, tagged: Tagged, scenarios: Sequence[Scenario]) -> Framework:
    """Note on each control where its scenarios are, and which tool each is written for."""
    tools = {f"{each.file}:{each.line}": tool for each in scenarios if (tool := _tool_of(each))}

    def noted(control: Control) -> Control:
        tag = f"{PREFIX}{framework.name}/{control.id}"
        places = tuple(dict.fromkeys([*tagged.get(tag, ()), *tagged.get(tag + PARTIAL, ())]))
        written_for = {place: tools[place] for place in places if place in tools}
        return msgspec.structs.replace(control, scenarios=places, written_for=written_for)

    return msgspec.structs.replace(framework, controls=list(map(noted, framework.controls)))


def _tool_of(scenario: Scenario) -> Tool | None:
    """The first step decides, since a scenario goes no further when that selects nothing."""
    written = scenario.steps[0].action.written
    types = [item.text for each in written if each.role == "type" for item in each.items]
    if types and all("::" in each for each in types):
        return "cloudformation"
    if types and all("_" in each and "::" not in each for each in types):
        return "terraform"
    return None


def unchecked(frameworks: Sequence[Framework]) -> Iterator[TfbddError]:
    for framework in frameworks:
        if not any(control.scenarios for control in framework.controls):
            remedy = f"Tag scenarios with @{PREFIX}{framework.name}/ID, or add the features that have them."
            yield TfbddError(f"no scenario belongs to the framework {framework.name}", remedy)


def tag_faults(tagged: Tagged, asked: Sequence[Framework]) -> Iterator[TfbddError]:
    """Refuse a slip in a tag, which would leave its scenario out of a framework without a word."""
    known = {framework.name: {control.id for control in framework.controls} for framework in asked}
    bundled = bundled_frameworks()
    for text, places in tagged.items():
        tag = control_tag(PREFIX + text[len(PREFIX) :])
        # The bundled tags are tested, and reading their frameworks would slow every run.
        place = next((each for each in places if asked or not each.startswith("builtin:")), None)
        if tag is None or place is None:
            continue
        name = tag.framework
        if name not in known and name in bundled:
            known[name] = {control.id for control in _read(bundled[name]).controls}
        if name not in known:
            if meant := _framework_meant(name, [each.name for each in asked], list(bundled)):
                remedy = f'Did you mean "{meant}"? Write @{PREFIX}{meant}/ID.'
                yield TfbddError(f'@{text} names no framework "{name}"', remedy, place)
        elif tag.control not in known[name]:
            control, colon, _ = tag.control.partition(":")
            meant = f"{nearest(control, known[name], 0)}{PARTIAL if colon or tag.partial else ''}"
            yield TfbddError(f'{name} has no control "{tag.control}"', f'The nearest is "{meant}".', place)
        elif not text.startswith(PREFIX):
            yield TfbddError(f"@{text} is not read as a control", f"Write @{PREFIX} in lower case.", place)


def _framework_meant(written: str, asked: Sequence[str], bundled: Sequence[str]) -> str | None:
    """A name that is far from all others, or that is another version of one, is a team's own framework."""
    name = written.partition(":")[0]
    meant = nearest(name, [*asked, *bundled], 0.8)
    if meant is None or name == meant:
        return meant
    is_other_version = re.sub("[0-9]+", "0", name) == re.sub("[0-9]+", "0", meant)
    return None if is_other_version else meant
