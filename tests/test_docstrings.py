"""`help()` explains every public name, and the examples that it shows are true."""

import doctest
import inspect
from importlib import import_module
from pathlib import Path

import pytest

import doublecross

PACKAGE = Path(doublecross.__file__).parent
PUBLIC = {name: getattr(doublecross, name) for name in doublecross.__all__}
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in PACKAGE.rglob("*.py")
    if "    >>> " in path.read_text("utf-8")
)


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_examples_in_docstrings(module):
    """They may use the package's public names without importing them."""
    found = doctest.testmod(import_module(module), extraglobs=PUBLIC, optionflags=doctest.ELLIPSIS)
    assert found.attempted and not found.failed


def test_every_public_name_is_explained():
    for name, item in PUBLIC.items():
        assert not inspect.getdoc(item).startswith(f"{name}("), name  # A dataclass's default.
        for member_name, member in inspect.getmembers(item):
            is_method = inspect.isroutine(member) or isinstance(member, property)
            if is_method and not member_name.startswith("_"):
                assert inspect.getdoc(member), f"{name}.{member_name}"
