"""The facts of the table that could change an attack, for each of its targets."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from bot.present.panel.picks import Options, Picks
from bot.present.w40k.names import KEYWORDS, called
from bot.present.w40k.panel.units import key_of
from bot.rules.w40k.combat.declaration import Declaration, DeclaredTarget, TargetFacts
from bot.rules.w40k.combat.declare import Declared
from bot.rules.w40k.combat.table_facts import fact, matters
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.units import Profile
from bot.rules.w40k.editions import EDITIONS, Edition
from bot.rules.w40k.sequence.allocation import toughness_of, toughnesses
from bot.text import Words, join, t, tc

_TOUGHNESS = tc("40k figure", "Toughness")
_OF_THE_TARGET = (Key.COVER, Key.HEAVY_COVER, Key.DENSE_COVER, Key.UNSEEN, Key.SPOTTER)
_OF_THIS_ATTACK = (Key.PLUNGING_FIRE, Key.TARGET_ENGAGED, Key.ENGAGED_WITH_TARGET, Key.NO_LETHAL_HITS)


def facts_that_matter(among: Sequence[Key], declaration: Declaration, *, melee: bool) -> Options:
    return {each: KEYWORDS[each] for each in among if matters(each, declaration, melee=melee)}


def ticked(picks: Picks, key: str, label: Words, options: Options, on: Collection[str] = ()) -> list[str]:
    toggles = picks.toggles(key, label, options, on) if options else {}
    return list(filter(toggles.get, toggles))


def as_facts(keys: Iterable[str]) -> tuple[Keyword, ...]:
    return tuple(fact(Key(each)) for each in keys)


def target_facts(picks: Picks, bare: Declared, this_turn: str, *, melee: bool) -> Iterator[TargetFacts]:
    """Cover and Toughness are remembered for their target, and the rest for this attacker and turn."""
    declaration = bare.declaration
    places = sorted({use.target for use in bare.uses})
    offered: dict[str, tuple[Options, Options]] = {
        declared.target.name: (
            facts_that_matter(_OF_THE_TARGET, declaration.but(barrages=(declared,)), melee=melee),
            {
                use.profile.title: _half_range(use.profile)
                for use in bare.uses
                if use.target == place and use.in_half_range == 0
            }
            | dict(facts_that_matter(_OF_THIS_ATTACK, declaration.but(barrages=(declared,)), melee=melee)),
        )
        for place, declared in zip(places, declaration.barrages, strict=True)
    }
    is_split = len(offered) > 1
    # One input for all of a split, so that any number of targets fits the screen.
    together = {
        f"{name}/{value}": join(": ", [name, label])
        for name, (cover, ranged) in offered.items()
        for value, label in (*cover.items(), *ranged.items())
        if is_split
    }
    on = ticked(picks, f"split {this_turn}", t("Situation"), together)
    for declared in declaration.barrages:
        name = declared.target.name
        cover, ranged = offered[name]
        if is_split:
            covered, close = ([each for each in among if f"{name}/{each}" in on] for among in (cover, ranged))
        else:
            covered = ticked(picks, f"cover {melee} {key_of(declared.target)}", t("Target"), cover)
            heading = t("This attack") if any(each in ranged for each in _OF_THIS_ATTACK) else t("Range")
            close = ticked(picks, f"range {this_turn} {name}", heading, ranged)
        stated = [each for each in close if each in _OF_THIS_ATTACK]
        covered, close = covered + stated, [each for each in close if each not in stated]
        label = join(": ", [name, _TOUGHNESS]) if is_split else _TOUGHNESS
        toughness = _toughness(picks, label, declared, EDITIONS[declaration.edition])
        yield TargetFacts(
            name=name, situation=as_facts(covered), in_half_range=tuple(close), toughness=toughness
        )


def _toughness(picks: Picks, label: Words, declared: DeclaredTarget, edition: Edition) -> int | None:
    """None if the models agree, or a change has made them."""
    if len(toughnesses(declared.changed.models, edition)) == 1:
        return None
    models = declared.target.models
    options = {str(each): str(each) for each in sorted(toughnesses(models, edition))}
    usual = str(toughness_of(models, edition))
    return int(picks.choice(f"toughness {key_of(declared.target)}", label, options, usual))


def _half_range(profile: Profile) -> Words:
    if profile.range:
        return t('{weapon} within {inches}"', weapon=called(profile.title), inches=f"{profile.range / 2:g}")
    return join(": ", [called(profile.title), KEYWORDS[Key.HALF_RANGE]])
