"""Every command that the source shows to players exists, with the options and choices that it names."""

import ast
import re
from pathlib import Path

from tests.support.examples import COMMAND, faults
from tests.support.scenes import COMMANDS

ROOT = Path(__file__).parents[1]
TREES = {
    path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
    for package in ("bot", "cogs")
    for path in (ROOT / package).rglob("*.py")
    if path.name != "disks.py"  # Its slashes begin paths.
}
REFUSALS = ("Invalid", "Illegal", "Unclear")


def texts(tree):
    """Each string but the docstrings. An f-string counts as far as its first placeholder."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.JoinedStr):
            if node.values and isinstance(first := node.values[0], ast.Constant):
                yield re.sub(r"(?<=:)[^:]*$", "", first.value) if ":" in first.value else ""
        elif isinstance(node, ast.Constant):
            yield node.value if isinstance(node.value, str) else ""
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            yield from texts(node)


def commands_in(text):
    spans = [text] if COMMAND.fullmatch(text) else re.findall(r"`(/[a-z][^`{]*)`", text)
    return [span for span in spans if COMMAND.fullmatch(span)]


def test_every_command_in_the_source_exists():
    shown = {
        (str(path), each)
        for path, tree in TREES.items()
        for text in texts(tree)
        for each in commands_in(text)
    }
    assert len(shown) > 100
    assert [(*each, fault) for each in sorted(shown) for fault in faults(each[1], in_source=True)] == []


def test_every_option_that_a_refusal_suggests_is_some_commands():
    def is_known(example):
        return any(not list(faults(f"/{name} {example}", in_source=True)) for name in COMMANDS)

    suggested = {
        (str(path), text)
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in REFUSALS
        for examples in node.args[1:2]
        for text in texts(examples)
        if re.match(r"[a-z_]+:(?! )", text)
    }
    assert len(suggested) > 30
    assert [each for each in sorted(suggested) if not is_known(each[1])] == []
