"""Words for platoons: as saved, as deployed and as corrected."""

import itertools
from collections.abc import Iterator, Sequence

from bot.play.saved.units import Saved
from bot.present.fow import cards
from bot.present.fow.teams import TYPED_STATES, all_called, called, ids, section
from bot.present.fow.train.guns import fields_of_fire
from bot.present.fow.train.make_up import GIVE_A_LINE, lengths_owed, platoon_count
from bot.present.passages import Passage, passage
from bot.present.reply import Button, Control, File, Option, Reply, Select
from bot.present.results import PLAY, small
from bot.present.saved.units import Summary, summary
from bot.rules.fow.army.corrections import Change, Corrected
from bot.rules.fow.army.files import SavedPlatoon, samples
from bot.rules.fow.army.roster import Deployed
from bot.rules.fow.army.strength import HELD, WHEREABOUTS, strength
from bot.rules.fow.battle import Battle
from bot.rules.fow.editions import Edition
from bot.rules.fow.forces import Car, Platoon, Status, Team, TeamType
from bot.rules.fow.input.grammar.writing import write_team, write_unit
from bot.rules.fow.input.rosters.missing import lacks_armour
from bot.rules.fow.input.team_ids import TEAM_RUN
from bot.rules.fow.input.words.meanings import Word
from bot.rules.fow.input.words.tokens import spelling, tokens
from bot.rules.fow.lookup import PlatoonsRead
from bot.rules.fow.railway.make_up import with_its_platoons
from bot.rules.fow.team_names import MOTIVATIONS, SKILLS, SPECIAL_RULES, STATUSES, type_name
from bot.text import Code, Joined, Markup, Words, bold, join, t, tn

MAX_OPTIONS = 25
INVENTED = t("Samples are invented, and come from no arsenal.")


def _title(platoon: Platoon) -> Words:
    if platoon.name and platoon.deployed:
        return join(" ", [Markup(platoon.letter), platoon.name])
    return called(platoon.label)


def _ratings(platoon: Platoon) -> Joined:
    flags = (
        (platoon.pinned, t("pinned")),
        (platoon.dug_in, t("dug in")),
        (platoon.commander, t("with a commander")),
        (platoon.soviet, t("Soviet")),
    )
    if platoon.rules.has_cards:
        return join(", ", [*cards.unit_heading(platoon), *(words for holds, words in flags if holds)])
    both = {"motivation": MOTIVATIONS[platoon.motivation], "skill": SKILLS[platoon.skill]}
    known = [words for rating, words in both.items() if rating not in platoon.unrated]
    ratings = [join(" ", known)] if known else []
    special = (SPECIAL_RULES[each] for each in platoon.special)
    where: list[Words] = [WHEREABOUTS[platoon.train.where]] if platoon.train and platoon.deployed else []
    where += [HELD[platoon.held]] if platoon.held else []
    return join(", ", [*ratings, *(words for holds, words in flags if holds), *special, *where])


def condition(team: Team) -> Iterator[Words]:
    if team.destroyed:
        yield STATUSES[Status.DESTROYED]
        return
    yield from [STATUSES[Status.BAILED]] * team.bailed + [STATUSES[Status.BOGGED]] * team.bogged
    if team.aboard:
        yield t("riding {team}", team=team.aboard) if team.riding else t("aboard {team}", team=team.aboard)
    if team.coupled:
        yield t("attached in front") if team.coupled == "front" else t("attached behind")
    if team.aa_mg_fired:
        yield t("fired its AA MG")


def _like_teams(teams: Sequence[Team]) -> Words:
    """Such as: B1–B3 tank Sherman `6/4/1`."""
    first = teams[0]
    words: list[Words] = [ids(team.id for team in teams), type_name(first)]
    words += [first.model] * bool(first.model)
    if first.card:
        return join(" ", [*words, cards.ratings_of(first)])
    written = write_team(first.but(model="", armoured=None))
    if figures := written.removeprefix(spelling(first.car or first.type)).strip():
        words.append(Code(figures))
    if first.is_vehicle and not first.armour:
        words.append(t("(armour not given)") if lacks_armour(first) else t("(unarmoured)"))
    return join(" ", words)


def _not_applied(platoons: Sequence[Platoon]) -> list[Words]:
    words = [Code(each) for platoon in platoons for each in platoon.not_applied]
    return [t("Not applied: {words}", words=join(", ", words))] * bool(words)


def _small_print(platoons: Sequence[Platoon]) -> list[Words]:
    return [*cards.sources(platoons), *_not_applied(platoons)]


