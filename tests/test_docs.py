"""The README and the manual: their examples print what they show, and their links lead somewhere.

A page's `pycon` and `console` blocks run in order, in one scratch folder, as a reader runs them.
In the output shown, `...` stands for any text.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from servers import Server
from support import EXAMPLES, ROOT

CONTENTS = ROOT / "docs/README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", *MANUAL]
FENCED_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
DOCUMENTED_URL = "http://127.0.0.1:8000"
# The command, with the clock that makes `--time 1` prove as much on every machine.
COMMAND = f"""#!/bin/sh
exec {shlex.quote(sys.executable)} -c '
import sys, types, clocks
from doublecross.cli.main import main
sys.argv[0] = "doublecross"
clocks.WorkClock(types.SimpleNamespace(setattr=setattr))
main()' "$@"
"""


def for_each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda p: p.relative_to(ROOT).as_posix())


def examples_of(page):
    blocks = FENCED_BLOCK.findall(page.read_text("utf-8"))
    return [(language, text) for language, text in blocks if language in ("pycon", "console")]


class Reader:
    """Runs one page's examples, keeping its Python variables and its server from block to block."""

    def __init__(self, cleanup):
        self.cleanup, self.variables, self.server = cleanup, {}, None

    def run_python(self, text):
        examples = doctest.DocTestParser().get_doctest(text, self.variables, "page", None, 0)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        assert runner.run(examples, clear_globs=False).failed == 0
        self.variables = examples.globs

    def run_shell(self, text):
        checker = doctest.OutputChecker()
        for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            printed = self.output_of(command).strip()
            agrees = checker.check_output(expected.strip(), printed, doctest.ELLIPSIS)
            assert agrees, f"$ {command}\n{printed}"

    def output_of(self, command):
        if command == "doublecross serve":
            # It stays up for the rest of the page, on a free port in place of the documented one.
            self.server = self.cleanup.enter_context(Server("sqlite:///doublecross.db"))
            return self.server.output().replace(self.server.url, DOCUMENTED_URL)
        if DOCUMENTED_URL in command:
            assert self.server, "the page must run `doublecross serve` first"
            if not shutil.which("curl"):
                pytest.skip("curl is not installed")
            command = command.replace(DOCUMENTED_URL, self.server.url)
        return subprocess.getoutput(command)


@pytest.fixture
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
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@for_each([page for page in PAGES if examples_of(page)])
def test_examples_print_what_they_show(in_scratch_folder, work_clock, page):
    with ExitStack() as cleanup:
        reader = Reader(cleanup)
        for language, text in examples_of(page):
            (reader.run_python if language == "pycon" else reader.run_shell)(text)


def prose_of(page):
    return FENCED_BLOCK.sub("", page.read_text("utf-8"))


def anchors_of(page):
    """The anchors that GitHub gives to a page's headings. It numbers those that repeat."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in counts.items() for n in range(count)}


def relative_links_of(page):
    """Each link within the project, as its file and its anchor."""
    without_code = re.sub(r"`[^`]*`", "", prose_of(page))
    urls = [urlsplit(target) for target in re.findall(r"\]\(([^)\s]+)", without_code)]
    return [
        ((page.parent / unquote(url.path or page.name)).resolve(), unquote(url.fragment))
        for url in urls
        if not url.scheme
    ]


def broken_links_of(page):
    return [
        (os.path.relpath(file, page.parent), anchor)
        for file, anchor in relative_links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]


@for_each(PAGES)
def test_links_lead_to_files_and_headings_that_exist(page):
    assert broken_links_of(page) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path.resolve() / "page.md"
    page.write_text(
        "# Who `wins`?\n## Who wins\n```sh\n# Comment\n```\n"
        "[a](#who-wins) [b](page.md#who-wins-1) [c](https://example.org) `[d](code)`\n"
        "[e](#comment) ![f](gone.svg) [g](page.md#who-wins-2)\n"
    )
    broken = [("page.md", "comment"), ("gone.svg", ""), ("page.md", "who-wins-2")]
    assert broken_links_of(page) == broken


def test_the_contents_list_every_page():
    listed = {file for file, _ in relative_links_of(CONTENTS)}
    assert {page.resolve() for page in MANUAL if page != CONTENTS} <= listed
