"""An assault under way: its platoons, and how far it has got."""

from collections.abc import Iterable, Sequence

from bot.dice.sources import Dice
from bot.rules.core import Context
from bot.rules.fow.assault.progress import Assault
from bot.rules.fow.assault.steps import CARD_EVENT_RULES, EVENT_RULES, Event, Happened
from bot.rules.fow.assault.victory import CARD_RULES, RULES, Victory
from bot.rules.fow.battle import Battle, Orders
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Team
from bot.rules.fow.geometry.contact import Strike
from bot.rules.fow.geometry.facts import Geometry
from bot.rules.fow.hit_choices import Allocation, Choices
from bot.rules.fow.platoon_tests import Going, bogging_check
from bot.rules.fow.shooting import Hit

# Two sides that cannot hurt each other would follow "always counterattack" for ever.
MAX_ROUNDS_UNASKED = 12


class AssaultCombat(Combat):
    def __init__(
        self, platoons: Iterable[Platoon], context: Context, dice: Dice, assault: Assault, battle: Battle
    ) -> None:
        super().__init__(platoons, context, dice)
        self.assault = assault
        self.battle = battle
        self._first_round = assault.round
        # What one stage leaves for the next. It is not stored: a question carries what is needed after it.
        self.fire_hits: tuple[Hit, ...] = ()
        self.hits: tuple[Strike, ...] = ()
        self.allocation: Allocation = {}
        self.vehicles_stopped = 0
        self.repulsed = self.any_hit = False
        self.before_hits: dict[str, Platoon] = {}
        """The platoons that the latest strikes fell on, as they were."""
        self.steady: list[Platoon] = []
        """The struck platoons that may still counterattack."""

    def forget_hits(self) -> None:
        self.fire_hits, self.hits, self.allocation, self.before_hits = (), (), {}, {}
        self.vehicles_stopped = 0

    def forget_last_round(self) -> None:
        self.steady, self.any_hit = [], False
        self.note(close=(), swaps=())

    @property
    def attacker(self) -> Platoon:
        return self.platoons[self.assault.attacker]

    @property
    def by_card(self) -> bool:
        return self.attacker.rules.assaults_by_card

    def note(self, **changes: object) -> None:
        self.assault = self.assault.but(**changes)

    def next_round(self, strikers: Sequence[str], declared: Geometry) -> None:
        self.note(round=self.assault.round + 1, striking=tuple(strikers), geometry=declared)

    def win(self, winners: Sequence[str], victory: Victory) -> None:
        self.note(striking=tuple(winners), won_by=(CARD_RULES if self.by_card else RULES)[victory])

    def tell(self, event: Event, who: Iterable[str], *, number: int = 0, by_orders: bool = False) -> None:
        """`who` holds platoon letters or team ids. Following an order gives it away."""
        names = tuple(self.platoons[each].label if each in self.platoons else each for each in who)
        step = Happened(event=event, who=names, number=number, by_orders=by_orders, revealed=by_orders)
        rules = CARD_EVENT_RULES if self.by_card else EVENT_RULES
        self.steps.append(step.but(rules=rules.get(event, ()), by_card=self.by_card))

    def standing(self, letters: Iterable[str]) -> list[Team]:
        return [team for letter in letters for team in self.platoons[letter].standing]

    def still_in(self, letters: Iterable[str]) -> tuple[str, ...]:
        return tuple(
            each for each in letters if each not in self.assault.gone and self.platoons[each].standing
        )

    def opposing(self) -> tuple[str, ...]:
        """The platoons that this round's strikes fall on."""
        return self.still_in(self.assault.enemies(self.assault.striking[0]))

    def orders(self, letter: str) -> Orders:
        platoon = self.platoons[letter]
        if self.assault.round - self._first_round >= MAX_ROUNDS_UNASKED:
            return Orders()
        given = self.battle.orders.get(letter, Orders()) if platoon.deployed else Orders()
        return given.or_defaults() if platoon.side in self.assault.automatic else given

    def has_orders(self, letters: Iterable[str]) -> bool:
        return any(self.platoons[letter].deployed and letter in self.battle.orders for letter in letters)

    def is_asked(self, letters: Iterable[str]) -> bool:
        return any(self.orders(letter).counterattack == "ask" for letter in letters)

    def fights_on(self, letter: str) -> bool:
        return self.orders(letter).fights_on(self.assault.lost(self.platoons[letter]))

    def must_choose(self, letters: Iterable[str], choices: Choices) -> bool:
        """Whether the owner of these platoons is asked where hits fall."""
        return len(choices.allocations) > 1 and self.allocates_by_hand(letters)

    def allocates_by_hand(self, letters: Iterable[str]) -> bool:
        return any(self.orders(each).allocate == "ask" for each in letters)

    def withdraw(self, event: Event, teams: Sequence[Team]) -> None:
        if teams:
            self.tell(event, [team.id for team in teams])
        for team in teams:
            self.change(team.id, withdrawn=True)

    def lose(self, event: Event, team_ids: Sequence[str]) -> None:
        if team_ids:
            self.tell(event, team_ids)
        for team_id in team_ids:
            self.destroy(team_id)

    def pin(self, letter: str) -> None:
        """As under fire, a fully armoured platoon is never pinned, and armour in any other goes on."""
        platoon = self.platoons[letter]
        if platoon.standing and not platoon.can_be_pinned:
            self.tell(Event.NOT_PINNED, [letter])
            return
        self.change_platoon(letter, pinned=True)
        if any(team.armour for team in platoon.standing):
            self.tell(Event.ARMOUR_GOES_ON, [letter])

    def leave_foxholes(self, letter: str) -> None:
        if self.platoons[letter].dug_in:
            self.change_platoon(letter, dug_in=False)
            self.tell(Event.LEAVES_FOXHOLES, [letter])

    def move(self, teams: Iterable[Team]) -> None:
        """Vehicles check for bogging on every move of an assault in rough terrain. A train is on rails."""
        if self.assault.going is not Going.SLOW:
            for team in teams:
                if team.is_vehicle and team.is_working and not (team.car or team.coupled):
                    bogging_check(self, team.id, self.assault.going)
