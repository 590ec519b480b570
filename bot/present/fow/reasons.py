"""What Why? says of shooting and its saves, with each step's own figures."""

from collections.abc import Callable, Iterable, Iterator

from bot.rules.fow.shooting.hits import Fired, Score
from bot.rules.fow.shooting.pinning_and_morale import HitsCounted
from bot.rules.fow.shooting.saves import Save
from bot.rules.fow.shooting.sevens import SECOND_DIE
from bot.text import Words, join, t, tn

FACTS: dict[str, Words] = {
    "reroll_misses": t("re-roll misses"),
    "no_save": t("no save"),
    "reroll_saves": t("re-roll passed saves"),
    "out_of_command": t("Out of command"),
    "far": t("long range"),
    "side_armour": t("Side armour"),
    "through_smoke": t("Through smoke"),
    "concealed": t("Target concealed"),
    "gone_to_ground": t("Gone to ground"),
    "bulletproof": t("Bulletproof cover"),
}


def why_hit(step: Fired, score_line: Callable[[Score], Words]) -> Iterator[Words]:
    for needed, slow, own in dict.fromkeys(
        (each.needed, each.shots.slow, each.score) for each in step.bursts
    ):
        sum_ = join(", ", [score_line(own or step.score), *([t("+1 for ROF 1")] if slow else [])])
        if needed in SECOND_DIE and step.named:
            yield t(
                "The shots needed {needed}: a 6, and then {second}+ on another die: {sum}.",
                needed=needed,
                second=SECOND_DIE[needed],
                sum=sum_,
            )
        elif needed > 6:
            yield t("The shots needed {needed}, which no die can roll: {sum}.", needed=needed, sum=sum_)
        else:
            yield t("The shots needed {needed}+ to hit: {sum}.", needed=needed, sum=sum_)


def why_saved(saves: Iterable[Save]) -> Iterator[Words]:
    """Equal sentences are said once."""
    for save in saves:
        if save.first_face:
            yield t("A passed save had to be rolled again.")
        if save.denied:
            yield t("{team} had no save.", team=save.team)
        elif save.armour is not None and save.anti_tank is not None:
            yield t(
                "A die plus armour {armour} had to beat anti-tank {anti_tank}.",
                armour=save.armour,
                anti_tank=save.anti_tank,
            )
        elif save.needed is not None:
            yield t("A team with no armour needed {needed}+ to save.", needed=save.needed)
        else:
            yield t("{team} had no save.", team=save.team)
        if save.tests_firepower and save.firepower:
            yield _why_firepower(save, save.firepower)


def _why_firepower(save: Save, needed: int) -> Words:
    if save.aircraft:
        return t("An aircraft that fails its save falls only if firepower rolls {needed}+.", needed=needed)
    if save.bulletproof:
        return t(
            "In bulletproof cover, a failed save kills only if firepower rolls {needed}+.", needed=needed
        )
    if save.flame:
        return t("Flame bails a fully armoured tank out if firepower rolls {needed}+.", needed=needed)
    if save.margin == 0:
        return t("An equal total bails the crew out if firepower rolls {needed}+.", needed=needed)
    return t(
        "A lower total destroys the vehicle if firepower rolls {needed}+, and otherwise bails the crew out.",
        needed=needed,
    )


def why_pinned(step: HitsCounted, platoon: Words) -> Words:
    if step.armoured:
        return t("{platoon} is fully armoured, so no hits can pin it.", platoon=platoon)
    return tn(
        "It takes {n} hit to pin {platoon}, saved or not, and it has taken {hits}.",
        "It takes {n} hits to pin {platoon}, saved or not, and it has taken {hits}.",
        step.needed,
        platoon=platoon,
        hits=step.hits,
    )
