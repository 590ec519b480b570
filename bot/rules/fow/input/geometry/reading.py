"""A typed geometry, checked against the teams and the rules."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from bot.errors import Illegal, Invalid
from bot.questions import Choice, Selection, ask
from bot.rules.fow.cards import Rating
from bot.rules.fow.combat import Combat
from bot.rules.fow.editions import Edition
from bot.rules.fow.forces import Team, TeamType, Trait
from bot.rules.fow.geometry.contact import RULES, Bar, Contact, can_charge, side_armour_weapon, unfit
from bot.rules.fow.geometry.facts import UNNAMED, Geometry, Opening, Pick
from bot.rules.fow.input.examples import working_examples
from bot.rules.fow.input.geometry.clauses import Clause, Group, Verb, read_clauses
from bot.rules.fow.input.geometry.groups import GroupReader, ids_of, listed
from bot.rules.fow.input.geometry.refusals import barred, contradiction, reason
from bot.rules.fow.team_names import team_name
from bot.rules.fow.which_teams import as_target, nameless
from bot.text import Code, t

Fact = TypeVar("Fact")
_CONTACT = (Verb.STRIKE, Verb.HOLD_BACK, Verb.IN_REACH, Verb.OUT_OF_REACH, Verb.REACH, Verb.CANNOT_REACH)


def read_geometry(
    declared: str | Sequence[Clause],
    combat: Combat,
    strikers: Sequence[str],
    enemies: Sequence[str],
    earlier: Geometry | None = None,
    round_: int = 1,
) -> Geometry:
    """From the `earlier` round come only the buildings: who is inside, and the openings last declared."""

    def read(said: str | Sequence[Clause], combat: Combat) -> Geometry:
        clauses = read_clauses(said, combat.context.answers) if isinstance(said, str) else said
        with combat.doubts.together(), _by_edition(combat.platoons[strikers[0]].rules, clauses):
            return _Reader(combat, strikers, enemies, clauses, round_).read(earlier or Geometry())

    def attempt(example: str) -> Geometry:
        return read(example, Combat(combat.platoons.values(), combat.context, combat.dice))

    if not declared:
        return read((), combat)
    with working_examples(attempt, GroupReader(combat, strikers, enemies, ()).plainest(), "all strike"):
        return read(declared, combat)


@contextmanager
def _by_edition(edition: Edition, clauses: Sequence[Clause]) -> Iterator[None]:
    """Fourth edition knows only who is in contact with whom, and its refusals cite its own rules."""
    if not edition.assaults_by_card:
        yield
        return
    if clause := next((each for each in clauses if each.verb not in _CONTACT), None):
        cause = t(
            "{clause} is a 3rd edition rule. In 4th edition, say only who strikes and who is in reach.",
            clause=Code(clause.text),
        )
        raise Illegal(cause, rules=["FOW4-106"])
    try:
        yield
    except Illegal as refusal:
        refusal.rules = ("FOW4-106", "FOW4-108")
        raise


def _record(facts: dict[str, Fact], team: Team, fact: Fact) -> None:
    if facts.setdefault(team.id, fact) != fact:
        raise contradiction(team.id)


class _Reader(GroupReader):
    """Counts are read last, since whether teams are alike depends on all else that is said of them."""

    geometry: Geometry

    def read(self, earlier: Geometry) -> Geometry:
        self.geometry = Geometry(inside=self._inside(earlier), distant=self._distant())
        self._declare(
            reaches=self._targets(Verb.REACH),
            cannot_reach=self._targets(Verb.CANNOT_REACH),
            priorities=self._priorities(),
            side_armour=self._side_armour(),
        )
        openings = tuple(self._openings())
        kept = set(self.geometry.inside.values()) - {opening.building for opening in openings}
        carried = (opening.but(carried=True) for opening in earlier.openings if opening.building in kept)
        self._declare(openings=(*openings, *carried))
        self._declare(in_reach=self._in_reach())
        self._ask_for_a_way_in()
        self._declare(striking=self._striking())
        self._require_consistent()
        self._require_reachable()
        self._require_a_way_in()
        return self.geometry

    def _declare(self, **facts: object) -> None:
        self.geometry = self.geometry.but(**facts)

    def _saying(self, *verbs: Verb) -> list[Clause]:
        return [clause for clause in self.clauses if clause.verb in verbs]

    def _contact(self) -> Contact:
        return Contact(self.combat, self.geometry, self.strikers, self.enemies)

    def _is_fit(self, team: Team) -> bool:
        return not unfit(self.combat, team)

    def _fit(self, clause: Clause, teams: list[Team]) -> list[Team]:
        for team in teams:
            if bar := unfit(self.combat, team):
                raise barred(clause, team, bar, self.plainest())
        return teams

    def _standing(self, clause: Clause, teams: list[Team]) -> list[Team]:
        for team in teams:
            if team.aboard:
                raise barred(clause, team, Bar.PASSENGER, self.plainest())
        return teams

    def _actors(self, clause: Clause) -> list[Team]:
        return self._fit(clause, self.uncounted(clause, clause.subjects, self.strikers, self._is_fit))

    def _distant(self) -> tuple[str, ...]:
        return ids_of(
            team
            for clause in self._saying(Verb.HOLD_BACK, Verb.OUT_OF_REACH)
            for team in self.uncounted(clause, clause.subjects, self._side_left_out(clause))
        )

    def _side_left_out(self, clause: Clause) -> Sequence[str]:
        if clause.verb is Verb.HOLD_BACK:
            return self.strikers
        return self.both if all(group.ids for group in clause.subjects) else self.enemies

    def _targets(self, verb: Verb) -> dict[str, tuple[str, ...]]:
        targets: dict[str, list[Team]] = {}
        for clause in self._saying(verb):
            enemies = self._standing(clause, self.uncounted(clause, clause.objects, self.enemies))
            for team in self._actors(clause):
                targets.setdefault(team.id, []).extend(enemies)
        return {team: ids_of(enemies) for team, enemies in targets.items()}

    def _priorities(self) -> dict[str, TeamType]:
        """What is said of a team by name overrides what is said of all."""
        general: dict[str, TeamType] = {}
        named: dict[str, TeamType] = {}
        for clause in self._saying(Verb.PRIORITY):
            wanted = clause.priority
            if wanted is None or wanted is TeamType.TRANSPORT:
                cause = t("A priority is tanks, infantry or guns.")
                raise Illegal(cause, [self.replacing(clause, "priority tanks")], ["FOW-A27"])
            of_all = all(not group.ids and not group.type for group in clause.subjects)
            for team in self._actors(clause):
                if (
                    not of_all
                    and wanted is TeamType.TANK
                    and team.is_vehicle
                    and Trait.ESCORTS not in team.traits
                ):
                    raise barred(clause, team, Bar.TANK, self.replacing(clause, "priority tanks"))
                _record(general if of_all else named, team, wanted)
        return general | named

    def _side_armour(self) -> dict[str, tuple[str, ...]]:
        def is_able(team: Team) -> bool:
            return team.type is TeamType.GUN and side_armour_weapon(team) is not None

        fields: dict[str, tuple[str, ...]] = {}
        for clause in self._saying(Verb.SIDE_ARMOUR):
            field = ids_of(self.uncounted(clause, clause.objects or [Group()], self.enemies))
            guns = self._fit(clause, self.uncounted(clause, clause.subjects, self.strikers, is_able))
            for gun in sorted(guns, key=lambda team: team.type is not TeamType.GUN):
                if not is_able(gun):
                    raise self._no_side_armour(clause, gun)
                _record(fields, gun, field)
        return fields

    def _no_side_armour(self, clause: Clause, team: Team) -> Illegal:
        examples = [self.replacing(clause, "") or "all strike"]
        if team.type is not TeamType.GUN:
            cause = t("{team} is not a gun, and only guns strike side armour.", team=team.id)
            return Illegal(cause, examples, ["FOW-A56"])
        if not team.weapons:
            cause = t("{team} needs its ROF, AT and FP in order to strike side armour.", team=team.id)
            return Illegal(cause, ["confident trained: 2 gun ROF2 AT12 FP3+"], ["FOW-A57"])
        cause = t(
            "{team} cannot strike side armour, which takes ROF 2 or a man-packed gun that is not a mortar.",
            team=team.id,
        )
        return Illegal(cause, examples, ["FOW-A57", "FOW-Q10"])

    def _inside(self, earlier: Geometry) -> dict[str, str]:
        before = {team: name for team, name in earlier.inside.items() if self.combat.team(team).on_table}
        said: dict[str, str | None] = {}
        for clause in self._saying(Verb.INSIDE, Verb.OUTSIDE):
            if clause.verb is Verb.INSIDE:
                building = self._building(clause, list(earlier.inside.values()), "{} {}")
                teams = self.uncounted(clause, clause.subjects, self.both, lambda team: not team.is_vehicle)
            else:
                building, teams = None, self.uncounted(clause, clause.subjects, self.both)
            for team in teams:
                _record(said, team, building)
        return {team: building for team, building in (before | said).items() if building is not None}

    def _building(self, clause: Clause, known: list[str], spelling: str) -> str:
        """The building that is named, or else the only one that can be meant."""
        known = list(dict.fromkeys(known))
        if clause.building is not None:
            return clause.building
        if not known or UNNAMED in known:
            return UNNAMED
        if len(known) == 1:
            return known[0]
        cause = t("Which building is meant in {clause}?", clause=Code(clause.text))
        which = Choice(self.key("building", clause), t("Which building?"), {name: name for name in known})
        examples = [self.replacing(clause, spelling.format(clause.text, name)) for name in known]
        return ask(self.combat.context.answers, cause, which, examples)

    def _openings(self) -> Iterator[Opening]:
        """Each clause is an opening of its own. Vehicles need none, so they take no room (FOW-A16)."""
        clauses = self._saying(Verb.AT_OPENING, Verb.AT_OPENINGS)
        named = [team for clause in clauses for group in clause.subjects for team in group.ids]
        if twice := next((team for team in named if named.count(team) > 1), None):
            raise contradiction(twice)
        for clause in clauses:
            inside = self.geometry.inside
            picks = [pick for group in clause.subjects for pick in self._at_opening(clause, group, named)]
            own = [inside[team] for pick in picks for team in pick.teams if team in inside]
            building = self._building(clause, own or list(inside.values()), "{} of {}")
            if building not in inside.values():
                self._declare(inside=inside | dict.fromkeys(self._occupants(clause, building), building))
            if clause.verb is Verb.AT_OPENING:
                yield Opening(building=building, width=clause.width, touching=tuple(picks))
                continue
            for pick in picks:
                for team in pick.teams[: pick.count]:
                    one = Pick(teams=(team,)) if pick.count is None else pick.but(count=1)
                    yield Opening(building=building, touching=(one,))

    def _occupants(self, clause: Clause, building: str) -> tuple[str, ...]:
        cause = t("In {clause}: say who is inside that building.", clause=Code(clause.text))
        examples = [
            self.replacing(clause, f"{f'{self.enemies[0]} inside {building}'.strip()}, {clause.text}")
        ]
        contact = self._contact()
        outside = [team for team in (*contact.enemy, *contact.own) if team.id not in self.geometry.inside]
        options = {team.id: team_name(team) for team in outside if team.on_table and not team.is_vehicle}
        if not options:
            raise Invalid(cause, examples)
        usual = tuple(team.id for team in contact.enemy if team.id in options) or tuple(options)
        who = Selection(self.key(f"inside {building}"), t("Who is inside?"), options, 1, len(options), usual)
        return self.combat.doubts.fact(cause, who, examples, usual)

    def _at_opening(self, clause: Clause, group: Group, named: list[str]) -> list[Pick]:
        teams = self.teams(clause, group, self.strikers)
        if group.ids:
            return [Pick(teams=ids_of(self._standing(clause, teams)))]
        pool = [team for team in teams if team.on_table and not team.is_vehicle and team.id not in named]
        if group.count is None:
            return [Pick(teams=ids_of(pool))]
        return self.counted(clause, group, pool, self._as_striker)

    def _ask_for_a_way_in(self) -> None:
        """If the walls of the only building stop every strike, the player has left out the openings."""
        buildings = set(self.geometry.inside.values())
        if not self.clauses or self.geometry.openings or len(buildings) != 1:
            return
        contact, said = self._contact(), self._groups(Verb.STRIKE)
        meant = {team.id for clause, group in said for team in self.teams(clause, group, self.strikers)}
        strikers = [team for team in contact.engaged() if team.id in meant or not said]
        walled = {team.id: team_name(team) for team in strikers if contact.why_idle(team) is Bar.NO_OPENING}
        if not walled or any(map(contact.strikes_of, strikers)) or not self.combat.context.can_ask:
            return
        counted = min(len(walled), sum(group.count or 0 for _, group in said))
        usual = tuple(walled)[: counted or (None if said else 1)]
        label, hint = t("Who is at a door or a window?"), reason(Bar.OPENING_FULL)
        who = Selection(self.key("openings"), label, walled, counted or 1, len(walled), usual, hint)
        teams = self.combat.doubts.fact(reason(Bar.NO_OPENING), who, (), usual)
        (building,) = buildings
        self._declare(
            openings=tuple(Opening(building=building, touching=(Pick(teams=(team,)),)) for team in teams)
        )

    def _as_striker(self, team: Team) -> Hashable:
        """All that a striker's dice depend on, but for openings."""
        facts = self.geometry
        at_armour = any(each.armour for at in self.enemies for each in self.combat.platoons[at].standing)
        return (
            team.card and (team.card.score(Rating.ASSAULT), at_armour and nameless(team.weapons)),
            (self.combat.platoon_of(team.id).letter, team.type, team.tank_assault, team.mounted_assault),
            (Trait.ESCORTS in team.traits, Trait.IMPROVISED in team.traits, team.armour is None),
            (facts.inside.get(team.id), facts.reaches.get(team.id), facts.cannot_reach.get(team.id)),
            facts.priorities.get(team.id),
            team.id in facts.side_armour and (facts.side_armour[team.id], side_armour_weapon(team)),
        )

    def _as_target(self, team: Team) -> Hashable:
        facts = self.geometry
        lists = (*facts.reaches.values(), *facts.cannot_reach.values(), *facts.side_armour.values())
        return (
            as_target(self.combat, team),
            facts.inside.get(team.id),
            tuple(team.id in each for each in lists),
        )

    def _groups(self, verb: Verb) -> list[tuple[Clause, Group]]:
        """Counts last, so that they are in addition to the teams that are named."""
        groups = ((clause, group) for clause in self._saying(verb) for group in clause.subjects)
        return sorted(groups, key=lambda each: each[1].count is not None)

    def _free(self, teams: list[Team], picks: list[Pick]) -> list[Team]:
        taken = {
            *self.geometry.distant,
            *(team for pick in picks if pick.count is None for team in pick.teams),
        }
        return [team for team in teams if team.on_table and team.id not in taken]

    def _in_reach(self) -> tuple[Pick, ...] | None:
        picks: list[Pick] = []
        for clause, group in self._groups(Verb.IN_REACH):
            teams = self.teams(clause, group, self.enemies)
            if group.count is not None:
                picks += self.counted(clause, group, self._free(teams, picks), self._as_target)
            else:
                picks.append(
                    Pick(teams=ids_of(self._standing(clause, teams) if group.ids else self._free(teams, [])))
                )
        return tuple(picks) or None

    def _striking(self) -> tuple[Pick, ...] | None:
        picks: list[Pick] = []
        for clause, group in self._groups(Verb.STRIKE):
            teams = self.teams(clause, group, self.strikers)
            if not group.ids:
                teams = list(filter(self._is_fit, teams)) or (teams if group.count != 0 else [])
                if self._round == 1:
                    teams = [team for team in teams if not team.card or can_charge(team)] or teams
            self._fit(clause, teams)
            if group.count is None:
                picks.append(Pick(teams=ids_of(teams if group.ids else self._free(teams, []))))
            else:
                picks += self._count_of_strikers(clause, group, self._free(teams, picks))
        if not picks:
            return None
        # To give a team targets by name is to say that it strikes.
        picked = {team for pick in picks for team in pick.teams}
        implied = [
            team
            for clause in self._saying(Verb.REACH, Verb.SIDE_ARMOUR)
            for group in clause.subjects
            for team in group.ids
            if team not in picked
        ]
        return (*picks, Pick(teams=tuple(implied))) if implied else tuple(picks)

    def _count_of_strikers(self, clause: Clause, group: Group, teams: list[Team]) -> list[Pick]:
        if group.count == len(teams):
            return [Pick(teams=ids_of(teams))]
        contact = self._contact()
        able = [team for team in teams if contact.strikes_of(team)]
        if len(able) < (group.count or 0) < len(teams):
            idle = next(team for team in teams if team not in able)
            example = self.respelt(clause, group, listed(able)) if able else self._way_in(contact)
            raise barred(clause, idle, contact.why_idle(idle) or Bar.OUT_OF_REACH, example)

        def likeness(team: Team) -> Hashable:
            return self._as_striker(team), tuple(strike.reach for strike in contact.strikes_of(team))

        picks = self.counted(clause, group, teams if (group.count or 0) > len(teams) else able, likeness)
        # One that is crowded out of an opening may yet step in for a casualty.
        waiting = [team.id for team in teams if team not in able and team.id in contact.crowded_out]
        return [pick.but(teams=(*pick.teams, *waiting)) for pick in picks]

    def _require_consistent(self) -> None:
        facts = self.geometry
        close = [
            team
            for verb in (Verb.STRIKE, Verb.IN_REACH)
            for _, group in self._groups(verb)
            for team in group.ids
        ]
        for clause in self._saying(Verb.REACH):
            close += [team for group in (*clause.subjects, *clause.objects) for team in group.ids]
        if team := next((team for team in close if team in facts.distant), None):
            raise contradiction(team)

    def _require_reachable(self) -> None:
        contact = self._contact()
        for clause in self._saying(Verb.REACH):
            for team in self._actors(clause):
                escorts = Trait.ESCORTS in team.traits
                enemies = self.uncounted(clause, clause.objects, self.enemies)
                able = [enemy for enemy in enemies if not contact.bar(team, enemy, escorts=escorts)]
                for enemy in enemies:
                    if bar := contact.bar(team, enemy, escorts=escorts):
                        instead = (
                            f"{team.id} reaches {listed(able)}" if able else f"{team.id} does not strike"
                        )
                        raise barred(clause, team, bar, self.replacing(clause, instead))

    def _require_a_way_in(self) -> None:
        """If walls stop every strike, the player has most likely forgotten the openings."""
        contact = self._contact()
        if not self.clauses or self.geometry.openings or contact.strikes:
            return
        if example := self._way_in(contact):
            raise Illegal(reason(Bar.NO_OPENING), [example], RULES[Bar.NO_OPENING])

    def _way_in(self, contact: Contact) -> str:
        walled = [team for team in contact.engaged() if contact.why_idle(team) is Bar.NO_OPENING]
        if not walled:
            return ""
        said = [clause.text for clause in self.clauses if clause.verb is not Verb.STRIKE]
        return ", ".join([*said, f"{walled[0].id} at door"])
