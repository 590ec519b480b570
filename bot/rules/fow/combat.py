"""The platoons in one procedure, changing as it goes, and the tests that every procedure takes."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from bot.dice.sources import Dice
from bot.questions import Doubts
from bot.rules.core import Answer, Context, Outcome, Step, cited
from bot.rules.fow import command
from bot.rules.fow.battle import Battle, Orders, PlatoonDecision
from bot.rules.fow.cards import Rating
from bot.rules.fow.forces import Platoon, Team, TeamType, Trait, Whereabouts, letter_of
from bot.rules.fow.pauses import ACCEPT, DECLINE, Offer, Pause, Sitting
from bot.rules.fow.special_rules import COMMANDERS, Role, Special

PASSENGER_SAVE = 5
USUAL_INFANTRY_SAVE = 3

Rules = tuple[str, ...]


class Test(StrEnum):
    SKILL = "skill"
    MOTIVATION = "motivation"
    RALLY = "rally"
    REMOUNT = "remount"
    BOGGING = "bogging"
    FREEING = "freeing"
    SECOND_BAIL = "second bail"
    TANK_TERROR = "tank terror"
    MORALE = "morale"
    SOLE_SURVIVOR = "sole survivor"
    LAST_STAND = "last stand"
    BLITZ = "blitz"
    FOLLOW_ME = "follow me"
    SHOOT_AND_SCOOT = "shoot and scoot"
    CROSS_HERE = "cross here"
    DIG_IN = "dig in"
    CROSS = "cross"
    COUNTERATTACK = "counterattack"


TEST_RULES = {
    Test.SKILL: "FOW-TESTS",
    Test.MOTIVATION: "FOW-TESTS",
    Test.RALLY: "FOW-RALLY",
    Test.REMOUNT: "FOW-REMOUNT",
    Test.BOGGING: "FOW-BOGGING",
    Test.FREEING: "FOW-BOGGING",
    Test.SECOND_BAIL: "FOW-BAILED",
    Test.TANK_TERROR: "FOW-TANK-TERROR",
    Test.MORALE: "FOW-MORALE",
    Test.SOLE_SURVIVOR: "FOW-SOLE-SURVIVOR",
}
ON_THE_CARD = {
    Test.MOTIVATION: (Rating.MOTIVATION, "FOW4-02"),
    Test.SKILL: (Rating.SKILL, "FOW4-03"),
    Test.RALLY: (Rating.RALLY, "FOW4-73"),
    Test.REMOUNT: (Rating.REMOUNT, "FOW4-64"),
    Test.SECOND_BAIL: (Rating.REMOUNT, "FOW4-63"),
    Test.LAST_STAND: (Rating.LAST_STAND, "FOW4-122"),
    Test.BLITZ: (Rating.TACTICS, "FOW4-25"),
    Test.FOLLOW_ME: (Rating.FOLLOW_ME, "FOW4-28"),
    Test.SHOOT_AND_SCOOT: (Rating.TACTICS, "FOW4-30"),
    Test.DIG_IN: (Rating.DIG_IN, "FOW4-32"),
    Test.COUNTERATTACK: (Rating.COUNTERATTACK, "FOW4-112"),
}
"""The rating that each of fourth edition's tests goes by, and its rule."""
COMMANDER_HELPS = (Rating.RALLY, Rating.REMOUNT, Rating.LAST_STAND, Rating.COUNTERATTACK)  # FOW4-17
COMMISSAR_HELPS = (Test.RALLY, Test.COUNTERATTACK, Test.MORALE)  # FOW-S18
NEVER_CLAIMED = (Test.BOGGING, Test.FREEING)


class Tested(Step):
    kind = "fow.tested"

    test: Test
    who: str
    """A team's id or a platoon's label."""
    needed: int
    faces: tuple[int, ...]
    """The die, and then any re-roll."""

    @property
    def passed(self) -> bool:
        return self.faces[-1] >= self.needed


class Faltered(Step):
    """A test has failed, and does not take effect until its owner has chosen."""

    kind = "fow.faltered"

    tested: Tested


class RerollOffered(Offer):
    """With `teams` it is a commissar's, and costs one of them."""

    kind = "fow.reroll-offered"

    tested: Tested


class Rerolled(Step):
    kind = "fow.rerolled"

    example: str | None = None
    """The team that a commissar destroyed for it."""
    commissar_lost: str | None = None


class PassengersSaved(Step):
    kind = "fow.shooting.passengers"

    faces: dict[str, int]
    """By team."""
    needed: int = PASSENGER_SAVE


class TrainLost(Step):
    kind = "fow.train.lost"

    train: str
    removed: bool
    """Otherwise it was destroyed where it stood."""


