"""An organiser's other changes: bonuses and penalties, the score of a bye, a player's name, and missions."""

from collections.abc import Sequence

from bot.errors import Illegal, Invalid
from bot.play.engine.transaction import Transaction
from bot.play.tournament.entries import read_name
from bot.play.tournament.event import Event, EventCommand, require_organiser
from bot.play.tournament.rounds import new_winners
from bot.play.tournament.tables import announce, post_in_channel
from bot.play.tournament.terms import check_walkovers
from bot.rules.core import Step
from bot.rules.pairing.field import Adjustment, Entrant, Format
from bot.text import t

MAX_ADJUSTMENTS = 1000
MAX_MISSION = 100
MAX_MISSIONS = 64


class Adjusted(Step):
    kind = "tournament.adjusted"

    event: str
    player: str
    points: int
    reason: str


class WalkoversSet(Step):
    kind = "tournament.walkovers-set"

    event: str
    terms: Format


class Renamed(Step):
    kind = "tournament.renamed"

    event: str
    before: Entrant
    after: Entrant


class MissionsSet(Step):
    kind = "tournament.missions-set"

    event: str
    missions: dict[int, str]


class AdjustPoints(EventCommand):
    kind = "tournament.adjust-points"

    player: str
    points: int
    reason: str

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "sign-up", "check-in", "running", "finished")
        entrant, field = event.entrant_named(self.player, transaction.caller.answers), event.field
        if field.format.system == "elimination":
            raise Illegal(t("A knockout has no points to add to."))
        if not self.points:
            raise Invalid(t("Give a bonus, or a penalty with a minus sign."), ["points:5", "points:-3"])
        if len(field.adjustments) >= MAX_ADJUSTMENTS:
            raise Illegal(t("An event takes {most} bonuses and penalties at most.", most=MAX_ADJUSTMENTS))
        given = Adjustment(entrant=entrant.id, points=self.points, reason=self.reason)
        after = event.but(field=field.but(adjustments=(*field.adjustments, given)))
        step = Adjusted(
            event=event.name, player=event.label_of(entrant), points=self.points, reason=self.reason
        )
        return announce(transaction, after, step, *new_winners(event, after))


class SetWalkovers(EventCommand):
    kind = "tournament.set-walkovers"

    bye_score: int
    forfeit_score: int | None = None

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "sign-up", "check-in", "running")
        terms = event.field.format.but(bye_score=self.bye_score, forfeit_score=self.forfeit_score)
        check_walkovers(terms)
        after = event.but(field=event.field.but(format=terms))
        return announce(transaction, after, WalkoversSet(event=event.name, terms=terms))


class RenameEntrant(EventCommand):
    kind = "tournament.rename"

    player: str
    renamed: str

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event)
        before = event.entrant_named(self.player, transaction.caller.answers)
        after = before.but(name=read_name(self.renamed))
        step = Renamed(event=event.name, before=before, after=after)
        return event.but(field=event.field.with_entrant(after)), [step]


class SetMissions(EventCommand):
    """A round's mission is kept from the players until the round is published."""

    kind = "tournament.set-missions"

    missions: dict[int, str]
    """By round. An empty one is taken away."""

    def is_private(self) -> bool:
        return True

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "sign-up", "check-in", "running")
        given = {number: " ".join(text.split()) for number, text in self.missions.items()}
        if max(given, default=0) > MAX_MISSIONS or any(len(text) > MAX_MISSION for text in given.values()):
            cause = t(
                "Give up to {most} missions, of {length} characters each.",
                most=MAX_MISSIONS,
                length=MAX_MISSION,
            )
            raise Invalid(cause)
        missions = {number: text for number, text in sorted((event.missions | given).items()) if text}
        now = event.field.round
        if now in missions and missions[now] != event.missions.get(now):
            post_in_channel(transaction, event, MissionsSet(event=event.name, missions={now: missions[now]}))
        return event.but(missions=missions), [MissionsSet(event=event.name, missions=missions)]
