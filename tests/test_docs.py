"""The examples in the README and the manual are run, and must print what they show."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from support import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# The command, with the clock that makes `--time 1` prove as much on every machine.
COMMAND = f"""#!/bin/sh
exec {shlex.quote(sys.executable)} -c '
import sys, types, clocks
from doublecross.cli.main import main
sys.argv[0] = "doublecross"
clocks.WorkClock(types.SimpleNamespace(setattr=setattr))
main()' "$@"
"""


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {page: "\n".join(pattern.findall(page.read_text("utf-8"))) for page in PAGES}
    return [
        pytest.param(text, id=page.relative_to(ROOT).as_posix())
        for page, text in found.items()
        if text
    ]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    command = tmp_path / "bin" / "doublecross"
    command.parent.mkdir()
    command.write_text(COMMAND)
    command.chmod(0o755)
    monkeypatch.setenv("PATH", str(command.parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"), prepend=os.pathsep)


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_examples(work_clock, text):
    examples = doctest.DocTestParser().get_doctest(text, {}, "page", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("text", blocks("console"))
def test_shell_examples(text):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        printed = subprocess.getoutput(command).strip()
        agrees = doctest.OutputChecker().check_output(expected.strip(), printed, doctest.ELLIPSIS)
        assert agrees, f"$ {command}\n{printed}"