@passage.register
def _read(step: PlatoonsRead) -> Passage:
    return Passage(notes=(*map(_in_one_line, step.platoons), *_small_print(step.platoons)))


def _in_one_line(platoon: Platoon) -> Words:
    runs = itertools.groupby(
        platoon.teams,
        key=lambda team: (write_team(team), list(condition(team.but(aboard=None))), bool(team.aboard)),
    )
    teams = (
        join(" ", [_like_teams(list(run)), *state, *([TYPED_STATES[Word.ABOARD]] if carried else [])])
        for (_, state, carried), run in runs
    )
    rated = join(": ", [part for part in (_ratings(platoon), join(", ", teams)) if part.parts])
    return join(" ", [bold(called(platoon.label)), rated])


def _team_lines(platoon: Platoon) -> Iterator[Words]:
    """What each run of like teams is, and under it any that are not simply working."""
    for _, run in itertools.groupby(platoon.teams, key=write_team):
        teams = list(run)
        yield _like_teams(teams)
        yield from cards.weapon_lines(teams[0]) if teams[0].card else ()
        for state, alike in itertools.groupby(teams, key=lambda team: list(condition(team))):
            if state:
                yield join(" ", [Markup("↳"), ids(team.id for team in alike), bold(join(", ", state))])
    yield from cards.leader_line(platoon) if platoon.rules.has_cards else ()


def _described(platoon: Platoon, *its_own: Platoon) -> tuple[Words, ...]:
    lines = (
        _ratings(platoon),
        *_team_lines(platoon),
        *map(small, _small_print([platoon])),
        *itertools.chain(*map(_headed, its_own)),
    )
    if not platoon.train or platoon.deployed:
        return lines
    unit = (platoon, *its_own)
    return (*lines, *platoon_count(unit), *lengths_owed(unit))


def _headed(platoon: Platoon) -> tuple[Words, ...]:
    return (
        join(" ", [bold(_title(platoon)), _ratings(platoon)]),
        *_team_lines(platoon),
        *map(small, _small_print([platoon])),
    )


def _is_sample(platoon: Platoon) -> bool:
    """A train is known by its cars alone, as the form for writing one begins with the sample."""
    return any(
        platoon.lettered("A").teams == each.teams and (each.train or platoon.name.startswith(each.name))
        for each, *_ in samples(platoon.rules)
    )


def _brief(platoon: Platoon, *its_own: Platoon) -> Words:
    types = [team.type for each in (platoon, *its_own) for team in each.teams if not team.car]
    cars = sum(team.car not in (None, Car.LOCOMOTIVE) for team in platoon.teams)
    train = [tn("a locomotive and {n} car", "a locomotive and {n} cars", cars)] if platoon.train else []
    infantry, guns, tanks, transports, aircraft = map(types.count, TeamType)
    counts = (
        tn("{n} infantry team", "{n} infantry teams", infantry),
        tn("{n} gun", "{n} guns", guns),
        tn("{n} tank", "{n} tanks", tanks),
        tn("{n} transport", "{n} transports", transports),
        tn("{n} aircraft", "{n} aircraft", aircraft),
    )
    return join(", ", [_ratings(platoon), *train, *(count for count in counts if count.count)])


@summary.register
def _saved(thing: SavedPlatoon) -> Summary:
    unit = thing.unit()
    invented = [small(INVENTED)] if unit[0].train and _is_sample(unit[0]) else []
    return Summary(_brief(*unit), (*_described(*unit), *invented), tuple(map(small, _not_applied(unit))))


@passage.register
def _deployed(step: Deployed) -> Passage:
    units = [platoon for platoon in step.platoons if not platoon.belongs_to]
    titles, count = join(", ", map(_title, units)), len(step.platoons)
    verdict = (
        t("Deployed {platoons}", platoons=titles)
        if len(units) <= 2
        else tn("Deployed {n} platoon", "Deployed {n} platoons", count)
    )
    lines = [
        *(_described(*step.platoons) if len(units) == 1 else itertools.chain(*map(_headed, step.platoons)))
    ]
    if trains := [platoon for platoon in units if platoon.train]:
        lines += (line for train in trains for line in platoon_count(with_its_platoons(step.platoons, train)))
        lines += lengths_owed(step.platoons)
        lines.append(
            t(
                "It waits off the table. {track} lays its line, and {enter} brings it on.",
                track=Code("/train track"),
                enter=Code("/train enter"),
            )
        )
    mounts = (weapon.mount for train in trains for car in train.teams for weapon in car.weapons)
    invented = INVENTED if any(map(_is_sample, step.platoons)) else None
    return Passage(
        bold(verdict),
        tuple(lines),
        invented,
        notes=tuple(fields_of_fire(mounts)),
        next_move=GIVE_A_LINE if trains else None,
    )


