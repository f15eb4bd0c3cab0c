"""The typical mistakes in a free-body diagram: each arrow left out, and each reversed."""

from collections.abc import Callable, Iterator, Sequence

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.key import Key, Mistake
from dashpot.grader.kinds.forces.bodies import key_arrows, reversed_arrow
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading
from dashpot.notation.engineering.forces import TypedArrow


def wrong_arrows(compare: Callable[[Reading, Key, Budget], Verdict], key: Key) -> Iterator[Mistake]:
    yield from key.mistakes
    arrows = key_arrows(key)
    for place, arrow in enumerate(arrows):
        for instead in ([], [reversed_arrow(arrow)]):
            drawn = [*arrows[:place], *instead, *arrows[place + 1 :]]
            verdict = compare(Reading(drawn, ""), key, Budget())
            if verdict.status == "incorrect":
                id = verdict.mistake or f"arrow:{place}:{len(instead)}"
                yield Mistake(id, _text(drawn, arrows), verdict.message, verdict.hint)


def _text(drawn: Sequence[TypedArrow], true: Sequence[TypedArrow]) -> str:
    on = {body: [x.text for x in drawn if x.body == body] for body in (each.body for each in true)}
    return "; ".join(f"{body}: {', '.join(texts) or 'none'}" for body, texts in on.items())
