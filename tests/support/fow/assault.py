"""An assault played click by click against the rules alone, with each step's faces scripted."""

from dataclasses import replace

from bot.dice.sources import ScriptedDice
from bot.present import load_wording
from bot.present.language import language
from bot.present.passages import passage, prompt
from bot.present.reply import Button, Select
from bot.present.results import steps_reply
from bot.questions import Unclear
from bot.rules.core import Answer, Context
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.assault.swaps import SWAP
from bot.rules.fow.battle import Battle, Orders
from bot.rules.records import restore
from bot.rules.topics import topics
from tests.support.fow.platoons import read_platoon

load_wording()


def battle(attacker, *defenders, **orders):
    """Deployed as A, B, C…; `orders` are by letter."""
    lines = zip("ABCDEFG", (attacker, *defenders), strict=False)
    platoons = [read_platoon(line).lettered(at).but(side=int(at != "A"), deployed=True) for at, line in lines]
    return Battle(platoons=platoons, orders={letter: Orders(**given) for letter, given in orders.items()})


class Assault:
    def __init__(self, battle, faces, settings=None, **options):
        self.context = Context(side=0, in_game=True, settings=settings or {})
        defenders = ";".join(platoon.letter for platoon in battle.platoons[1:])
        self.battle = battle
        self._go(LaunchAssault(**{"attacker": "A", "defenders": defenders, **options}).resolve, faces)

    def answer(self, choice, faces=(), *values):
        assert choice in self.offers
        decision = self.decision
        return self._go(lambda *rest: decision.resolve(Answer(choice=choice, values=values), *rest), faces)

    def _go(self, rule, faces):
        dice = ScriptedDice(faces)
        outcome = rule(self.battle, self.context, dice)
        dice.finish()
        self.battle, self.steps, self.decision = outcome.state, outcome.steps, outcome.decision
        return self

    @property
    def offers(self):
        return [control.id for control in prompt(self.decision).controls] if self.decision else []

    @property
    def text(self):
        asked = [prompt(self.decision).question] if self.decision else []
        reply = steps_reply(self.steps)
        return "\n".join(map(language().plain, [*reply.body, *reply.closing, *asked]))

    @property
    def rules(self):
        return {rule for step in self.steps for rule in step.rules}

    @property
    def pinned(self):
        return [platoon.letter for platoon in self.battle.platoons if platoon.pinned]

    def statuses(self, letter):
        return [team.status.value for team in self.battle.named(letter).teams]


def random_answer(chance, decision):
    controls = [each for each in prompt(decision).controls if isinstance(each, Button | Select)]
    control = chance.choice([controls[0], *controls])
    values = (chance.choice(control.options).value,) if isinstance(control, Select) else ()
    return Answer(choice=control.id, values=values)


def play_at_random(chance, outcome, context, dice):
    """To the end, checking that no team revives and that every step has words and rule entries."""
    defined = {rule for topic in topics() for rule in topic.rules}
    dead, answer = set(), Answer(choice="")
    for _ in range(200):
        now = {team.id for platoon in outcome.state.platoons for team in platoon.teams if team.destroyed}
        assert len(now) == len(dead) if answer.choice.startswith(SWAP) else now >= dead
        dead = now
        for step in outcome.steps:
            assert set(step.rules) <= defined
            assert passage(step)
        if outcome.decision is None:
            break
        decision = restore(outcome.decision.stored())
        answer, drawn = random_answer(chance, decision), len(dice.drawn)
        try:
            outcome = decision.resolve(answer, outcome.state, context, dice)
        except Unclear as unclear:
            assert len(dice.drawn) == drawn
            picks = {
                each.key: tuple(chance.sample(list(each.options), each.least)) for each in unclear.questions
            }
            outcome = decision.resolve(answer, outcome.state, replace(context, answers=picks), dice)
    assert outcome.steps[-1].result != "undecided"
