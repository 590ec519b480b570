"""Whatever a refusal suggests is accepted when it is typed, over the whole command tree."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

import pytest
from discord import AppCommandOptionType

from bot.errors import Illegal, Invalid, Refusal
from tests.support.dice import load_dice
from tests.support.examples import COMMAND, faults
from tests.support.scenes import COMMANDS, SCENES, play, required
from tests.support.w40k.datacards import faction_file

NONSENSE = "zzqx"
TYPED_FIGHT = "CT: 2 infantry ROF1 AT2 FP6"
ALONE_WITH_A_TRAIN = ["/game start ruleset:fow", "/fow deploy platoons:Sample train"]
PROFILE = "attacks:2 skill:3+ strength:4 toughness:4"

# Commands that can be read as they stand, by the scene that they are typed in. Each is then spoilt.
LINES = {
    "no game": [
        "/roll dice:2d6+1 7+",
        "/odds dice:10d6 4+",
        "/dice save name:bolters dice:10d6 3+",
        "/rule query:starshell",
        "/game remind every:12h",
        "/asl fire firepower:8 range:2 terrain:woods",
        "/asl night",
        "/asl rally morale:7 leader:-1",
        "/asl smoke hex:K5",
        "/asl cc attack:4-6-7 defend:4-4-7",
        "/asl nightroll roll:straying stealth:lax",
        "/asl visible range:3 nvr:2",
        f"/fow assault attacker:{TYPED_FIGHT} defenders:{TYPED_FIGHT}",
        f"/fow shoot platoon:{TYPED_FIGHT} target:{TYPED_FIGHT}",
        "/fow bombard platoon:Sample artillery target:Sample rifles under:3",
        "/fow odds of:volley attacker:Sample tanks target:Sample rifles",
        "/fow test test:motivation who:Sample rifles",
        f"/fow platoon name:Rifles teams:{TYPED_FIGHT}",
        "/train create train:Sample train",
        "/map load terrain:woods: K5",
        f"/w40k attack {PROFILE}",
        f"/w40k odds {PROFILE}",
        "/w40k quick line:10x A2 3+ S4 AP-1 D2 vs 5x T4 4+ W2",
        "/w40k charge needed:7",
        "/w40k morale leadership:7",
        "/w40k shoot unit:Warden Squad target:Reaver Mob",
        "/w40k unit unit:Boyz = 10x Boy T5 5+ W1 army:Orks",
        "/warstorm sight range:5 spotting:4/6",
        "/warstorm table cells:small woods 2/3",
        "/campaign create name:Kursk ruleset:fow",
        "/tournament create name:Spring Cup ruleset:fow",
    ],
    "fow": [
        "/dice forget name:bolters",
        "/game next",
        "/game secret text:Flank left",
        "/game reveal",
        "/game overrule ruling:It is in cover",
        "/game deadline time:2 days",
        "/fow assault attacker:A defenders:B",
        "/fow shoot platoon:A target:B range:12",
        "/fow bombard platoon:C target:B under:3",
        "/fow odds of:strikes attacker:A target:B",
        "/fow orders platoon:A until_lost:2",
        "/fow army forget:Rifles",
        "/fow deploy platoons:Rifles",
        "/fow correct change:A1 destroyed",
        "/fow test test:motivation who:A",
    ],
    "train": [
        "/train shoot target:B range:12",
        "/train bombard target:B under:3",
        "/train move distance:6",
        "/train detach",
        "/train dismount",
        "/train demolish pioneers:B section:36-38",
        "/train status",
    ],
    "train off the table": ["/train track length:60", "/train enter end:west"],
    "w40k": [
        "/w40k army show:Sample Wardens",
        "/w40k ability unit:Warden Marshal ability:Hold the Line changes:+1 to hit",
        "/w40k unit unit:Warden Squad effect:Fury changes:+1 to hit",
        "/w40k shoot unit:Warden Squad target:Reaver Mob weapons:all",
        "/w40k fight unit:Warden Marshal target:Reaver Mob",
        "/w40k odds unit:Warden Marshal target:5x T4 4+ W1",
        "/w40k mortal unit:Reaver Mob wounds:D3",
        "/w40k morale unit:Warden Squad",
        "/w40k reroll roll:hit",
    ],
    "asl": [
        "/asl fire firepower:6 firer:Able target:Fritz",
        "/asl wind",
        "/asl flash hex:K7",
        "/asl starshell method:1 firer:Able",
        "/asl place unit:Baker hex:K4",
        "/asl visible viewer:Able target:K7",
        "/asl view viewer:Able",
        "/map set terrain:woods: K5",
        "/map show around:K5",
    ],
    "warstorm": [
        "/warstorm sight observer:Rifles target:Scouts",
        "/warstorm view observer:Rifles",
        "/warstorm place unit:Mortar hex:1004",
        "/warstorm move unit:Rifles to:1004",
        "/map load saved:The mill",
        "/map set terrain:woods: 1004",
        "/map show around:1004",
    ],
    "campaign": [
        "/campaign join faction:Axis",
        "/campaign leave",
        "/campaign link",
        "/campaign result player:@Bob outcome:won opponent:@Manager",
        "/campaign reinforce player:@Bob",
        "/campaign status",
        "/campaign history",
        "/campaign delete",
    ],
    "library": ["/library remove name:Tide Clans"],
    "ruling": ["/ruling edit ruling:Cocked dice", "/ruling remove ruling:Cocked dice"],
    "tournament": [
        "/tournament join faction:Orks",
        "/tournament list player:Bob",
        "/tournament checkin",
        "/tournament start",
        "/tournament cancel event:Club Cup",
        "/tournament add name:Dora",
        "/tournament drop player:Bob",
        "/tournament withdraw event:Club Cup",
        "/tournament mission name:Encounter",
        "/tournament rename player:Bob name:Robert",
        "/tournament seat player:Bob",
        "/tournament timer by:15 min",
        "/tournament points player:Bob points:5 reason:Painting",
        "/tournament byes bye_score:6",
        "/tournament status",
    ],
    "tournament under way": [
        "/tournament report result:won score:20-15",
        "/tournament rule player:Bob result:won",
        "/tournament pair",
        "/tournament swap player:Bob other:Carol",
        "/tournament matches",
        "/tournament finish early:True",
        "/tournament standings player:Bob",
        "/tournament bracket",
        "/tournament export",
    ],
}

# Mistakes that no spoiling would hit on. The last option is the one at fault.
MISTAKES = {
    "no game": [
        "/odds dice:2d6; 3d6",
        "/dice save dice:d6 name:2d6",
        "/tournament create name:Cup ruleset:fow points:0/1/3",
        "/tournament create name:Cup ruleset:fow system:league cut:4",
        "/tournament create name:Cup ruleset:fow cut:5",
        "/tournament create name:Cup ruleset:fow closes:2001-01-01",
        "/tournament create name:Cup ruleset:fow confirm_time:off",
        "/asl night weather:overcast cloud:none",
        "/map load terrain:name: The mill woods: K5",
        "/map load game:asl terrain:boards: 1 1",
        "/map load game:warstorm terrain:boards: 1",
        f"/w40k attack {PROFILE} ap:-20",
        f"/w40k attack {PROFILE} situation:moved, stationary",
        f"/w40k attack {PROFILE} wounded:3",
        f"/w40k attack {PROFILE} abilities:Sustained Hits 99",
        "/w40k quick line:A2 A3 3+ S4 vs T4",
        "/w40k unit army:Orks unit:Boyz = 500x Boy T5 5+ W1",
        "/w40k unit army:Orks unit:Boyz = 10x Boy T5 T6 5+ W1",
        "/fow platoon name:Rifles teams:confident veteran",
        "/fow platoon name:Rifles teams:CV CT: 3 infantry",
        "/fow platoon name:Rifles teams:CV: 99 infantry",
        "/fow platoon name:Rifles teams:CV: 3 infantry 6/4/1",
        "/fow platoon name:Rifles teams:CV: 3 infantry aboard",
        "/fow test test:motivation who:99 confident veteran",
        "/train create train:CT: 3 infantry",
        "/train create train:CT: artillery car 4/4/1 ROF2 AT8 FP3",
        "/train create train:CT: locomotive 4/4/1, infantry car 4/4/1",
        "/train create train:CT: locomotive 4/4/1; CT: 3 infantry",
    ],
    "fow": [
        "/game overrule ruling:No take_back:True entry:2",
        "/fow shoot platoon:A target:B fire:8 shots AT2 FP9",
        "/fow shoot platoon:A target:B fire:0 shots AT2 FP6",
        "/fow shoot platoon:A target:B fire:B1",
        "/fow shoot platoon:A target:B reach:1, 2, 3",
        "/fow bombard platoon:C target:B under:0",
        "/fow shoot platoon:A target:B special:half hidden",
        "/fow assault attacker:A defenders:B geometry:99 strike",
        "/fow assault attacker:A defenders:B geometry:A1 strikes B99",
        "/fow correct change:A1",
        "/fow correct change:destroyed",
        "/fow correct change:A1 aboard",
        "/fow test who:A test:rally",
    ],
    "train": [
        "/train move distance:0",
        "/train move distance:60",
        "/train shoot target:B range:12 train:B",
    ],
    "w40k": [
        "/w40k shoot unit:Warden Squad target:Reaver Mob weapons:99 carbines",
        "/w40k unit unit:Warden Squad attach:Reaver Mob",
    ],
    "asl": [
        "/asl place unit:Baker, Charlie hex:K4 K5 K6",
        "/asl starshell by:mortar firer:Able method:1",
        "/map load saved:sample warstorm",
        "/map set terrain:woods:",
    ],
    "warstorm": [
        "/warstorm move unit:Rifles to:1004 1008",
        "/warstorm place unit:Mortar, Gun hex:1004 1005 1006",
    ],
    "tournament under way": ["/tournament rule player:Bob result:won round:7"],
}


class Accepted(Refusal):
    """Takes the place of storing an action, so that every line meets the same scene."""


async def set_scene(club, name):
    manager = club.manager
    if name == "train off the table":
        await play(club, club.channel, SCENES["train"][:-1])
    elif name == "tournament under way":
        await play(club, club.channel, [*SCENES["tournament"], "/tournament start"])
        await manager.click(await manager.slash("tournament pair"), "Publish")
    elif name == "library":
        await manager.slash("library add", file=("faction.json", faction_file()))
    elif name == "ruling":
        await manager.submit(await manager.slash("ruling add"), {"Title": "Cocked dice", "The ruling": "No."})
    elif name != "no game":
        await play(club, club.channel, SCENES[name])


def text_options(command):
    return [
        each.display_name
        for each in COMMANDS[command].parameters
        if each.type is AppCommandOptionType.string and not each.choices
    ]


def near_misses(value):
    """With a word too many, its end missing, and its last number too large."""
    misses = [f"{value} {NONSENSE}", value[: len(value) * 2 // 3], re.sub(r"\d+(?=\D*$)", "9999", value)]
    return [each for each in misses if each.strip() and each != value]


class Heard(NamedTuple):
    unread: str | None
    """The refusal, if the input could not be read. A question is none, and nor is a rule that forbids it."""
    examples: Sequence[str]
    quoted: Sequence[str]
    """What the cause quotes."""


def heard(club, said):
    refusal, text = club.witness.refusal, [said, *said.followups][-1].text
    return Heard(
        text if isinstance(refusal, Invalid) else None,
        club.witness.examples if isinstance(refusal, Invalid | Illegal) else (),
        re.findall(r"`([^`]+)`", text.partition("\n")[0]),
    )


def listed(failures):
    return "\n".join(f"{example} was refused: {cause}" for example, cause in failures.items())


def has_required(command, options):
    return all(each.display_name in options for each in COMMANDS[command].parameters if each.required)


class Typist:
    """Types into one channel, and tries whatever is suggested there."""

    def __init__(self, club, channel):
        self.club, self.channel = club, channel
        self.failures = {}
        self.followed = 0
        self._replies = {}

    async def type(self, command, options):
        key = command, *sorted(options.items())
        if key not in self._replies:
            said = await self.club.manager.slash(command, self.channel, **options)
            self._replies[key] = heard(self.club, said)
        return self._replies[key]

    async def provoke(self, command, options, spoilt=None, *, whole_only=False):
        """Gives the values for the option `spoilt` that were suggested and accepted.

        `whole_only` is for a line with several faults, which no single option would mend.
        """
        accepted = []
        _, examples, quoted = await self.type(command, options)
        for example in filter(COMMAND.fullmatch, examples) if whole_only else examples:
            self.followed += 1
            causes = []
            for name, changed in self._ways(example, command, options, spoilt, quoted):
                if (cause := (await self.type(name, changed)).unread) is None:
                    accepted += [changed[spoilt]] if name == command and spoilt in changed else []
                    break
                causes.append(cause)
            else:
                if causes:
                    self.failures.setdefault((command, example), f"after {options}: {causes[0]}")
        return accepted

    def _ways(self, example, command, options, spoilt, quoted):
        """How a player may follow a whole command, options to change, or a value for what is at fault."""
        lines = dict.fromkeys(re.sub(r":@\w+", f":@{name}", example) for name in ("Alice", "Manager"))
        if COMMAND.fullmatch(example):
            assert not list(faults(example, in_source=True)), example
            is_group = ":" not in example and example[1:] not in COMMANDS
            # Discord itself asks for a required option that is left out.
            return (
                [] if is_group else [way for way in map(self.club.read_command, lines) if has_required(*way)]
            )
        if any(re.match(rf"{each.display_name}:(?! )", example) for each in COMMANDS[command].parameters):
            changes = [self.club.read_command(f"/{command} {line}")[1] for line in lines]
            unspoilt = {name: value for name, value in options.items() if name != spoilt}
            ways = (base | change for change in changes for base in (options, unspoilt))
            return [(command, way) for way in ways if has_required(command, way)]
        if spoilt not in text_options(command):
            return [(command, options | {name: example}) for name in text_options(command)]
        values = [example, *(options[spoilt].replace(part, example) for part in quoted)]
        changes = [{spoilt: value} for value in values]
        changes += [{name: example} for name, value in options.items() if value in quoted]
        return [(command, options | change) for change in changes]

    async def spoil(self, command, options):
        for option in text_options(command):
            suggested = await self.provoke(command, options | {option: NONSENSE}, option)
            for value in [options[option]] if option in options else suggested[:1]:
                for miss in near_misses(value):
                    await self.provoke(command, options | {option: miss}, option)
        for each in COMMANDS[command].parameters:
            if each.type is AppCommandOptionType.boolean and each.display_name not in options:
                await self.provoke(command, options | {each.display_name: True}, whole_only=True)
            if each.display_name in options and not each.required:
                await self.provoke(command, {k: v for k, v in options.items() if k != each.display_name})


@pytest.fixture
def freeze(club, monkeypatch):
    async def accept(changes):
        raise Accepted("Accepted")

    load_dice(monkeypatch, itertools.repeat(1))
    monkeypatch.setattr("cogs.glue.receiving.gate.MAX_COMMANDS", 10_000)
    # Other tests hold replies to Discord's schema, which would take most of this one's time.
    monkeypatch.setattr("tests.support.discord_checks.witness.schema_faults", lambda request: ())
    return lambda: monkeypatch.setattr(club.bot.referee, "commit", accept)


def test_every_command_that_takes_text_has_a_line():
    typed = {re.split(r" \w+:", line[1:])[0] for lines in LINES.values() for line in lines}
    assert {name for name in COMMANDS if text_options(name)} <= typed


@pytest.mark.parametrize("scene", LINES)
async def test_every_suggestion_is_accepted(club, freeze, scene):
    await set_scene(club, scene)
    freeze()
    here, elsewhere = Typist(club, club.channel), Typist(club, club.new_channel("no game"))
    for line in LINES[scene]:
        command, options = club.read_command(line)
        assert (await here.type(command, options)).unread is None, line
        await here.spoil(command, options)
        await elsewhere.provoke(command, options, whole_only=True)
    for line in MISTAKES.get(scene, ()):
        command, options = club.read_command(line)
        await here.provoke(command, options, list(options)[-1])
    assert here.followed
    assert not here.failures, listed(here.failures)
    assert not elsewhere.failures, listed(elsewhere.failures)


@pytest.mark.parametrize("scene", ["no game", "asl"])
async def test_what_is_suggested_for_any_command_out_of_place_is_accepted(club, freeze, scene):
    await set_scene(club, scene)
    freeze()
    typist = Typist(club, club.channel)
    for name, command in COMMANDS.items():
        await typist.provoke(name, required(club, command), whole_only=True)
    assert typist.followed
    assert not typist.failures, listed(typist.failures)


# Each leaves buttons that open forms. A step is a command, or the label of a button under the latest reply.
FORMS = {
    "edit a roll": ["/roll dice:2d6"],
    "edit an attack": [f"/w40k attack {PROFILE}"],
    "declare weapons": ["/w40k shoot unit:Warden Squad target:Reaver Mob"],
    "allocate hits": [f"/fow shoot platoon:{TYPED_FIGHT} target:CT: 2 infantry, 1 tank 6/4/1 rolled:6 1"],
    "defensive fire": ["/fow assault attacker:Sample rifles defenders:Sample tanks"],
    "geometry": [f"/fow assault attacker:{TYPED_FIGHT} defenders:{TYPED_FIGHT} defensive_fire:none"],
    "write a train": ["/train create"],
    "name the edges": [*ALONE_WITH_A_TRAIN, "/train track"],
    "pick a point": [*ALONE_WITH_A_TRAIN, "/train track", "West and east"],
}


@pytest.mark.parametrize("steps", FORMS.values(), ids=FORMS)
async def test_every_suggestion_for_a_form_is_accepted_in_that_form(club, freeze, steps):
    async def submit(typed):
        form = await player.click(said, label)
        blanks = {name: "1" for name, box in form.fields.items() if box["required"] and not box.get("value")}
        return heard(club, await player.submit(form, blanks | typed))

    player, said, failures, boxes = club.manager, None, {}, []
    for step in steps:
        said = await (player.paste(step) if COMMAND.fullmatch(step) else player.click(said, step))
    freeze()
    for label in said.labels:
        if label != "Odds" and (form := await player.click(said, label)).modal:
            boxes += [(label, name) for name, box in form.fields.items() if "options" not in box]
    assert boxes, said
    for label, box in boxes:
        for example in (await submit({box: NONSENSE})).examples:
            if not COMMAND.fullmatch(example) and (cause := (await submit({box: example})).unread):
                failures[label, box, example] = cause
    assert not failures, listed(failures)
