"""Every hand-kept table is checked against the generated schemas, so that a slip cannot hide in one."""

from typing import get_args

from tfbdd.model.text import Form
from tfbdd.providers.companions import companions_of, owner_types
from tfbdd.providers.computed import pieces
from tfbdd.providers.defaults import DOCUMENTED
from tfbdd.providers.names import TAG_FAMILIES, TAGGED_BY_BLOCKS, names_of
from tfbdd.providers.schemas import BUNDLED, bundled_versions
from tfbdd.providers.tables import table

COMPANIONS = list(dict.fromkeys(each for type_ in sorted(owner_types()) for each in companions_of(type_)))


def lacking(type_, *paths):
    schema = BUNDLED.schema_of(type_.removeprefix("data."), "data" if "." in type_ else "managed")
    if schema is None:
        return [type_]
    return [f"{type_}.{path}" for path in paths if path and not has(schema, path)]


def has(schema, path):
    """Stricter than `at`, which finds anything inside a dynamic value."""
    for name in path.split("."):
        if name not in schema.attributes:
            return False
        schema = schema.attributes[name]
    return True


def arguments_read(form):
    if isinstance(form, str):
        return [form]
    if isinstance(form, list):
        return [name for each in form for name in arguments_read(each)]
    if not isinstance(form, dict):
        return []
    if "each" in form:
        return [form["each"], *(f"{form['each']}.{name}" for name in arguments_read(form["as"]))]
    parts = [each for keyword, each in form.items() if keyword not in ("equals", "fields")]
    return arguments_read([*parts, *form.get("fields", {}).values()])


def test_companions_name_their_own_arguments():
    missing = []
    for kind in COMPANIONS:
        read = arguments_read(kind.setting if kind.value is None else kind.value)
        if kind.type == "AWS::EC2::SecurityGroupEgress":
            read.remove("GroupName")  # both directions leave out the same two
        chooser = kind.instead[0] if kind.instead else None
        missing += lacking(kind.type, kind.argument, kind.qualifier, kind.copied_entry, chooser, *read)
    assert missing == []


def test_companions_name_their_owners_attributes():
    missing = []
    for kind in COMPANIONS:
        fields = [f"{setting}.{name}" for setting in kind.settings for name in kind.same + kind.merged]
        named = (*kind.identities, *kind.settings, *fields, kind.qualifier, kind.copied_to, kind.replaces)
        missing += [each for owner in kind.owners for each in lacking(owner, *named)]
    assert missing == []


def test_a_companion_that_repeats_fills_a_list_whose_entries_can_be_told_apart():
    for kind in (each for each in COMPANIONS if each.repeats):
        setting = BUNDLED.schema_of(kind.owners[0]).at(kind.setting)
        assert setting.kind in ("list", "set"), kind.type
        has_stale_copies = "::" not in kind.type
        assert bool(kind.same) == (has_stale_copies and bool(setting.attributes)), kind.type


def test_documents_are_at_real_paths():
    assert [each for type_, kinds in table("documents").items() for each in lacking(type_, *kinds)] == []
    kinds = {kind for kinds in table("documents").values() for kind in kinds.values()}
    assert kinds == {"identity", "trust", "resource", "limit", "json"}


def test_an_alias_has_the_attributes_of_its_type():
    for alias in table("names")["aliases"]:
        assert len({frozenset(BUNDLED.schema_of(name).attributes) for name in names_of(alias)}) == 1
        assert len(names_of(alias)) == 2


def test_tag_attributes_exist():
    types = ("aws_vpc", "google_container_cluster", "google_storage_bucket", "AWS::S3::Bucket")
    types += ("google_monitoring_alert_policy",)
    found = {name for type_ in types for name in BUNDLED.schema_of(type_).attributes}
    assert {name for family in TAG_FAMILIES for name in family} <= found
    assert [each for type_ in TAGGED_BY_BLOCKS for each in lacking(type_, "tag")] == []


def defaults():
    for provider in DOCUMENTED:
        for type_, entries in table(f"defaults/{provider}").items():
            yield from ((type_, path, entry) for path, entry in entries.items())


def test_defaults_are_of_real_attributes():
    missing = []
    for type_, path, entry in defaults():
        others = entry if isinstance(entry, dict) else {}
        missing += lacking(type_, path, others.get("same_as"), *others.get("unless", ()))
    assert missing == []


def test_defaults_are_of_their_attributes_kind():
    kinds = {bool: ["bool"], int: ["number"], str: ["string"], list: ["list", "set"], dict: ["object"]}
    wrong = []
    for type_, path, entry in defaults():
        options = entry.get("one_of", [entry.get("is")]) if isinstance(entry, dict) else [entry]
        kind = BUNDLED.schema_of(type_).at(path).kind
        # The aws provider holds a boolean that may be null as a string.
        fits = (each is None or kind in [*kinds[type(each)], "dynamic"] for each in options)
        if not all(fits) and (kind, options) != ("string", [False, True]):
            wrong.append(f"{type_}.{path}")
    assert wrong == []


def test_computed_forms_name_real_attributes_and_holes():
    missing = []
    for type_, forms in table("computed")["types"].items():
        for attribute, form in forms.items():
            holes = [hole for _, hole in pieces(form) if hole]
            repeated = [hole[1:].partition(":")[0] for hole in holes if hole[0] in "=?"]
            missing += lacking(type_, None if attribute == "Ref" else attribute, *repeated)
            assert {hole for hole in holes if hole[0] not in "=?"} <= set(get_args(Form)), form
    assert missing == []


def test_plain_blocks_are_optional_blocks():
    for type_, names in table("plain_blocks").items():
        blocks = [BUNDLED.schema_of(type_).at(name) for name in names]
        assert all(each.block and not each.required for each in blocks), type_


def test_generated_credentials_are_real_attributes():
    credentials = table("computed")["credentials"]
    assert [each for type_, kinds in credentials.items() for each in lacking(type_, *kinds)] == []


def test_every_exception_to_a_general_form_covers_some_type():
    types = [name for provider in bundled_versions() for name in BUNDLED.type_names(provider)]
    starts = [start for starts in table("computed")["exceptions"].values() for start in starts]
    assert [start for start in starts if not any(name.startswith(start) for name in types)] == []


def test_dropped_values_are_real_attributes():
    assert [
        each for type_, paths in table("spelling")["dropped"].items() for each in lacking(type_, *paths)
    ] == []


def test_spellings_are_of_real_attributes():
    types = {type_: paths for type_, paths in table("spelling")["types"].items() if "*" not in type_}
    assert [each for type_, paths in types.items() for each in lacking(type_, *paths)] == []
