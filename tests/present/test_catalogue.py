"""Every message can be extracted for translation, and worded."""

import ast
import gettext
import string
from pathlib import Path

from bot.present.language import Language
from bot.text import t, tn

ROOT = Path(__file__).parents[2]


def messages():
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("t", "tn"):
                yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def test_messages_are_literals_whose_placeholders_are_all_given():
    calls = list(messages())
    assert calls
    for where, call in calls:
        plural = call.func.id == "tn"
        given = {keyword.arg for keyword in call.keywords} | ({"n"} if plural else set())
        for form in call.args[: 1 + plural]:
            assert isinstance(form, ast.Constant), where
            used = {name for _, name, _, _ in string.Formatter().parse(form.value) if name}
            assert used <= given or None in given, where


def test_nested_messages_pass_through_the_catalogue_and_users_text_does_not():
    class Shouting(gettext.NullTranslations):
        def gettext(self, message):
            return message.replace("takes", "TAKES")

        def ngettext(self, singular, plural, count):
            return plural.replace("hits", "HITS")

    words = t("{name} takes {hits}", name="takes {x}", hits=tn("{n} hit", "{n} hits", 2))
    assert Language(Shouting()).markdown(words) == "takes {x} TAKES 2 HITS"
