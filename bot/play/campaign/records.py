"""What a campaign keeps. Forces, orders and results are records of their own."""

import zlib
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal, Self

from bot.errors import Illegal
from bot.frozen import frozen
from bot.lexicon.durations import DAY
from bot.play.engine.caller import Person, Snowflake
from bot.rules.attrition import Losses
from bot.rules.campaigning import Campaigning
from bot.rules.conquest.orders import Order
from bot.rules.conquest.territories import TerritoryMap
from bot.rules.core import Side
from bot.rules.records import Record, Value
from bot.rules.ruleset import rulesets
from bot.text import t

MAX_CAMPAIGNS = 25
MAX_MEMBERS = 40
MAX_NAME = 40

Verdict = Literal["won", "drew", "lost"]
Sides = tuple[tuple[Person, ...], tuple[Person, ...]]
"""The players of one game. A side of the campaign, such as the Allies, goes by its name."""


def side_among(sides: Sides, user: int) -> Side | None:
    return next((side for side, players in enumerate(sides) if user in ids(players)), None)


def ids(players: Iterable[Person]) -> tuple[int, ...]:
    return tuple(player.id for player in players)


def campaign_id(name: str) -> int:
    """Stands for a campaign in a button's id, where its name may not fit."""
    return zlib.crc32(name.encode())


class CampaignList(Record):
    """A server's campaigns, oldest first."""

    kind = "campaign.list"

    names: tuple[str, ...] = ()


class Terms(Value):
    """What the organiser chooses. The defaults also hold for a campaign that was stored without terms."""

    sides: tuple[str, ...] = ()
    points: tuple[int, int, int] = (3, 1, 0)
    """For a win, a draw and a loss."""
    losses: Losses = "kept"
    returns_on: int = 4
    order_seconds: int = 3 * DAY
    """The time for a turn's orders, and 0 for no limit."""


class Tally(Value):
    won: int = 0
    drawn: int = 0
    lost: int = 0
    score: int = 0

    def counting(self, battle: "Battle", side: Side, times: int) -> Self:
        return self.but(
            won=self.won + times * (battle.winner == side),
            drawn=self.drawn + times * (battle.winner is None),
            lost=self.lost + times * (battle.winner == 1 - side),
            score=self.score + times * battle.scores[side],
        )


class Member(Tally):
    player: Person
    faction: str
    side: str | None = None
    has_left: bool = False
    unrecorded: tuple[int, ...] = ()
    """Results from a real table whose losses the player has not yet entered."""

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class UnitRecord(Value):
    """What a unit has earned. Umpire shows it, and applies none of it."""

    name: str
    experience: int = 0
    honours: str = ""
    scars: str = ""
    notes: str = ""


class Service(Record):
    """The records of one player's units."""

    kind = "campaign.service"

    units: tuple[UnitRecord, ...] = ()

    def of(self, name: str) -> UnitRecord:
        return next((each for each in self.units if each.name == name), UnitRecord(name=name))

    def with_records(self, records: Iterable[UnitRecord]) -> "Service":
        return Service(units=tuple({each.name: each for each in (*self.units, *records)}.values()))


class SealedOrder(Record):
    """A player's latest order. It is in no journal until the turn's orders open."""

    kind = "campaign.sealed-order"

    turn: int
    order: Order


class Clash(Value):
    """A battle that a turn's orders have brought about."""

    number: int
    sides: Sides
    banners: tuple[str, str]
    """The side of the campaign that each party fights for."""
    prizes: tuple[str | None, str | None]
    """The territory that each party takes if it wins. None for defenders."""
    holders: tuple[str | None, str | None]
    """Who held those before."""
    thread: Snowflake | None = None
    result: int | None = None
    called_off: bool = False

    @property
    def is_open(self) -> bool:
        return self.result is None and not self.called_off

    @property
    def places(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, self.prizes)))

    @property
    def players(self) -> tuple[Person, ...]:
        return (*self.sides[0], *self.sides[1])


class Turn(Value):
    number: int
    began: datetime
    channel: Snowflake
    """Where it is announced."""
    due: datetime | None
    sealed: tuple[Snowflake, ...] = ()
    """The players who have given an order."""
    opened: bool = False
    clashes: tuple[Clash, ...] = ()


class RunningGame(Value):
    """A linked game that is running. Each side fields the force of its first player."""

    channel: Snowflake
    sides: Sides
    clash: int | None = None
    is_settled: bool = False
    """Whether its clash was decided elsewhere or called off, so that it is only waiting to be closed."""
    result: int | None = None
    """The number of the result that decided it so."""
    keeps_bench: bool = False
    """False for a game linked by a release in which a force was whatever stood on the table at the end."""


class Battle(Record):
    """One result."""

    kind = "campaign.battle"

    number: int
    at: datetime
    sides: Sides
    winner: Side | None
    scores: tuple[int, int] = (0, 0)
    conceded: bool = False
    corrected: bool = False
    turn: int | None = None
    clash: int | None = None
    places: tuple[str, ...] = ()
    banners: tuple[str, ...] = ()
    """The two sides of the campaign that it counts for, if its players were of two."""

    def side_of(self, user: int) -> Side | None:
        return side_among(self.sides, user)


class Report(Value):
    """A player's word for a result, until an opponent confirms it."""

    id: int
    """The entry that made it."""
    by: Person
    battle: Battle

    @property
    def opponents(self) -> tuple[Person, ...]:
        return self.battle.sides[self.battle.side_of(self.by.id) == 0]


@frozen
class SideTotal:
    side: str
    territories: int
    points: int
    won: int
    drawn: int
    lost: int
    score: int


