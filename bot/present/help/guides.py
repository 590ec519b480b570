"""The walk-throughs in /help. Each works when its steps are carried out in order."""

from collections.abc import Mapping

from bot.frozen import frozen
from bot.present.panel.moves import Run
from bot.text import Text, t


@frozen
class GuideStep:
    purpose: Text
    run: Run
    """One command, since a press of a button can carry no more."""


@frozen
class Guide:
    title: Text
    steps: tuple[GuideStep, ...]
    notes: tuple[Text, ...] = ()
    """For after the last step."""


def _step(purpose: Text, command: str, /, **options: str | int) -> GuideStep:
    return GuideStep(purpose, Run(command, options))


_START = t("Start a game. Add `opponent`, or run both sides yourself.")
_OTHER_SIDE = t("Do the same for the other side.")
_SHOOT = t("Shoot. Losses are remembered.")
_PLACE = t("Place a unit.")
_MAP = (_step(t("Load the sample map."), "map load", saved="sample"), _step(t("Look at it."), "map show"))
_BLIND = t("For double-blind play, use `/map set double_blind:True` before placing units.")
_CREATE = t("A manager or organiser creates it.")
_STANDINGS = t("See the standings.")

GUIDES: Mapping[str, Guide] = {
    "w40k": Guide(
        t("40k with army lists"),
        (
            _step(_START, "game start", ruleset="w40k"),
            _step(
                t("Deploy a sample army. `/w40k import` reads your own."),
                "w40k army",
                deploy="Sample Wardens",
            ),
            _step(_OTHER_SIDE, "w40k army", deploy="Sample Reavers", enemy=True),
            _step(_SHOOT, "w40k shoot", unit="Warden Squad", target="Reaver Mob"),
        ),
    ),
    "fow": Guide(
        t("Flames of War with platoons"),
        (
            _step(_START, "game start", ruleset="fow"),
            _step(
                t("Deploy a sample. `/fow platoon` saves your own."), "fow deploy", platoons="Sample tanks"
            ),
            _step(_OTHER_SIDE, "fow deploy", platoons="Sample rifles", enemy=True),
            _step(_SHOOT, "fow shoot", platoon="A", target="B", range="12"),
        ),
    ),
    "train": Guide(
        t("An armoured train"),
        (
            _step(_START, "game start", ruleset="fow"),
            _step(t("Deploy the sample train."), "fow deploy", platoons="Sample train"),
            _step(t("Lay the track."), "train track", length="72", ends="west, east"),
            _step(t("Bring the train on."), "train enter", end="west"),
            _step(t("See how it stands."), "train status"),
        ),
    ),
    "asl": Guide(
        t("An ASL night game"),
        (
            _step(_START, "game start", ruleset="asl"),
            *_MAP,
            _step(t("Set the night. Without `nvr` it is rolled."), "asl night", nvr=2),
            _step(_PLACE, "asl place", unit="Able", hex="K5"),
            _step(_OTHER_SIDE, "asl place", unit="Fritz", hex="K7", side=2),
            _step(
                t("Go through the phases. Umpire rolls Wind Change and clears the markers."),
                "game next",
                phase="prep fire",
            ),
            _step(t("Light the ground."), "asl starshell", method=1, firer="Able"),
            _step(t("Look at it."), "asl view"),
            _step(t("Open fire."), "asl fire", firepower=6, firer="Able", target="Fritz"),
        ),
        (_BLIND,),
    ),
    "warstorm": Guide(
        t("A War Storm game"),
        (
            _step(_START, "game start", ruleset="warstorm"),
            *_MAP,
            _step(_PLACE, "warstorm place", unit="Rifles 1003"),
            _step(_OTHER_SIDE, "warstorm place", unit="Scouts 1205", side=2),
            _step(t("Ask who sees whom."), "warstorm sight", observer="Rifles", target="Scouts"),
            _step(t("Move a unit."), "warstorm move", unit="Rifles", to="1004"),
            _step(t("Begin the next turn."), "game next"),
            _step(t("Fill in the spotting table from your own copy of the game."), "warstorm table"),
        ),
        (_BLIND,),
    ),
    "chat": Guide(
        t("Play by chat"),
        (
            _step(_START, "game start", ruleset="asl"),
            _step(t("Go on to the next phase. Umpire calls whoever is to move."), "game next"),
            _step(t("Set your reminders."), "game remind", every="12h"),
            _step(t("See which games wait on you."), "game waiting"),
            _step(
                t("Seal an order, to open when both sides have sealed one."),
                "game secret",
                text="Flank left",
                together=True,
            ),
            _step(t("Take back a slip."), "game undo"),
            _step(t("Agree a ruling that outranks the bot."), "game overrule", ruling="K5 sees K9"),
            _step(t("End the game, which frees the channel for another."), "game end"),
        ),
    ),
    "campaign": Guide(
        t("Running a campaign"),
        (
            _step(_CREATE, "campaign create", name="Ardennes", ruleset="fow"),
            _step(t("Each player joins."), "campaign join", faction="Allies"),
            _step(
                t("Start a game. Another member takes a seat with `/game join`."), "game start", ruleset="fow"
            ),
            _step(t("Link the game to the campaign."), "campaign link"),
            _step(t("Keep the score."), "game score", add=3),
            _step(t("The result counts when the game ends."), "game end"),
            _step(
                t("See the standings. The buttons set sides and a map, and run the turns."), "campaign status"
            ),
        ),
    ),
    "tournament": Guide(
        t("Running a tournament"),
        (
            _step(_CREATE, "tournament create", name="Club Cup", ruleset="w40k"),
            _step(t("Each player signs up, or the organiser uses `/tournament add`."), "tournament join"),
            _step(t("The organiser starts it."), "tournament start"),
            _step(t("The organiser pairs and publishes each round."), "tournament pair"),
            _step(
                t("One player reports, and the other confirms."),
                "tournament report",
                result="won",
                score="20-15",
            ),
            _step(_STANDINGS, "tournament standings"),
            _step(t("After the last round, name the winner."), "tournament finish"),
        ),
    ),
    "settings": Guide(
        t("Rules and settings"),
        (
            _step(t("Look up a rule, or press **Why?** under a result."), "rule", query="starshell"),
            _step(t("Managers add the club's own rulings."), "ruling add"),
            _step(
                t("See the library of datasheets and other files. `/library add` takes yours."),
                "library list",
            ),
            _step(t("See the language, lengths and house rules."), "settings show"),
            _step(t("Managers change them."), "settings length", value="cm"),
        ),
    ),
}
"""A name stays the same once released, since old menus carry it."""
