"""A bombardment: the template, ranging in, and one die for each team under it."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.core import Step, cited
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Skill
from bot.rules.fow.input.volley.figures import figure_question
from bot.rules.fow.railway.guns import TrainFire, remember
from bot.rules.fow.shooting.hits import Score
from bot.rules.fow.shooting.pinning_and_morale import close_fire, pin
from bot.rules.fow.shooting.saves import Conditions, Hit, figures_called_for, take_hits
from bot.rules.fow.smoke import lay_smoke
from bot.rules.records import Value
from bot.text import tn

ATTEMPTS = 3
FIGURES_EXAMPLE = "anti_tank:4 firepower:4"

Size = Literal["6x6", "12x6", "12x12"]


class Template(Value):
    size: Size
    reroll: Literal["hits", "misses"] | None = None


class _Row(Value):
    weapons: int = Field(ge=1)
    templates: tuple[Template, ...] = Field(min_length=1)


class Battery(Value):
    skill: Skill
    weapons: int
    """How many it counts as."""
    anti_tank: int | None
    firepower: int | None
    train: TrainFire | None = None
    time_on_target: bool = False


class Bombarded(Step):
    """A bombardment as planned, and then with its dice."""

    kind = "fow.bombard.fired"

    battery: Battery
    template: Template
    other_template: Template | None = None
    """One that the player could have asked for, where the default was taken."""
    ranging: Score | None
    """None for a repeat."""
    modifier: int = 0
    reroll_misses: bool = False
    smoke: bool = False
    under: tuple[str, ...]
    ranging_faces: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    rerolls: tuple[int, ...] = ()

    @property
    def ranged_in(self) -> bool:
        return self.ranging is None or any(face >= self.ranging.needed() for face in self.ranging_faces)

    @property
    def delay(self) -> int:
        """Each failed attempt to range in is +1 to hit."""
        return max(0, len(self.ranging_faces) - 1)

    @property
    def needed(self) -> int:
        return max(1, self.battery.skill.test + self.delay + self.modifier)

    @property
    def is_on_time(self) -> bool:
        """Time on Target needs the first attempt to range in (FOW-S33)."""
        return (
            self.battery.time_on_target and self.ranged_in and len(self.ranging_faces) == 1 and not self.smoke
        )

    def is_rerolled(self, face: int) -> bool:
        if face >= self.needed:
            return self.template.reroll == "hits"
        return self.reroll_misses or self.template.reroll == "misses"

    @property
    def were_hit(self) -> list[str]:
        rerolls = iter(self.rerolls)
        final = (next(rerolls) if self.is_rerolled(face) else face for face in self.faces)
        return [team for team, face in zip(self.under, final, strict=False) if face >= self.needed]

    def hit(self, team_id: str) -> Hit:
        anti_tank, firepower = self.battery.anti_tank, self.battery.firepower
        return Hit(id=team_id, anti_tank=anti_tank, firepower=firepower, facing="top", reach=(team_id,))


@cache
def _rows() -> tuple[_Row, ...]:
    chart = tomllib.loads((files("data") / "fow-templates.toml").read_text("utf-8"))
    return tuple(map(_Row.model_validate, chart["row"]))


def templates(weapons: int) -> tuple[Template, ...]:
    """Those that so many weapons may use, the default first."""
    return max((row for row in _rows() if row.weapons <= weapons), key=lambda row: row.weapons).templates


def template_bands() -> list[tuple[int, int | None]]:
    """The fewest and the most weapons in each row of the table. The last has no most."""
    fewest = sorted(row.weapons for row in _rows())
    return list(zip(fewest, [*(each - 1 for each in fewest[1:]), None], strict=True))


def plan(
    combat: Combat,
    battery: Battery,
    under: Sequence[str],
    conditions: Conditions,
    *,
    ranging: Score | None,
    size: Size | None = None,
) -> Bombarded:
    """Everything short of rolling, so all refusals and questions come from here."""
    allowed = templates(battery.weapons)
    template = next((each for each in allowed if size in (None, each.size)), None)
    if template is None:
        cause = tn(
            "{n} weapon cannot use that template.", "{n} weapons cannot use that template.", battery.weapons
        )
        raise Illegal(cause, [f"template:{each.size}" for each in allowed], ["FOW-TEMPLATE"])
    planned = Bombarded(
        battery=battery,
        template=template,
        other_template=allowed[1] if size is None and allowed[1:] else None,
        ranging=ranging,
        modifier=conditions.modifier,
        reroll_misses=conditions.reroll_misses,
        smoke=conditions.fire_smoke,
        under=tuple(under),
        rules=_citations(battery, ranging),
    )
    hit = planned.hit("").but(reach=tuple(under))
    with combat.doubts.together():
        figures = {
            figure: combat.doubts.fact(cause, figure_question(figure, "bombardment"), [FIGURES_EXAMPLE], 1)
            for figure, cause in figures_called_for(combat, hit, conditions).items()
        }
    return planned.but(battery=battery.but(**figures))


def _citations(battery: Battery, ranging: Score | None) -> tuple[str, ...]:
    of_a_train = dict.fromkeys(("FOW-T64", "FOW-T65", "FOW-T66"), battery.train)
    return cited({**of_a_train, "FOW-TEMPLATE": True, "FOW-RANGING-IN": ranging, "FOW-BOMBARDMENT": True})


def bombard(
    combat: Combat, planned: Bombarded, conditions: Conditions, targets: Sequence[str], *, more_to_come: bool
) -> None:
    """A bombardment from first to last. `targets` are the letters of the platoons fired at."""
    before = list(combat.platoons.values())
    remember(combat, [planned.battery.train] if planned.battery.train else [])
    # 1. Range in.
    fired = _range_in(planned, combat.dice)
    # 2. Roll to hit each team under the template.
    fired = _roll_to_hit(fired, combat.dice)
    combat.steps.append(fired.but(rules=(*fired.rules, *cited({"FOW-S33": fired.is_on_time}))))
    were_hit = fired.were_hit
    # 3. One hit pins a platoon.
    for platoon in before:
        pin(combat, platoon.letter, sum(team.id in were_hit for team in platoon.teams), needed=1)
    # 4. Roll saves and firepower tests, and take the losses.
    hits = [
        fired.hit(team).but(reroll_saves=fired.is_on_time and not combat.team(team).is_vehicle)
        for team in were_hit
    ]
    take_hits(combat, hits, {team: team for team in were_hit}, conditions)
    # 5. Check morale.
    close_fire(
        combat,
        before,
        targets,
        len(were_hit),
        more_to_come=more_to_come,
        bombardment="ranged in" if fired.ranged_in else "failed",
    )


def lay_screen(battle: Battle, combat: Combat, planned: Bombarded) -> Battle:
    """It ranges in as usual, and there is no roll to hit (FOW-S40)."""
    remember(combat, [planned.battery.train] if planned.battery.train else [])
    fired, guns = _range_in(planned, combat.dice), next(iter(combat.platoons.values()))
    battle, laid = lay_smoke(battle, guns, fired.under if fired.ranged_in else (), screen=True)
    combat.steps += [fired, laid]
    return battle


def _range_in(fired: Bombarded, dice: Dice) -> Bombarded:
    """Up to three attempts. A repeat needs none, and no die is rolled for a score above 6."""
    possible = fired.ranging is not None and fired.ranging.needed() <= 6
    while possible and not fired.ranged_in and len(fired.ranging_faces) < ATTEMPTS:
        fired = fired.but(ranging_faces=(*fired.ranging_faces, dice.d6()))
    return fired


def _roll_to_hit(fired: Bombarded, dice: Dice) -> Bombarded:
    if not fired.ranged_in or fired.needed > 6:
        return fired
    faces = dice.pool(len(fired.under))
    return fired.but(faces=tuple(faces), rerolls=tuple(dice.pool(sum(map(fired.is_rerolled, faces)))))