class Campaign(Record):
    kind = "campaign"

    name: str
    ruleset: str
    creator: Person
    members: tuple[Member, ...] = ()
    running: tuple[RunningGame, ...] = ()
    battles: int = 0
    terms: Terms = Terms()
    map: TerritoryMap = TerritoryMap()
    turn: Turn | None = None
    reports: tuple[Report, ...] = ()
    tallies: dict[str, Tally] = {}  # noqa: RUF012 (pydantic copies defaults)
    """By each side's name at the time of its results, which stay with it when a player changes sides."""
    renamed: dict[str, str] = {}  # noqa: RUF012
    """What a side that is no longer listed is called now."""

    @property
    def rules(self) -> Campaigning[Any, Any]:
        rules = rulesets()[self.ruleset].campaigning
        assert rules is not None
        return rules

    @property
    def active(self) -> list[Member]:
        return [member for member in self.members if not member.has_left]

    def member(self, user: int) -> Member | None:
        return next((member for member in self.members if member.player.id == user), None)

    def require_member(self, player: Person) -> Member:
        member = self.member(player.id)
        if member is None or member.has_left:
            cause = t("{name} is not in {campaign}.", name=player.name, campaign=self.name)
            raise Illegal(cause, ["/campaign join"])
        return member

    def with_member(self, member: Member) -> "Campaign":
        others = (each for each in self.members if each.player.id != member.player.id)
        return self.but(members=(*others, member))

    def without_member(self, user: int) -> "Campaign":
        """Whoever has a result, or may yet have, stays in the standings."""
        member = self.member(user)
        if member is None:
            return self
        reports = tuple(each for each in self.reports if each.battle.side_of(user) is None)
        turn = self.turn and self.turn.but(sealed=tuple(each for each in self.turn.sealed if each != user))
        left = self.but(reports=reports, turn=turn)
        has_fought = turn and any(user in ids(clash.players) for clash in turn.clashes)
        if member.played or self.is_playing(user) or has_fought:
            return left.with_member(member.but(has_left=True))
        return left.but(members=tuple(each for each in self.members if each != member))

    def is_playing(self, user: int) -> bool:
        return any(side_among(game.sides, user) is not None for game in self.running)

    def game_with_force(self, user: int) -> RunningGame | None:
        return next((game for game in self.running if user in (each[0].id for each in game.sides)), None)

    def require_force_at_rest(self, player: Person) -> None:
        if self.game_with_force(player.id):
            cause = t("The force of {name} is in a running game. End that game first.", name=player.name)
            raise Illegal(cause, ["/campaign status"])

    @property
    def takes_orders(self) -> bool:
        return self.turn is not None and not self.turn.opened

    @property
    def is_in_a_turn(self) -> bool:
        return self.takes_orders or bool(self.open_clashes)

    @property
    def open_clashes(self) -> list[Clash]:
        return [clash for clash in self.turn.clashes if clash.is_open] if self.turn else []

    @property
    def owing_orders(self) -> list[Person]:
        if self.turn is None or self.turn.opened:
            return []
        return [each.player for each in self.active if each.side and each.player.id not in self.turn.sealed]

    def open_clash(self, number: int | None) -> Clash | None:
        return next((clash for clash in self.open_clashes if clash.number == number), None)

    def clash_of(self, user: int) -> Clash | None:
        return next((clash for clash in self.open_clashes if user in ids(clash.players)), None)

    def clash_between(self, first: Person, second: Person) -> Clash | None:
        clash = self.clash_of(first.id)
        parties = {side_among(clash.sides, each.id) for each in (first, second)} if clash else set()
        return clash if parties == {0, 1} else None

    def with_clash(self, clash: Clash) -> "Campaign":
        assert self.turn is not None
        clashes = {each.number: each for each in (*self.turn.clashes, clash)}
        return self.but(turn=self.turn.but(clashes=tuple(clashes.values())))

    def points(self, member: Tally) -> int:
        win, draw, loss = self.terms.points
        return member.won * win + member.drawn * draw + member.lost * loss

    def standings(self) -> list[Member]:
        return sorted(self.members, key=lambda it: (-self.points(it), -it.score, it.player.name.casefold()))

    def side_totals(self) -> list[SideTotal]:
        """By territories, then points, then score."""
        return sorted(
            map(self._total, self.terms.sides), key=lambda it: (-it.territories, -it.points, -it.score)
        )

    def _total(self, side: str) -> SideTotal:
        own = [tally for then, tally in self.tallies.items() if self.renamed.get(then, then) == side]
        return SideTotal(
            side,
            territories=len(self.map.held_by(side)),
            points=sum(map(self.points, own)),
            won=sum(each.won for each in own),
            drawn=sum(each.drawn for each in own),
            lost=sum(each.lost for each in own),
            score=sum(each.score for each in own),
        )

    def counting(self, battle: Battle, times: int) -> "Campaign":
        """With a result added to the standings, or with -1 taken out of them. It counts once for a side."""

        def counted(member: Member) -> Member:
            side = battle.side_of(member.player.id)
            return member if side is None else member.counting(battle, side, times)

        tallies = {
            banner: self.tallies.get(banner, Tally()).counting(battle, side, times)
            for side, banner in enumerate(battle.banners)
        }
        return self.but(members=tuple(map(counted, self.members)), tallies=self.tallies | tallies)

    def banners_of(self, battle: Battle) -> tuple[str, ...]:
        leaders = (self.member(players[0].id) for players in battle.sides)
        banners = tuple(dict.fromkeys(member.side for member in leaders if member and member.side))
        return banners if len(banners) == 2 else ()
