"""Functions of paths, files and templates. Files are read through the scope, which decides what may be."""

import posixpath
import re

from tfbdd.model.partial import made_from
from tfbdd.model.report import Location
from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl.contents import fields_of
from tfbdd.plan.terraform.hcl.conversion import convert
from tfbdd.plan.terraform.hcl.errors import Gap, HclError, gap
from tfbdd.plan.terraform.hcl.expressions import parse_template
from tfbdd.plan.terraform.hcl.functions.defining import Context, function, if_outlined, if_strings_are_set
from tfbdd.plan.terraform.hcl.limits import CHARACTERS_PER_PART, check_length
from tfbdd.plan.terraform.hcl.scanning import NAME
from tfbdd.plan.terraform.hcl.scope import Names
from tfbdd.plan.terraform.hcl.syntax import mentioned_paths
from tfbdd.plan.terraform.hcl.types import ANY, BOOL, STRING, set_of
from tfbdd.plan.terraform.hcl.unicode import normal, utf8_text
from tfbdd.plan.terraform.hcl.unknowns import anything, perhaps_referring, secret_if, something

_GLOB_TOKEN = r"(?s)(?:^|(?<=/))\*\*/|(?:^|(?<=/))\*\*$|\*+|\[\^?[\w.-]+\]|."
_GLOB_SIGNS = {"**/": "(?:[^/]+/)*", "?": "[^/]", "{": "(?:", "}": ")"}
_MAX_WILDCARDS = 6
_MAX_TEMPLATE_DEPTH = 16


def _cleaned(path: str) -> str:
    return posixpath.normpath(re.sub("^/+", "/", path))


def _portable(path: str) -> str:
    if "\\" in path or re.match("[A-Za-z]:(?:/|$)", path):
        raise Gap("a path in it depends on the operating system")
    return path


@function("basename", STRING, returns=STRING, safe=if_strings_are_set)
def _basename(path: str) -> str:
    return _portable(path).rstrip("/").rpartition("/")[2] or ("/" if path else ".")


@function("dirname", STRING, returns=STRING, safe=if_strings_are_set)
def _dirname(path: str) -> str:
    return _cleaned(_portable(path)[: path.rfind("/") + 1])


@function("abspath", STRING, returns=STRING, safe=if_strings_are_set)
def _abspath(path: str) -> str:
    if not _portable(path).startswith("/"):
        raise Gap("it depends on the folder in which Terraform ran")
    return _cleaned(path)


@function("pathexpand", STRING, returns=STRING)
def _pathexpand(path: str) -> str:
    if path.startswith("~"):
        raise Gap("it depends on the home folder of whoever ran Terraform")
    return path


def contents_of(context: Context, path: str) -> bytes:
    data = context.scope.read_file(_pathexpand(path))
    context.scope.budget.spend(len(data) // (100 * CHARACTERS_PER_PART))
    return data


@function("file", STRING, takes_context=True)
def _file(context: Context, path: Value) -> Value:
    if path.unknown:
        return something([path], STRING)
    data = contents_of(context, path.data)
    check_length(len(data))
    place = path.place if path.secret else Location(context.scope.shown_path(path.data), 1)
    return made_from(Value(normal(utf8_text(data)), place), [path])


@function("filebase64", STRING, returns=STRING, takes_context=True)
def _filebase64(context: Context, path: str) -> str:
    import base64

    return base64.b64encode(contents_of(context, path)).decode()


@function("fileexists", STRING, returns=BOOL, takes_context=True)
def _fileexists(context: Context, path: str) -> bool:
    return context.scope.file_exists(_pathexpand(path))


def _glob(pattern: str) -> re.Pattern[str]:
    tokens = re.findall(_GLOB_TOKEN, pattern)
    written, depth = [], 0
    for position, token in enumerate(tokens):
        depth += (token == "{") - (token == "}")
        if token in ("[", "\\") or depth < 0:
            break
        if token == "**" and position == len(tokens) - 1 and pattern[-3:] in ("**", "/**"):
            written.append(".*")
        elif token.startswith("["):
            written.append(f"(?!/){token}")
        elif token == "," and depth:
            written.append("|")
        else:
            written.append(_GLOB_SIGNS.get(token) or ("[^/]*" if token[0] == "*" else re.escape(token)))
    is_modest = sum(each[0] in "*{" for each in tokens) <= _MAX_WILDCARDS
    if len(written) < len(tokens) or depth or not is_modest or ".." in pattern or pattern.startswith("/"):
        raise Gap("a pattern of file names in it is not supported")
    return re.compile("".join(written), re.DOTALL)


@function("fileset", STRING, STRING, returns=set_of(STRING), takes_context=True)
def _fileset(context: Context, folder: str, pattern: str) -> list[str]:
    matches, names = _glob(_cleaned(pattern)).fullmatch, context.scope.list_files(folder)
    context.scope.budget.spend(len(names))
    return sorted(filter(matches, names))


def _rendered(context: Context, template: Value, variables: Value) -> Value:
    fields, budget = fields_of(variables), context.scope.budget
    if template.unknown or not fields.is_exact:
        context.risk.note()
        return anything([template, variables])
    if not all(re.fullmatch(NAME, name) for name in fields.entries):
        raise HclError("a template is given a variable with an invalid name")
    budget.spend(len(template.data) // CHARACTERS_PER_PART + template.data.count("{"))
    expression = parse_template(template.data, template.place or Location("", 1))
    if any(path[0] not in fields.entries for path in mentioned_paths(expression)):
        raise HclError("a template uses a variable that it is not given")
    if budget.templates >= _MAX_TEMPLATE_DEPTH:
        raise Gap(f"templates in it are nested deeper than {_MAX_TEMPLATE_DEPTH} levels")
    budget.templates += 1
    try:
        text = context.evaluate(expression, Names(context.scope, fields.entries))
    finally:
        budget.templates -= 1
    if template.secret and any(part.unknown and part.data.note for part in text.walk()):
        # A note may quote the template, as by naming a function that it calls.
        text = anything([gap("its template is secret"), perhaps_referring(variables)])
    return secret_if(template.secret, text)


@function("templatefile", STRING, ANY, takes_context=True, safe=if_outlined)
def _templatefile(context: Context, path: Value, variables: Value) -> Value:
    return _rendered(context, path if path.unknown else _file(context, path), variables)


@function("templatestring", STRING, ANY, takes_context=True, safe=if_outlined)
def _templatestring(context: Context, template: Value, variables: Value) -> Value:
    return convert(_rendered(context, template, variables), STRING)
