"""Launching an assault, and answering its questions."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Answer, Context, Outcome
from bot.rules.fow.assault import sequence, swaps
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.progress import Assault, Question
from bot.rules.fow.assault.stages import defensive_fire, trains
from bot.rules.fow.assault.summary import summary
from bot.rules.fow.battle import Battle, Deed, PlatoonDecision
from bot.rules.fow.input.geometry.clauses import Clause, picked_teams, read_clauses
from bot.rules.fow.input.geometry.reading import read_geometry
from bot.rules.fow.input.rosters.missing import Need
from bot.rules.fow.input.rosters.names import several
from bot.rules.fow.lookup import IN_ASSAULT, echo, find_platoons
from bot.rules.fow.platoon_tests import Going
from bot.rules.records import Stored
from bot.rules.ruleset import Procedure
from bot.text import t

MAX_DEFENDERS = 6


class LaunchAssault(Action[Battle]):
    kind = "fow.assault"
    ruleset = "fow"
    repeatable = True

    attacker: str
    defenders: str
    geometry: str = ""
    striking: tuple[str, ...] = ()
    in_reach: tuple[str, ...] = ()
    inside: tuple[str, ...] = ()
    """These three are teams picked from lists, in addition to whatever `geometry` says."""
    going: Going = Going.SLOW
    concealed: bool = False
    sneaked: bool = False
    modifier: Annotated[int, Field(ge=-3, le=3)] = 0
    defensive_fire: str | None = None
    auto: bool = False
    """Take every default for the sides that the caller plays."""

    def is_heavy(self) -> bool:
        return True

    def combat(self, battle: Battle, context: Context, dice: Dice) -> AssaultCombat:
        named = several(self.defenders, battle.named)
        if not 0 < len(named) <= MAX_DEFENDERS:
            raise Invalid(t("An assault takes 1 to {limit} defending platoons.", limit=MAX_DEFENDERS))
        platoons = find_platoons(
            battle, context, [self.attacker], named, needs=(IN_ASSAULT, IN_ASSAULT | Need.WEAPONS_IF_HANDY)
        )
        attacker, *defenders = platoons[: 1 + len(named)]
        trains.require_no_charge(attacker)
        if self.going is not Going.SLOW and not attacker.rules.has_bogging:
            cause = t(
                "Nothing bogs down in 4th edition. Take any Cross tests first, and leave out the going."
            )
            raise Illegal(cause, rules=["FOW4-96"])
        defenders += trains.drawn_in(platoons, defenders)
        # A free hand does not make the opponent's choices.
        own_sides = (attacker.side,) if context.overruled else context.sides
        if self.defensive_fire is not None and defenders[0].side not in own_sides:
            raise Illegal(t("Defensive fire is for your opponent to declare. Leave that option out."))
        assault = Assault(
            attacker=attacker.letter,
            defenders=tuple(platoon.letter for platoon in defenders),
            going=self.going,
            concealed=self.concealed or self.sneaked,
            sneaked=self.sneaked,
            modifier=self.modifier,
            fire=self.defensive_fire,
            automatic=own_sides if self.auto else (),
            out_before=tuple(team.id for platoon in platoons for team in platoon.teams if team.destroyed),
        )
        combat = AssaultCombat(platoons, context, dice, assault, battle)
        combat.steps += echo(platoons, battle, context)
        with combat.doubts.together():
            combat.note(
                geometry=read_geometry(self._said(context), combat, [assault.attacker], assault.defenders)
            )
            defensive_fire.check_declared(combat)
        return combat

    def _said(self, context: Context) -> str | list[Clause]:
        picked = picked_teams(self.striking, self.in_reach, self.inside)
        return [*read_clauses(self.geometry, context.answers), *picked] if picked else self.geometry

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        combat = self.combat(state, context, dice)
        state = state.having(context, Deed.ASSAULTED, combat.assault.attacker)
        return _outcome(state, combat, sequence.begin(combat))


class AssaultDecision(PlatoonDecision):
    kind = "fow.assault.decision"

    assault: Assault
    question: Stored[Question]

    def is_heavy(self) -> bool:
        return True

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        combat = AssaultCombat(self.platoons, context, dice, self.assault, state)
        if answer.choice.startswith(swaps.SWAP):
            swaps.swap(combat, int(answer.choice.removeprefix(swaps.SWAP)), answer.values)
            return _outcome(state, combat, self.question)
        return _outcome(state, combat, sequence.resume(combat, self.question, answer))


def _outcome(battle: Battle, combat: AssaultCombat, question: Question | None) -> Outcome[Battle]:
    combat.replace_leaders()
    platoons, decision = tuple(combat.platoons.values()), None
    if question:
        side = combat.platoons[question.platoons[0]].side
        decision = AssaultDecision(side=side, platoons=platoons, assault=combat.assault, question=question)
    # A team is withdrawn only within this assault.
    regrouped = (each.but(teams=tuple(team.but(withdrawn=False) for team in each.teams)) for each in platoons)
    return Outcome(battle.after(regrouped), (*combat.steps, summary(combat, question)), decision)


def _run(request: LaunchAssault, dice: Dice) -> Mapping[str, Any]:
    combat = request.combat(Battle(), Context(), dice)
    sequence.run_unasked(combat)
    return {
        "result": "repulsed" if combat.repulsed else "won",
        "rounds": combat.assault.round,
        "attacker_won": combat.assault.attacker_won,
        "status": {team.id: team.status for team in combat.teams()},
        "pinned": [letter for letter, platoon in combat.platoons.items() if platoon.pinned],
    }


PROCEDURES = (Procedure("fow.assault", LaunchAssault, _run),)
