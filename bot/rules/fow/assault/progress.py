"""How far an assault has got, and the choices at which it can wait."""

from bot.rules.core import Side
from bot.rules.fow.assault.victory import RULES, Victory
from bot.rules.fow.forces import Platoon
from bot.rules.fow.geometry.contact import Strike
from bot.rules.fow.geometry.facts import Geometry
from bot.rules.fow.hit_choices import Allocation, Choices
from bot.rules.fow.platoon_tests import Going
from bot.rules.fow.shooting import Hit
from bot.rules.records import Record, Value


class Swap(Value):
    """Teams that were lost, and like teams that their owner could as well have lost."""

    hit: tuple[str, ...]
    others: tuple[str, ...]


class Assault(Value):
    attacker: str
    defenders: tuple[str, ...]
    """Platoon letters, as are `gone` and `were_hit`."""
    going: Going = Going.SLOW
    concealed: bool = False
    """The chargers are concealed from defensive fire."""
    sneaked: bool = False
    """Infantry charging from concealment, who neither moved nor shot: tanks cannot fire at them."""
    modifier: int = 0
    """On the attacker's strikes, for a special rule that the bot does not know."""
    fire: str | None = None
    """Defensive fire declared beforehand, by a caller who plays both sides."""
    automatic: tuple[Side, ...] = ()
    """Sides that take every default without being asked."""

    round: int = 0
    geometry: Geometry = Geometry()
    striking: tuple[str, ...] = ()
    close: tuple[str, ...] = ()
    """Teams of both sides that this round's geometry puts within 2" of an enemy."""
    won_by: str = ""
    """The id of the rule that decided it. From then on, `striking` holds the winners."""
    train_ran: bool = False
    """Whether a beaten train has had its move."""
    gone: tuple[str, ...] = ()
    were_hit: tuple[str, ...] = ()
    out_before: tuple[str, ...] = ()
    """Teams already destroyed at the charge."""
    swaps: tuple[Swap, ...] = ()
    """From the latest hits."""

    @property
    def attacker_won(self) -> bool:
        return bool(self.won_by) and self.attacker in self.striking

    @property
    def driven_off(self) -> tuple[str, ...]:
        """The losers of a won assault, unless none of them is within 4" and so has to get away."""
        return () if self.won_by == RULES[Victory.NOBODY_NEAR] else self.enemies(self.striking[0])

    def lost(self, platoon: Platoon) -> int:
        return sum(team.destroyed and team.id not in self.out_before for team in platoon.teams)

    def friends(self, letter: str) -> tuple[str, ...]:
        return (self.attacker,) if letter == self.attacker else self.defenders

    def enemies(self, letter: str) -> tuple[str, ...]:
        return self.defenders if letter == self.attacker else (self.attacker,)


class Question(Record):
    platoons: tuple[str, ...]
    """Letters of the platoons whose owner answers."""


class DefensiveFire(Question):
    kind = "fow.assault.defensive-fire"

    dice: int
    """With every listed weapon but AA MGs."""
    dice_with_aa: int
    unarmed: tuple[str, ...]
    """Teams with no weapon listed, whose dice only the player knows."""


class AllocateFire(Question):
    kind = "fow.assault.allocate-fire"

    hits: tuple[Hit, ...]
    choices: Choices


class AllocateStrikes(Question):
    kind = "fow.assault.allocate-strikes"

    hits: tuple[Strike, ...]
    choices: Choices


class TossUp(Value):
    """A hit's chances to destroy its target and to bail it out, on either armour."""

    hit: str
    side: tuple[float, float]
    top: tuple[float, float]


class ChooseWeapons(Question):
    kind = "fow.assault.choose-weapons"

    hits: tuple[Strike, ...]
    allocation: Allocation
    toss_ups: tuple[TossUp, ...]


class AnyoneNear(Question):
    """The declared teams no longer stand in the way of victory, but others might."""

    kind = "fow.assault.anyone-near"

    hit: bool
    tanks_on_both_sides: bool


class Counterattack(Question):
    kind = "fow.assault.counterattack"

    like_teams: int
    """How many could strike, for a list of counts. It is 0 where there are buildings."""
    with_train: tuple[str, ...] = ()
    """Those of `platoons` that could dismount or detach to counterattack."""


class TrainBreaksOff(Question):
    kind = "fow.assault.train-breaks-off"

    train: str
    forwards: float
    backwards: float
    """The most inches that it can run each way and stay on the table."""


class Measure(Question):
    """The geometry of a round that nobody has declared, from the player who is there to measure."""

    kind = "fow.assault.measure"

    strikers: tuple[str, ...]


class Remeasure(Measure):
    """Nobody would strike, since the teams that were declared have fallen."""

    kind = "fow.assault.remeasure"


class Stragglers(Question):
    """Which of a beaten side's doubtful teams cannot get away."""

    kind = "fow.assault.stragglers"

    teams: tuple[str, ...]
