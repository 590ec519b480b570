"""A result as a player gives it, checked against the event's scale. What is missing or odd is asked about."""

from bot.errors import Invalid
from bot.play.tournament.terms import read_score
from bot.questions import Answers, Choice, Typed, ask, confirm
from bot.rules.pairing.field import Format, Match, Result
from bot.rules.pairing.results import Outcome, converted, result_for
from bot.rules.pairing.scales import TWENTY, Scale, Score, flames_of_war_scores
from bot.text import Words, t


def scored_result(
    terms: Format, match: Match, entrant: int, outcome: Outcome, score: Score | None, answers: Answers
) -> Result:
    """`outcome` is the entrant's, and so is the first number of `score`."""
    if "forfeit" in outcome:
        return result_for(match, entrant, outcome, score)
    if terms.scale and terms.scale != "20-0":
        return result_for(match, entrant, outcome, _on_the_scale(terms.scale, outcome, score, answers))
    if score is None and (terms.scale or terms.ranking == "score"):
        question = Typed("score", t("Score"), read_score, score_hint(terms))
        score = ask(answers, t("This event counts the score. What was it?"), question, ["score:85-60"])
    result = result_for(match, entrant, outcome, score)
    if score and terms.scale:
        return _out_of_twenty(match, result, score, answers)
    if score and outcome == "drawn" and score[0] != score[1]:
        cause = t("That is a draw with unequal scores, {score}.", score=_written(score))
        confirm(answers, "uneven draw", cause, t("It was a draw"), ["result:won", "result:lost"])
    return result


def score_hint(terms: Format) -> Words:
    if terms.scale == "20-0":
        return t("Battle points, the player's own first: 85-60")
    return t("The player's own first: {score}", score=terms.scale or "20-15")


def _written(score: Score) -> str:
    return f"{score[0]}-{score[1]}"


def _on_the_scale(scale: Scale, outcome: Outcome, score: Score | None, answers: Answers) -> Score:
    allowed = {_written(each): each for each in flames_of_war_scores(scale, outcome)}
    if score and score in allowed.values():
        return score
    cause = t("This event counts the score. What was it?")
    if score:
        cause = t(
            "{score} is no score for that result on the {scale} scale.", score=_written(score), scale=scale
        )
    question = Choice(
        "score", t("Score"), {each: each for each in allowed}, t("The player's own comes first.")
    )
    return allowed[ask(answers, cause, question, [f"score:{each}" for each in allowed])]


def _out_of_twenty(match: Match, typed: Result, score: Score, answers: Answers) -> Result:
    result = converted(match, typed)
    if sum(score) == TWENTY and score[0] == score[1]:
        result = result.but(battle_points=None)
    elif sum(score) == TWENTY:
        kinds = {"battle": t("Battle points"), "converted": t("Already out of 20")}
        cause = t("{score} adds up to 20. Which is it?", score=_written(score))
        result = (
            typed if ask(answers, cause, Choice("scale", t("Which one?"), kinds)) == "converted" else result
        )
    if result.winner == "draw" and result.scores[0] != result.scores[1]:
        cause = t("On the 20-0 scale only 10-10 is a draw, and {score} is not that.", score=_written(score))
        raise Invalid(cause, ["result:won" if score[0] > score[1] else "result:lost"])
    return result


def result_of_game(terms: Format, match: Match, score: Score) -> Result | None:
    """From a game played with the bot, first player first. None if its score is not on the scale."""
    own, other = score
    outcome: Outcome = "drawn" if own == other else "won" if own > other else "lost"
    result = result_for(match, match.first, outcome, score)
    if terms.scale == "20-0":
        return converted(match, result)
    return result if terms.scale is None or score in flames_of_war_scores(terms.scale, outcome) else None
