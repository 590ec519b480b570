"""Putting platoons into a game, and finding them and their teams there."""

import itertools
from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Context, Outcome, Step
from bot.rules.fow.battle import MAX_PLATOONS, Battle
from bot.rules.fow.forces import Platoon, Train, Whereabouts
from bot.rules.fow.input.rosters.editions import inquiry_about
from bot.rules.fow.input.rosters.missing import TO_BE_KEPT
from bot.rules.fow.input.rosters.names import platoon_called, require_clear_name
from bot.rules.fow.input.rosters.units import read_units, relettered
from bot.rules.fow.input.words.fields import MAX_NAME
from bot.text import Code, t


def require_game(context: Context) -> int:
    """The caller's side."""
    if not context.in_game:
        raise Illegal(t("This channel has no game of Flames of War."), ["/game start ruleset:fow"])
    if context.side is None:
        raise Illegal(t("Only this game's players can do that."), ["/game join"])
    return context.side


def deployed(battle: Battle, name: str, context: Context) -> Platoon:
    if platoon := platoon_called(name, battle, context):
        return platoon
    names = [platoon.title for platoon in battle.platoons[:8]] or ["/fow deploy"]
    raise Invalid(t("This game has no platoon called {name}.", name=Code(name[:MAX_NAME])), names)


def require_teams(battle: Battle, ids: Sequence[str]) -> list[str]:
    known = {team.id for platoon in battle.platoons for team in platoon.teams}
    if unknown := [each for each in ids if each not in known]:
        raise Invalid(t("This game has no team {team}.", team=Code(unknown[0])), ["/fow army"])
    return list(ids)


class Deployed(Step):
    kind = "fow.deployed"

    platoons: tuple[Platoon, ...]


class Deploy(Action[Battle]):
    """The game takes copies, so a saved platoon never carries losses away."""

    kind = "fow.deploy"
    ruleset = "fow"

    lines: tuple[str, ...]
    enemy: bool = False
    enemy_lines: tuple[str, ...] = ()
    """For the other side, at the same time."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        own = require_game(context)
        if (self.enemy or self.enemy_lines) and not context.commands(1 - own):
            raise Illegal(t("The other side deploys its own platoons."))
        batches = [(1 - own, self.enemy_lines)] if self.enemy_lines else []
        if self.lines or not batches:
            batches.insert(0, (1 - own if self.enemy else own, self.lines))
        inquiry = inquiry_about((*self.lines, *self.enemy_lines), state, context)
        arriving = [
            (side, unit) for side, lines in batches for unit in read_units(lines, inquiry, TO_BE_KEPT)
        ]
        battle = state.but(edition=inquiry.edition.number)
        for side, unit in arriving:
            if len(battle.platoons) + len(unit) > MAX_PLATOONS:
                raise Invalid(t("A game holds {most} platoons at most.", most=MAX_PLATOONS), ["/fow army"])
            for platoon in relettered(unit, battle.free_letters()):
                require_clear_name(platoon.name)
                waiting = platoon.train and Train(where=Whereabouts.WAITING)  # FOW-T36
                name = unused_name(platoon.name or _after_its_train(platoon, battle), battle)
                placed = platoon.but(name=name, side=side, deployed=True, train=waiting)
                battle = battle.but(platoons=(*battle.platoons, placed))
        new = battle.platoons[len(state.platoons) :]
        rules = ("FOW-T01", "FOW-T14", "FOW-T36") if any(platoon.train for platoon in new) else ()
        return Outcome(battle, (Deployed(platoons=new, rules=rules),))


def _after_its_train(platoon: Platoon, battle: Battle) -> str:
    """Such as `Danuta infantry`. Any other platoon without a name goes by what it is."""
    if not (train := platoon.belongs_to and battle.named(platoon.belongs_to)):
        return ""
    sort = "tanks" if platoon.teams[0].is_vehicle else "infantry"
    return f"{(train.name or 'Train')[: MAX_NAME - len(sort) - 1].rstrip()} {sort}"


def unused_name(name: str, battle: Battle) -> str:
    numbered = (f"{name[: MAX_NAME - 3].rstrip()} {number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if not battle.named(each))
