"""Working out the value of an expression. What cannot be worked out is an unknown that says why."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl import syntax
from tfbdd.plan.terraform.hcl.access import index
from tfbdd.plan.terraform.hcl.choices import Choices
from tfbdd.plan.terraform.hcl.contents import Fields, items_of
from tfbdd.plan.terraform.hcl.conversion import convert
from tfbdd.plan.terraform.hcl.errors import Gap, HclError, gap
from tfbdd.plan.terraform.hcl.functions.calling import call
from tfbdd.plan.terraform.hcl.functions.defining import Context, if_known
from tfbdd.plan.terraform.hcl.limits import size_of, spend_on
from tfbdd.plan.terraform.hcl.loops import Loop, splat
from tfbdd.plan.terraform.hcl.operators import operate, required
from tfbdd.plan.terraform.hcl.scope import MAX_DEPTH, Lazy, Scope, whole
from tfbdd.plan.terraform.hcl.syntax import Expression, Step
from tfbdd.plan.terraform.hcl.texts import concatenated, joined_items
from tfbdd.plan.terraform.hcl.type_syntax import read_type
from tfbdd.plan.terraform.hcl.types import COUNT, STRING
from tfbdd.plan.terraform.hcl.unknowns import Risk, secret_if

INTERNAL_FAULT = "the evaluator failed on it"

_FRAMES = 12_000
"""Python's limit on recursion while an expression is worked out. It is enough for `MAX_DEPTH` locals."""
_BUILDERS = (syntax.TupleOf, syntax.ObjectOf, syntax.For)


def evaluate(expression: Expression, scope: Scope) -> Value:
    """Return the value of an expression. It never raises."""
    if type(expression) is syntax.Literal:
        return expression.value
    result: Value = _guarded(_Evaluation().value, expression, scope)
    return result


def evaluate_lazily(expression: Expression, scope: Scope) -> Value | Lazy:
    """As `evaluate`, but a reference to a whole resource or module stays lazy."""
    result: Value | Lazy = _guarded(_Evaluation().lazily, expression, scope)
    return result


def _guarded(work_out: Callable[[Expression, Scope], Any], expression: Expression, scope: Scope) -> Any:
    budget, frames = scope.budget, sys.getrecursionlimit()
    if budget.depth == 0:
        budget.start_value()
        sys.setrecursionlimit(max(frames, _FRAMES))
    budget.depth += 1
    try:
        if budget.depth <= MAX_DEPTH:
            return work_out(expression, scope)
        note = f"it waits on a chain of more than {MAX_DEPTH} values"
    except HclError as error:
        note = f"{expression.place.file}:{expression.place.line} cannot be worked out: {error}"
    except Gap as error:
        note = str(error)
    except RecursionError:
        note = "it is nested too deeply"
    except Exception as error:
        note = f"{INTERNAL_FAULT} ({type(error).__name__})"
    finally:
        budget.depth -= 1
        if budget.depth == 0:
            sys.setrecursionlimit(frames)
    return replace(gap(note), place=expression.place)


