"""Third edition's company: its morale, its officers' appointments, and a platoon's claim to re-rolls."""

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.fow import command
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Trait, letter_of
from bot.rules.fow.lookup import is_on_table, require_free, require_owner
from bot.rules.fow.special_rules import COMMANDERS, Role, Special
from bot.text import t

COMPANY_MORALE = "company morale"


class BelowHalf(Step):
    kind = "fow.company.below-half"

    destroyed: int
    on_table: int


class CompanyTested(Step):
    kind = "fow.company.tested"

    needed: int | None
    """None if no commander is left to take it."""
    face: int | None = None
    platoon: str = ""
    """The one whose motivation it went by."""
    commander: str | None = None

    @property
    def passed(self) -> bool:
        return self.needed is not None and self.face is not None and self.face >= self.needed


class RerollClaimed(Step):
    kind = "fow.reroll-claimed"

    platoon: str
    claimed: bool


def company_of(battle: Battle, side: Side | None) -> list[Platoon]:
    return [each for each in battle.platoons if each.side == side and each.rules.has_chain_of_command]


def _is_headquarters(platoon: Platoon) -> bool:
    apart = (command.is_warrior(team) or Trait.INDEPENDENT in team.traits for team in platoon.teams)
    return Special.HEADQUARTERS in platoon.special or all(apart)


def below_half(battle: Battle, side: Side | None) -> BelowHalf | None:
    """A platoon in ambush is on the table, though nobody knows where."""
    counted = [each for each in company_of(battle, side) if not (_is_headquarters(each) or each.is_spent)]
    left = [each for each in counted if not each.is_destroyed]
    present = sum(each.held == "ambush" or (not each.held and is_on_table(each, battle)) for each in left)
    destroyed = len(counted) - len(left)
    step = BelowHalf(destroyed=destroyed, on_table=present, rules=("FOW-S12", "FOW-S13"))
    return step if destroyed > present else None


def _own(battle: Battle, context: Context, name: str) -> Platoon:
    if not (platoon := battle.named(name)):
        raise Illegal(t("That is for a platoon of yours that is deployed in this game."), ["/fow army"])
    require_owner(platoon, context)
    return platoon


class CompanyMorale(Action[Battle]):
    kind = "fow.company-morale"
    ruleset = "fow"

    who: str = ""
    """Any platoon of the company. Where no commander is marked, the test goes by its motivation."""
    modifier: int = 0
    check: bool = False
    """Give the score needed, and roll nothing."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        named = [_own(state, context, self.who)] if self.who else []
        side = named[0].side if named else context.side
        if not (company := company_of(state, side)):
            cause = t("Company morale is for a third edition company that is deployed in this game.")
            raise Illegal(cause, ["/fow test test:motivation who:confident"], ["FOW-S12"])
        if not (below := below_half(state, side)):
            cause = t("The company has not lost more platoons than it has on the table.")
            context.forbid(Illegal(cause, ["/fow army"], ["FOW-S12", "FOW-S13"]))
        tested = self._taker(company, named, context)
        if not self.check:
            state = state.having(context, COMPANY_MORALE, *(each.letter for each in company))
            tested = tested if tested.needed is None else tested.but(face=dice.d6())
        return Outcome(state, (*filter(None, [below]), tested))

    def _taker(self, company: list[Platoon], named: list[Platoon], context: Context) -> CompanyTested:
        """A company with no commander marked is not taken to have lost him."""
        marked = [
            (each, team)
            for role in COMMANDERS
            for each in company
            for team in each.teams
            if team.role is role
        ]
        left = [(each, team.id) for each, team in marked if not team.destroyed]
        joined = [each for each in company if each.commander and not each.is_destroyed]
        if marked and not (left or context.overruled):
            return CompanyTested(needed=None, rules=("FOW-S16", "FOW-S17"))
        likely = sorted(company, key=lambda each: (not _is_headquarters(each), each.is_destroyed))
        platoon, commander = left[0] if left else ([*named, *joined, *likely][0], None)
        return CompanyTested(
            needed=platoon.motivation.test - self.modifier,
            platoon=platoon.label,
            commander=commander,
            rules=("FOW-S14", "FOW-S15", "FOW-S17"),
        )


class Appoint(Action[Battle]):
    """A company commander or 2iC in command distance gives a platoon a new command team (FOW-S05)."""

    kind = "fow.appoint"
    ruleset = "fow"

    team: str

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        platoon = _own(state, context, letter_of(self.team))
        require_free([platoon], context)
        fallen = [team.id for team in platoon.teams if team.role is Role.COMMAND and team.destroyed]
        if not command.is_leaderless(platoon) or all(
            each.id != self.team for each in command.successors(platoon)
        ):
            cause = t("Only a fighting team of a platoon that has lost its command team can be appointed.")
            raise Illegal(cause, ["/fow army"], ["FOW-S05"])
        teams = (team for each in company_of(state, platoon.side) for team in each.teams)
        officers = [team for team in teams if team.role in command.OFFICERS]
        if officers and all(team.destroyed for team in officers):
            context.forbid(
                Illegal(t("No company commander or 2iC is left to appoint it."), rules=["FOW-S05"])
            )
        combat = Combat([platoon], context, dice)
        combat.hand_over_command(fallen[0], self.team)
        told = command.Succeeded(fallen=fallen[0], successor=self.team, how="appointed", rules=("FOW-S05",))
        return combat.outcome(state, told)


class ClaimReroll(Action[Battle]):
    """For a special rule that Umpire does not know, in either edition."""

    kind = "fow.claim-reroll"
    ruleset = "fow"

    platoon: str
    claimed: bool = True

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        platoon = _own(state, context, self.platoon)
        require_free([platoon], context)
        claim = Special.CLAIMS_REROLL
        special = (each for each in Special if (self.claimed if each is claim else each in platoon.special))
        step = RerollClaimed(platoon=platoon.label, claimed=self.claimed, rules=("FOW-REROLL",))
        return Outcome(state.after([platoon.but(special=tuple(special))]), (step,))