def passenger_save(team: Team) -> int:
    """With a card it is an infantry save, which for a gun is the usual one (FOW4-68, FOW4-10)."""
    if team.card is None:
        return PASSENGER_SAVE
    return (team.type is TeamType.INFANTRY and team.card.save) or USUAL_INFANTRY_SAVE


class Combat:
    """The working copy of a procedure's platoons, with its dice and the steps that it has reported."""

    def __init__(self, platoons: Iterable[Platoon], context: Context, dice: Dice) -> None:
        self.platoons = {platoon.letter: platoon for platoon in platoons}
        self.context = context
        self.dice = dice
        self.steps: list[Step] = []
        self.doubts = Doubts(context.answers, can_ask=context.can_ask)
        self.sitting = dice if isinstance(dice, Sitting) else None
        """None for a script or a trial, where there is nobody to stop for."""
        self.is_trial = False
        """Nobody reads a trial's steps, so those that are slow to make may be left out."""
        self._fallen: list[str] = []

    def rehearsal(self) -> "Combat":
        """The same position, to be changed and then thrown away. It shares the dice, so roll none."""
        rehearsal = Combat(self.platoons.values(), self.context, self.dice)
        rehearsal.doubts = self.doubts
        return rehearsal

    def outcome(
        self, battle: Battle, *last: Step, decision: PlatoonDecision | None = None
    ) -> Outcome[Battle]:
        """The game with these platoons as they now stand. `last` follows the steps reported so far."""
        self.replace_leaders()
        return Outcome(battle.after(self.platoons.values()), (*self.steps, *last), decision)

    def orders(self, letter: str) -> Orders:
        given = self.sitting.battle.orders if self.sitting and self.platoons[letter].deployed else {}
        return given.get(letter, Orders())

    def ask(self, offer: Offer) -> Answer:
        """The owner's answer. Until there is one, the procedure stops here."""
        assert self.sitting
        if answer := self.sitting.next_answer():
            return answer
        raise Pause(offer, list(self.platoons.values()), self.steps)

    def teams(self) -> Iterator[Team]:
        return (team for platoon in self.platoons.values() for team in platoon.teams)

    def platoon_of(self, team_id: str) -> Platoon:
        return self.platoons[letter_of(team_id)]

    def team(self, team_id: str) -> Team:
        return next(team for team in self.platoon_of(team_id).teams if team.id == team_id)

    def passengers(self, vehicle_id: str) -> list[Team]:
        return [team for team in self.teams() if team.aboard == vehicle_id and not team.destroyed]

    def change_platoon(self, letter: str, **changes: object) -> None:
        self.platoons[letter] = self.platoons[letter].but(**changes)

    def change(self, team_id: str, **changes: object) -> None:
        platoon = self.platoon_of(team_id)
        teams = tuple(team.but(**changes) if team.id == team_id else team for team in platoon.teams)
        self.change_platoon(platoon.letter, teams=teams)

    def destroy(self, team_id: str) -> None:
        """The team alone: what becomes of passengers depends on how it died."""
        if not self.team(team_id).destroyed:
            self._fallen.append(team_id)
        self.change(team_id, destroyed=True)
        self.change_platoon(self.platoon_of(team_id).letter, shaken=True)

    def bail(self, team_id: str) -> None:
        """A crew that is already out must pass a motivation test, or abandon the vehicle."""
        platoon = self.platoon_of(team_id)
        self.change_platoon(platoon.letter, shaken=True)
        if not self.team(team_id).bailed:
            self.change(team_id, bailed=True)
        elif not self.motivation_test(platoon, Test.SECOND_BAIL, team_id):
            self.destroy(team_id)

    def test(self, test: Test, who: str, needed: int, *, reroll: bool = False, rules: Rules = ()) -> bool:
        """Roll one die, and again if it fails and there is a `reroll`. `rules` replace the test's own."""
        faces = self.dice.against(needed)
        if reroll and faces[0] < needed:
            faces += self.dice.against(needed)
        rules = rules or (TEST_RULES[test],)
        tested = Tested(test=test, who=who, needed=needed, faces=tuple(faces), rules=rules)
        for letter, platoon in self.platoons.items():
            if who == platoon.label or any(team.id == who for team in platoon.teams):
                tested = self.second_chance(letter, tested)
                break
        self.steps.append(tested)
        return tested.passed

    def second_chance(self, letter: str, tested: Tested) -> Tested:
        """A failed test, after any re-roll that its owner claims and then any commissar's (FOW-S22)."""
        if tested.passed or not self.sitting:
            return tested
        platoon = self.platoons[letter]
        claims = Special.CLAIMS_REROLL in platoon.special and tested.test not in NEVER_CLAIMED
        # Only the owner knows whether the rule allows a second re-roll, so orders do not take one.
        if claims and (len(tested.faces) == 1 or self.orders(letter).reroll == "ask"):
            offer = RerollOffered(platoon=letter, tested=tested, rules=("FOW-REROLL",))
            if self._offer_reroll(offer).choice != DECLINE:
                self.steps.append(Rerolled(rules=offer.rules))
                tested = tested.but(faces=(*tested.faces, self.dice.d6()))
        if tested.passed or tested.test not in COMMISSAR_HELPS or not platoon.rules.has_chain_of_command:
            return tested
        if (commissar := command.commissar_of(platoon)) and (teams := command.examples(platoon)):
            rules = ("FOW-S18", "FOW-S19", "FOW-S20", "FOW-S21", "FOW-S22")
            offer = RerollOffered(platoon=letter, tested=tested, teams=teams, rules=rules)
            if example := offer.picked(self._offer_reroll(offer)):
                self.destroy(example.id)
                if (face := self.dice.d6()) == 1:
                    self.destroy(commissar.id)
                lost = commissar.id if face == 1 else None
                self.steps.append(Rerolled(example=example.id, commissar_lost=lost, rules=rules))
                return tested.but(faces=(*tested.faces, face))
        return tested

    def _offer_reroll(self, offer: RerollOffered) -> Answer:
        order = self.orders(offer.platoon).reroll
        self.steps.append(Faltered(tested=offer.tested, rules=offer.tested.rules, revealed=order != "ask"))
        if order == "ask":
            return self.ask(offer)
        return Answer(choice=ACCEPT if order == "always" else DECLINE)

    def replace_leaders(self) -> None:
        """Once the hits that felled them are all resolved, so that nobody takes over a doomed team."""
        while self.sitting and self._fallen:
            team = self.team(self._fallen.pop(0))
            platoon = self.platoon_of(team.id)
            if not platoon.rules.has_chain_of_command:
                continue
            if command.is_warrior(team):
                self._roll_for_warrior(team, platoon, self.sitting)
                if not any(self.team(each).role in COMMANDERS for each in self._fallen):
                    self._part_with_commander(self.sitting)
            elif team.role is Role.COMMAND and Special.MISSION_TACTICS in platoon.special:
                heir = self._successor(team, command.successors(platoon), ("FOW-S29",))
                if heir:
                    self.hand_over_command(team.id, heir.id)

    def _part_with_commander(self, sitting: Sitting) -> None:
        """A dead commander gives no re-roll in the rest of this procedure."""
        army = {each.letter: each for each in sitting.battle.platoons} | self.platoons
        now = [
            each.but(teams=tuple(sitting.promoted.get(team.id, team) for team in each.teams))
            for each in army.values()
        ]
        for platoon in command.bereft(now):
            if platoon.letter in self.platoons:
                self.change_platoon(platoon.letter, commander=False)
                self.steps.append(command.commander_gone(platoon))

    def hand_over_command(self, fallen: str, heir: str) -> None:
        self.change(fallen, role=None)
        self.change(heir, role=Role.COMMAND)

    def _roll_for_warrior(self, fallen: Team, platoon: Platoon, sitting: Sitting) -> None:
        face = self.dice.d6()
        self.steps.append(command.WarriorRolled(team=fallen.id, face=face, rules=("FOW-S07", "FOW-S09")))
        if face >= command.WARRIOR_LOST_ON:
            return
        army = {each.letter: each for each in sitting.battle.platoons if platoon.deployed} | self.platoons
        friends = (each for each in army.values() if each.side == platoon.side and not each.held)
        others = (
            sitting.promoted.get(team.id, team) for each in friends if each != platoon for team in each.teams
        )
        near = (
            *command.rank_and_file(platoon.teams, fallen.type),
            *command.rank_and_file(others, fallen.type),
        )
        if heir := self._successor(fallen, near, ("FOW-S10", "FOW-S11")):
            traits = (*heir.traits, *(trait for trait in fallen.traits if trait is Trait.WARRIOR))
            if letter_of(heir.id) in self.platoons:
                self.change(heir.id, role=fallen.role, traits=traits)
            else:
                sitting.promoted[heir.id] = heir.but(role=fallen.role, traits=traits)

    def _successor(self, fallen: Team, teams: tuple[Team, ...], rules: Rules) -> Team | None:
        """Orders to take the suggestion cover a team of the same platoon, which is likely to be near."""
        letter, warrior = letter_of(fallen.id), command.is_warrior(fallen)
        heir = next(iter(teams), None)
        by_orders = bool(heir and letter_of(heir.id) == letter and self.orders(letter).allocate != "ask")
        if heir and not by_orders:
            offer = command.SuccessorWanted(platoon=letter, teams=teams, fallen=fallen.id, rules=rules)
            heir = offer.picked(self.ask(offer))
        if teams or warrior:
            told = command.Succeeded(
                fallen=fallen.id,
                successor=heir.id if heir else None,
                how="warrior" if warrior else "mission tactics",
            )
            self.steps.append(told.but(rules=rules, revealed=by_orders))
        return heir

    def motivation_test(
        self, platoon: Platoon, test: Test, who: str = "", *, modifier: int = 0, rules: Rules = ()
    ) -> bool:
        """A commander gives a re-roll. `who` is a team's id, where it is not the whole platoon that tests."""
        if platoon.rules.has_cards:
            return self.card_test(platoon, test, who, modifier=modifier, rules=rules)
        if self._fallen:
            self.replace_leaders()
            platoon = self.platoons[platoon.letter]
        needed, reroll = platoon.motivation.test - modifier, platoon.has_commander
        rules = (*(rules or (TEST_RULES[test],)), *cited({"FOW-S06": reroll}))
        return self.test(test, who or platoon.label, needed, reroll=reroll, rules=rules)

    def card_test(
        self, platoon: Platoon, test: Test, who: str = "", *, modifier: int = 0, rules: Rules = ()
    ) -> bool:
        """Any fourth edition test. `platoon.commander` says that its formation commander is near."""
        rating, rule = ON_THE_CARD[test]
        reroll = platoon.has_commander and rating in COMMANDER_HELPS
        rules = (*(rules or (rule,)), *(("FOW4-17",) if reroll else ()))
        needed = platoon.score(rating, who) - modifier
        return self.test(test, who or platoon.label, needed, reroll=reroll, rules=rules)

    def check_morale(self, letter: str) -> None:
        """A platoon tests if it has had new losses, and its dead now outnumber its fighters."""
        if self.platoons[letter].owes_morale:
            self.stay_or_flee(letter, Test.MORALE)
        self.change_platoon(letter, shaken=False)

    def stay_or_flee(self, letter: str, test: Test, modifier: int = 0) -> None:
        """A morale or sole survivor test. A platoon that fails is destroyed."""
        if not self.motivation_test(self.platoons[letter], test, modifier=modifier):
            self.destroy_platoon(letter)
        self.replace_leaders()

    def passengers_escape(self, vehicles: Iterable[str]) -> None:
        """Outside an assault, those aboard a destroyed vehicle get a save."""
        wrecks = [vehicle for vehicle in vehicles if self.team(vehicle).destroyed]
        faces = {passenger.id: self.dice.d6() for wreck in wrecks for passenger in self.passengers(wreck)}
        alike: dict[tuple[int, str], dict[str, int]] = {}
        for passenger, face in faces.items():
            platoon, needed = self.platoon_of(passenger), passenger_save(self.team(passenger))
            self.change(passenger, aboard=None, riding=False)
            if face < needed:
                self.destroy(passenger)
            elif platoon.rules.has_cards:
                self.change_platoon(platoon.letter, pinned=True)
            rule = "FOW4-68" if platoon.rules.has_cards else "FOW-PASSENGER-SAVE"
            alike.setdefault((needed, rule), {})[passenger] = face
        self.steps += (
            PassengersSaved(faces=rolled, needed=needed, rules=(rule,))
            for (needed, rule), rolled in alike.items()
        )

    def destroy_platoon(self, letter: str) -> None:
        """Its vehicles set down any other platoon's teams."""
        platoon = self.platoons[letter]
        for team in platoon.teams:
            self.destroy(team.id)
        if platoon.train:
            self._abandon_train(platoon)
        for team in platoon.teams:
            for passenger in self.passengers(team.id):
                self.change(passenger.id, aboard=None, riding=False)

    def _abandon_train(self, was: Platoon) -> None:
        """A train that can move leaves with all aboard; any other is wrecked (FOW-T71, T72)."""
        assert was.train
        removed, cars = bool(was.locomotive and was.locomotive.is_working), [car.id for car in was.teams]
        self.steps.append(
            TrainLost(train=was.label, removed=removed, rules=("FOW-T71" if removed else "FOW-T72",))
        )
        for team in list(self.teams()):
            if team.coupled and self.platoon_of(team.id).belongs_to == was.letter:
                self.change(team.id, coupled=None)
            elif removed and team.aboard in cars:
                self.destroy(team.id)
        if removed:
            self.change_platoon(was.letter, train=was.train.but(where=Whereabouts.REMOVED))
        else:
            self.passengers_escape(cars)