class _Evaluation:
    def __init__(self) -> None:
        self._risk = Risk()
        self._choices = Choices(self.value, self._risk)

    def value(self, node: Expression, scope: Scope) -> Value:
        """A gap leaves the rest of the expression to be worked out, but may hide an error."""
        if type(node) is syntax.Literal:
            return node.value
        try:
            scope.budget.spend()
            value = self._by_kind(node, scope)
            if isinstance(node, _BUILDERS):
                size_of(value, scope.budget)
        except Gap as error:
            self._risk.note()
            value = gap(str(error))
        return (
            value
            if value.place
            else Value(value.data, node.place, value.secret, value.references, value.type)
        )

    def lazily(self, node: Expression, scope: Scope) -> Value | Lazy:
        if type(node) is syntax.Variable:
            return scope.resolve(node.name)
        if type(node) is syntax.Traversal:
            return self._follow(self.lazily(node.source, scope), node.steps, scope)
        return self.value(node, scope)

    def _by_kind(self, node: Expression, scope: Scope) -> Value:
        match node:
            case syntax.Traversal() | syntax.Variable():
                return whole(self.lazily(node, scope))
            case syntax.Call():
                return self._call(node, scope)
            case syntax.Conditional():
                return self._choices.conditional(node, scope)
            case syntax.Operation(_, "&&" | "||"):
                return self._choices.logical(node, scope)
            case syntax.Operation(_, sign, operands):
                values = [self.value(each, scope) for each in operands]
                if all(each.data is not None for each in values):
                    spend_on(values, scope.budget)
                return operate(sign, values, self._risk)
            case syntax.Template(place, parts):
                pieces = [required(self.value(each, scope), STRING, self._risk) for each in parts]
                text = concatenated(pieces, self._risk)
                spend_on([text], scope.budget)
                return replace(text, place=place)
            case syntax.TupleOf(place, elements):
                return Value([self.value(each, scope) for each in elements], place)
            case syntax.ObjectOf():
                return self._object(node, scope)
            case syntax.For():
                return Loop(node, scope, self.value, self._risk).over(self.lazily(node.collection, scope))
            case syntax.Repetition(_, loop):
                turns = self.value(loop, scope)
                text = self._risk.across(
                    lambda each: joined_items(items_of(each), Value(""), self._risk), turns
                )
                return secret_if(turns.secret, text)
        assert isinstance(node, syntax.Unreadable)
        raise Gap(f"it cannot be read: {node.reason}")

    def _object(self, node: syntax.ObjectOf, scope: Scope) -> Value:
        fields, is_secret = Fields({}), False
        for key_node, value_node in node.entries:
            key, entry = self.value(key_node, scope), self.value(value_node, scope)
            if type(key.data) is not str:
                key = required(key, STRING, self._risk)
            is_secret |= key.secret
            if key.unknown:
                fields.put_somewhere(key, entry)
                # Beside other entries, it may replace one or be replaced.
                fields.unnamed = [(key, entry)] if len(node.entries) == 1 else ()
            else:
                fields.entries[key.data] = entry
        return secret_if(is_secret, fields.value())

    def _follow(self, found: Value | Lazy, steps: Sequence[Step], scope: Scope) -> Value | Lazy:
        for step in steps:
            if isinstance(step, syntax.Splat):
                found = self._splat(found, step.each, scope)
                continue
            key = Value(step) if isinstance(step, str) else self.value(step, scope)
            found = index(found, key, self._risk) if isinstance(found, Value) else self._entry(found, key)
        return found

    def _entry(self, holder: Lazy, key: Value) -> Value | Lazy:
        entry = holder.get(key.data) if type(key.data) in (str, int) and not key.secret else None
        return index(holder.whole(), key, self._risk) if entry is None else entry

    def _splat(self, source: Value | Lazy, steps: Sequence[Step], scope: Scope) -> Value:
        def take(element: Value | Lazy) -> Value:
            scope.budget.spend()
            return whole(self._follow(element, steps, scope))

        entries = source.entries() if isinstance(source, Lazy) else None
        if entries is None:
            return self._risk.across(lambda each: splat(each, take, self._risk), whole(source))
        return Value([take(each) for each in ([source] if isinstance(entries, Mapping) else entries)])

    def _call(self, node: syntax.Call, scope: Scope) -> Value:
        name = node.name.removeprefix("core::")
        if name in ("try", "can"):
            if node.expands_last:
                raise Gap(f"the arguments of {name} are expanded")
            return (self._choices.first_that_works if name == "try" else self._choices.can)(
                node.arguments, scope
            )
        if name == "convert" and len(node.arguments) == 2:
            value = self.value(node.arguments[0], scope)
            self._risk.note(not if_known([value]))
            return convert(value, read_type(node.arguments[1], lambda default: self.value(default, scope)))
        if name == "length" and len(node.arguments) == 1 and not node.expands_last:
            subject = self.lazily(node.arguments[0], scope)
            if isinstance(subject, Lazy) and (entries := subject.entries()) is not None:
                return Value(len(entries), type=COUNT)
            arguments = [whole(subject)]
        else:
            arguments = [self.value(each, scope) for each in node.arguments]
        return call(name, arguments, Context(scope, self._risk, self.value), node.expands_last)
