"""Whether an interface keeps the promises of an earlier one. Both are lines of `listing.py`."""

import ast
import json
import re
from inspect import Parameter, Signature

_LOWER = {"minimum", "exclusiveMinimum", "minLength", "minItems"}
_UPPER = {"maximum", "exclusiveMaximum", "maxLength", "maxItems"}


def broken(promised, present):
    """The promised lines that no present line keeps."""
    return sorted(old for old in {*promised} - {*present} if not _is_kept(old, present))


def _is_kept(old, present):
    for pattern, keeps in _MAY_GROW.items():
        if was := re.fullmatch(pattern, old):
            candidates = (re.fullmatch(pattern, line) for line in present)
            return any(now and now[1] == was[1] and keeps(was[2], now[2]) for now in candidates)
    return False


def _signature(text):
    given = ast.parse(f"def f{text.replace('<factory>', '...')}: pass").body[0].args
    names = [(a, Parameter.POSITIONAL_ONLY) for a in given.posonlyargs]
    names += [(a, Parameter.POSITIONAL_OR_KEYWORD) for a in given.args]
    defaults = [None] * (len(names) - len(given.defaults)) + given.defaults
    names += [(given.vararg, Parameter.VAR_POSITIONAL)]
    names += [(a, Parameter.KEYWORD_ONLY) for a in given.kwonlyargs]
    names += [(given.kwarg, Parameter.VAR_KEYWORD)]
    return Signature(
        Parameter(name.arg, kind, default=ast.unparse(default) if default else Parameter.empty)
        for (name, kind), default in zip(
            names, [*defaults, None, *given.kw_defaults, None], strict=True
        )
        if name
    )


def _takes_the_same_calls(old, new):
    was, now = _signature(old).parameters, _signature(new).parameters
    for place, (name, before) in enumerate(was.items()):
        after = now.get(name)
        if not after or after.kind not in (before.kind, Parameter.POSITIONAL_OR_KEYWORD):
            return False
        if before.default not in (Parameter.empty, after.default):
            return False
        if before.kind < Parameter.KEYWORD_ONLY and list(now).index(name) != place:
            return False
    return all(
        added.default is not added.empty or added.kind in (added.VAR_POSITIONAL, added.VAR_KEYWORD)
        for name, added in now.items()
        if name not in was
    )


def _fits(narrow, wide):
    """Whether the second schema allows all that the first does. In doubt, it does not."""
    if "anyOf" in narrow:
        return all(_fits(choice, wide) for choice in narrow["anyOf"])
    if "anyOf" in wide:
        return any(_fits(narrow, choice) for choice in wide["anyOf"])
    if "body" in narrow and wide == {"additionalProperties": True, "type": "object"}:
        return True
    if "const" in narrow:
        narrow = {"enum": [narrow["const"]], **narrow}
    return all(_meets(narrow.get(key), key, limit) for key, limit in wide.items())


def _meets(own, key, limit):
    if key == "default" or own == limit:
        return True
    if own is None:
        return False
    if key in _LOWER | _UPPER:
        return own > limit if key in _LOWER else own < limit
    if key == "enum":
        return {*own} <= {*limit}
    if key == "items":
        return _fits(own, limit)
    return (key, own, limit) == ("type", "integer", "number")


def _field(text):
    need, _, schema = text.partition(" ")
    return need == "required", json.loads(schema)


def _accepts_as_much(old, new):
    (was_required, was), (is_required, now) = _field(old), _field(new)
    same_default = was_required or was.get("default") == now.get("default")
    return is_required <= was_required and same_default and _fits(was, now)


def _answers_as_before(old, new):
    (was_required, was), (is_required, now) = _field(old), _field(new)
    return is_required >= was_required and _fits(now, was)


def _requires_no_more(old, new):
    return {*json.loads(new)} <= {*json.loads(old)}


# Each pattern splits a line into its subject and its terms. Other lines must stay as they are.
_MAY_GROW = {
    r"(doublecross[\w.]+)(\(.*\))": _takes_the_same_calls,
    r"request (.+?) ((?:required|optional) \{.*)": _accepts_as_much,
    r"answer (.+?) ((?:required|optional) \{.*)": _answers_as_before,
    r"request (.+?) requires (.*)": _requires_no_more,
}
