"""A close combat between typed counters, all against all, with no map or game."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.asl.close_combat.fight import Declared, Fight, names, roll_attacks
from bot.rules.asl.close_combat.losses import Struck
from bot.rules.asl.ift import Modifier
from bot.rules.asl.input.fighters import NOWHERE, bare_firepower, read_fighters
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.ruleset import Procedure
from bot.text import t

Role = Literal["attacker", "defender"]
_Counters = Annotated[str, Field(max_length=200)]


class QuickFought(Step):
    kind = "asl.close-combat-quick"

    attacks: tuple[Struck, ...]
    bare: tuple[bool, bool]
    """By side, whether only its firepower was given."""
    unrolled: Literal["concealed", "reduced"] | None = None
    """Why a side that could attack has not."""


class QuickCloseCombat(Action[Any]):
    kind = "asl.quick-close-combat"
    repeatable = True

    attack: _Counters
    defend: _Counters
    ambush: Role | None = None
    withdrawing: bool = False
    """All of the defenders."""
    drm: Modifier = 0
    """For the attackers' DR."""
    hand_to_hand: bool = False

    def resolve(self, state: Any, context: Context, dice: Dice) -> Outcome[Any]:
        return Outcome(state, (self.fought(dice),))

    def fought(self, dice: Dice) -> QuickFought:
        sides = (read_fighters(self.attack, 0), read_fighters(self.defend, 1))
        table, ambusher = (
            Scenario(units=(*sides[0], *sides[1])),
            {"attacker": 0, "defender": 1}.get(self.ambush or ""),
        )
        fight = Fight(
            hex=NOWHERE,
            attacker=0,
            ambusher=ambusher,
            hand_to_hand=self.hand_to_hand,
            withdrawing=((), names(sides[1]) if self.withdrawing else ()),
        )
        if not fight.free_attackers(table, 0):
            raise Illegal(t("Broken units cannot attack."), rules=["ASL-CC-UNITS"])
        hides = ambusher != 1 and any(unit.concealed for unit in sides[1])
        order = [0] if hides else [fight.first, 1 - fight.first]
        step = QuickFought(
            attacks=(),
            bare=(bool(bare_firepower(self.attack, 0)), bool(bare_firepower(self.defend, 1))),
            unrolled="concealed" if hides else None,
        )
        for together in [order] if ambusher is None else [[side] for side in order]:
            if any(
                unit.is_mmc and unit.firepower is None for unit in fight.free_attackers(table, together[0])
            ):
                step = step.but(unrolled="reduced")
                break
            declared = tuple(self._all_out(table, fight, side) for side in together)
            table, struck = roll_attacks(table, fight.but(declared=declared), Context(), dice)
            step = step.but(attacks=(*step.attacks, *struck))
        return step.but(rules=tuple(dict.fromkeys(rule for each in step.attacks for rule in each.rules)))

    def _all_out(self, table: Scenario, fight: Fight, side: Side) -> Declared:
        attackers, targets = fight.free_attackers(table, side), fight.free_targets(table, side)
        return Declared(
            side=side, attackers=names(attackers), targets=names(targets), drm=0 if side else self.drm
        )


def _run(request: QuickCloseCombat, dice: Dice) -> Mapping[str, Any]:
    attacks = {struck.side: _report(struck) for struck in request.fought(dice).attacks}
    return {"attacker": attacks.get(0), "defender": attacks.get(1)}


def _report(struck: Struck) -> Mapping[str, Any]:
    return {
        "odds": struck.attack.column.odds,
        "kill": struck.attack.column.kill,
        "dice": list(struck.dice),
        "finals": {target.name: sum(struck.dice) + target.drm for target in struck.attack.targets},
        "losses": {fate.unit.name: fate.mishaps[-1] for fate in struck.fates},
    }


CLOSE_COMBAT = Procedure("asl.cc", QuickCloseCombat, _run)