def _state(typed: str) -> Words:
    """A state or a platoon's ratings in the reader's language. A team's figures stay as they are typed."""
    words = list(tokens(typed))
    if any(word.meaning not in TYPED_STATES and not TEAM_RUN.fullmatch(word.text) for word in words):
        return Code(typed)
    return join(" ", (TYPED_STATES.get(word.meaning, word.text) for word in words))


def _change(change: Change, *, named: bool) -> Words:
    """`named` if the verdict has told which platoon it is."""
    if change.after == spelling(Word.REMOVE):
        return t("{platoon} is removed from the game", platoon=called(change.platoon))
    states = join(" → ", [_state(change.before), bold(_state(change.after))])
    if change.platoon and named:
        return states
    return join(": ", [called(change.platoon) or ids(change.teams), states])


@passage.register
def _corrected(step: Corrected) -> Passage:
    """The log leaves out the working, so the changes stand above it."""
    if all(change.after == spelling(Word.REMOVE) for change in step.changes):
        return Passage(
            bold(t("Removed {platoons}", platoons=all_called(each.platoon for each in step.changes)))
        )
    named = len(step.platoons) == 1
    verdict = (
        t("Corrected {platoons}", platoons=all_called(step.platoons)) if step.platoons else t("Corrected")
    )
    return Passage(bold(verdict), subtitle=join("\n", (_change(each, named=named) for each in step.changes)))


def deploy_controls(names: Sequence[str]) -> tuple[Control, ...]:
    if len(names) == 1:
        return (Button(f"fow-deploy:{names[0]}", t("Deploy"), "primary"),)
    options = tuple(Option(name, name) for name in names[:MAX_OPTIONS])
    return (Select("fow-deploy", t("Deploy…"), options, most=len(options)),)


def platoon_reply(unit: Sequence[Platoon], controls: tuple[Control, ...] = ()) -> Reply:
    platoon = unit[0]
    title = _title(platoon) if platoon.name or platoon.deployed else t("Read, but not saved: it has no name")
    closing = (small(*[INVENTED] * _is_sample(platoon), platoon.rules.title),)
    lines = (*_described(*unit), Code(write_unit(unit, ";\n"), block=True))
    return Reply(lines, closing, controls or (PLAY,), private=True, verdict=bold(title))


def battle_reply(battle: Battle, sides: Sequence[Words]) -> Reply:
    lines: list[Words] = []
    for side, players in enumerate(sides):
        lines.append(section(players))
        platoons = [platoon for platoon in battle.platoons if platoon.side == side]
        for platoon in platoons:
            lines += (
                [join(" ", [bold(_title(platoon)), strength(platoon)])]
                if platoon.is_destroyed
                else _headed(platoon)
            )
        if not platoons:
            lines.append(t("Nothing is deployed."))
    closing = (small(battle.rules.title),) if battle.rules else ()
    return Reply(tuple(lines), closing, (PLAY,), private=True, verdict=bold(t("Platoons in this game")))


def library_reply(saved: Sequence[Saved], edition: Edition, *, may_deploy: bool) -> Reply:
    lines: list[Words] = [join(": ", [bold(each.name), summary(each.thing).brief]) for each in saved]
    if not saved:
        example = Code("/fow platoon name:Rifles teams:confident trained: 7 infantry")
        lines.append(t("None yet. Try {command}, or upload a file like the download.", command=example))
    lines += [
        section(t("Samples")),
        *(join(": ", [bold(sample[0].name), _brief(*sample)]) for sample in samples(edition)),
    ]
    names = [each.name for each in saved] + [sample[0].name for sample in samples(edition)]
    controls = (Button("fow-download", t("Download")), *(deploy_controls(names) if may_deploy else (PLAY,)))
    return Reply(
        tuple(lines),
        (small(INVENTED, edition.title),),
        controls,
        private=True,
        verdict=bold(t("Your saved platoons")),
    )


def download_reply(lines: Sequence[str]) -> Reply:
    """A player with nothing saved is given the samples, to show the form."""
    text = "".join(f"{line}\n" for line in lines or map(write_unit, samples()))
    file = File("platoons.txt", text.encode())
    advice = t("Edit it, and send it back with {command}", command=Code("/fow army file:"))
    return Reply((advice,), () if lines else (small(INVENTED),), files=(file,), private=True)
