"""Credentials in plain attributes."""

import re

from tfbdd.stepapi import (
    PASSED,
    Key,
    Node,
    Outcome,
    Plan,
    all_of,
    fail,
    generated_secret,
    holds_key_material,
    is_plain_credential,
    named_pair,
    names_plain_credential,
    occurrences,
    then,
    top,
    undecided,
)

_STORED_SECRETS = {
    "aws_secretsmanager_secret": "name",
    "aws_ssm_parameter": "name",
    "azurerm_key_vault_secret": "name",
    "google_secret_manager_secret": "secret_id",
}
"""The attribute by which a program asks a store for each type of secret."""


def _as_written(item: Node, key: Key) -> list[Node]:
    """Return each occurrence, with an unknown for one that only looks unset."""
    return [node if (hidden := node.hidden_value()) is None else hidden for node in occurrences(item, key)]


def _answer(node: Node, is_violation: bool | None, wanted: str) -> Outcome:
    if is_violation is None:
        return undecided(node)
    return fail(node, wanted) if is_violation else PASSED


def _generated(node: Node) -> str | None:
    """Tell whether a pending value is a `key` or a `password` that another resource will make."""
    reference, resource = node.reference, node.resource
    maker = resource.plan.at(reference.address) if reference and reference.exact and resource else None
    is_managed = maker is not None and maker.mode == "managed"
    return generated_secret(maker.type, reference.attribute) if maker and reference and is_managed else None


def _names_of_secrets(plan: Plan) -> set[object]:
    return {
        top(each).get(name).scalar
        for type_, name in _STORED_SECRETS.items()
        for each in plan.by_type.get(type_, ())
    }


def _plain_credentials(node: Node, is_named_so: bool) -> Outcome:
    if is_named_so and _generated(node):
        return fail(node, "come from a secret store")
    if (known := node.known_part()) is not None:
        return all_of([_plain_credentials(known, is_named_so), undecided(node.unknown_part(None))])
    text = node.text() if node.is_text else node.text_with_holes
    if text is not None and is_named_so:
        return _answer(node, is_plain_credential(text), "come from a secret store")
    if node.unknown:
        return undecided(node) if _may_have_entries(node) else PASSED
    is_block = node.is_list or isinstance(node.key, int)
    pair = named_pair(node.names) or ()
    outcomes = [_pair(*map(node.child, pair))] if pair else []
    # The other fields of a `{name, value}` block say where a secret is kept. A map may have any others.
    others = (
        []
        if is_block and pair[1:] in (("value",), ("Value",))
        else [child for child in node.children() if child.key not in pair]
    )
    return all_of([*outcomes, *(_entry(child, child.key, may_be_map=is_block) for child in others)])


def _pair(name: Node, content: Node) -> Outcome:
    if name.unknown:
        return PASSED if _plain_credentials(content, True).passed else undecided(name)
    return _entry(content, name.scalar, may_be_map=False)


def _may_have_entries(node: Node) -> bool:
    text = node.text_with_holes
    if text is None:
        return True
    start = text.prefix.lstrip()
    return start[0] in "{[" if start else text.sample() is None


def _entry(node: Node, name: object, may_be_map: bool) -> Outcome:
    """In a map of variables, an unknown value beside a harmless name cannot be a credential by name."""
    is_named_so = names_plain_credential(name)
    if node.unknown and not (is_named_so or may_be_map or node.known_part() is not None):
        return PASSED
    return _named(node, name)


def _named(node: Node, name: object) -> Outcome:
    is_named_so, label = names_plain_credential(name), str(name).lower()
    if is_named_so and type(node.scalar) is int and re.search("pass|pwd", label):  # YAML reads digits so
        return _answer(
            node, node.scalar >= 0 and is_plain_credential(node.text()), "come from a secret store"
        )
    if is_named_so and label.endswith("secret") and node.is_text and node.resource is not None:
        is_named_so = node.text() not in node.resource.plan.once(_names_of_secrets)
    return _plain_credentials(node, is_named_so)


@then("its {key:Key} must not hold a credential", lookup="deep")
def no_credential(item: Node, key: Key) -> Outcome:
    """Forbid plain text under a name like a credential's, in a map, `{name, value}` blocks or JSON.

    The names are those whose values tfbdd masks. A reference to a secret store, such as an ARN, a Key Vault
    reference, a parameter's path or the name of a secret in the plan, is allowed.

    Example (passes):
        Given I have aws_ebs_volume defined
        Then its tags must not hold a credential
    """
    return all_of(_under_its_name(node) for node in _as_written(item, key))


def _under_its_name(node: Node) -> Outcome:
    if node.parent is not None and node.key and (pair := named_pair(node.parent.names, node.key)):
        return _pair(node.parent.child(pair[0]), node)
    return _named(node, node.key)


def _key_material(leaf: Node) -> Outcome:
    if _generated(leaf) == "key":
        return fail(leaf, "not hold key material")
    text = leaf.text() if leaf.is_text else leaf.text_with_holes or leaf.encoded_text
    if text is None:
        return undecided(leaf) if leaf.unknown else PASSED
    found = holds_key_material(text)
    if found is None and not isinstance(text, str):
        # A hole in the place of a password is one, whatever fills it.
        found = (
            holds_key_material("".join(each if isinstance(each, str) else "x" for each in text.parts)) or None
        )
    return _answer(leaf, found, "not hold key material")


@then("its {key:Key} must not hold key material", lookup="deep")
def no_key_material(item: Node, key: Key) -> Outcome:
    """Forbid text that looks like a credential, under any name, also in base64, gzipped or not.

    That is an AWS access key id, a PEM private key, a password in a URL, or a key or password in a
    connection string.

    Example (passes):
        Given I have aws_launch_template defined
        Then its user_data must not hold key material
    """
    return all_of(_key_material(leaf) for node in _as_written(item, key) for leaf in node.leaves())
