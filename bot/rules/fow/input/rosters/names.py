"""Platoons as an option names them: one of the game's, or several with `;` or `,` between."""

import re
from collections.abc import Callable, Sequence

from bot.errors import Invalid
from bot.lexicon.common import AND
from bot.lexicon.names import Fit, pick
from bot.rules.core import Context
from bot.rules.fow.battle import LETTERS, MAX_PLATOONS, Battle
from bot.rules.fow.forces import Platoon
from bot.rules.fow.input.rosters.lines import cut_at_ratings, has_teams, is_typed_out, platoon_lines
from bot.rules.fow.input.rosters.train import is_train
from bot.text import Code, t


def platoon_called(typed: str, battle: Battle, context: Context, *, enemy: bool = False) -> Platoon | None:
    """By its letter, its name or part of that. The caller's side comes first, or with `enemy` the other."""
    if platoon := battle.named(typed):
        return platoon
    expected = [each for each in battle.platoons if (each.side == (context.side or 0)) != enemy]
    return pick(
        typed,
        expected,
        battle.platoons,
        answers=context.answers,
        names=lambda platoon: platoon.name,
        label=lambda platoon: f"{platoon.letter} {platoon.name}",
        loosest=Fit.WHOLE if is_typed_out(typed) else Fit.TYPO,
    )


def read_breaking_off(typed: str, letters: Sequence[str]) -> set[str]:
    """Those of `letters` that a form lists, as in `B and C`."""
    listed = re.findall(r"\w+", typed)
    named = {word.upper() for word in listed if word.isupper() or word.upper() in letters or word not in AND}
    if not named <= set(letters):
        raise Invalid(t("Name the platoons that break off by letter."), [letters[0]])
    return named


def several(typed: str, is_a_name: Callable[[str], object]) -> list[str]:
    """Semicolons part platoons. So do commas, between names or between platoons that each have ratings."""
    if is_a_name(typed):
        return [typed.strip()]
    names = [name.strip() for name in re.split(rf"[;,&+\n]|(?i: {AND.pattern()} )", typed) if name.strip()]
    if all(map(is_a_name, names)):
        return names
    parts: list[str] = []
    for part in filter(str.strip, re.split(r"[;\n]", typed)):
        if len(parts) > MAX_PLATOONS:  # The caller will refuse so many.
            break
        has_only_ratings = (
            bool(parts)
            and not any(map(is_a_name, (parts[-1], part)))
            and len(platoon_lines(f"{parts[-1]};{part}")) == 1
            and not (has_teams(part) and has_teams(parts[-1]))
            and is_typed_out(f"{parts[-1]} {part}")
        )
        parts[-1:] = [f"{parts[-1]}, {part}"] if has_only_ratings else [*parts[-1:], part]
    return [line.strip() for part in parts for line in ([part] if is_train(part) else cut_at_ratings(part))]


def require_clear_name(name: str) -> None:
    if name.upper() in LETTERS:
        cause = t("{name} would be taken for a platoon's letter. Use a longer name.", name=Code(name))
        raise Invalid(cause, [f"{name} Platoon"])
    if not {":", "="}.isdisjoint(name):
        raise Invalid(
            t("{name} cannot be a name, as it has a colon or an equals sign.", name=Code(name[:60]))
        )
