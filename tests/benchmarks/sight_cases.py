"""Compares `asl.los` with all of VASL's answers: `python -m tests.benchmarks.sight_cases`."""

from collections import Counter, defaultdict

from tests.support.real_boards import ask, cases


def main():
    counts = defaultdict(Counter)
    for case in sorted(cases()):
        answer = ask(case.board, case.viewer, case.target)
        is_wrong, is_clear = answer["blocked"] != case.blocked, not (answer["blocked"] or case.blocked)
        differs = is_clear and answer["hindrance"] != case.hindrance
        facts = {
            "lines": True,
            "close": answer["close"],
            "wrong": is_wrong,
            "wrong and close": is_wrong and answer["close"],
            "clear": is_clear,
            "hindrance close": is_clear and answer["close_hindrance"],
            "hindrance wrong": differs,
            "hindrance wrong and close": differs and answer["close_hindrance"],
        }
        for board in (case.board, "all"):
            counts[board].update({name: int(fact) for name, fact in facts.items()})
    for board, count in counts.items():
        print(f"{board}: {dict(count)}")


if __name__ == "__main__":
    main()
