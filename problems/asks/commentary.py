"""What a worked key says around the steps, written from the model and from what is asked."""

from collections.abc import Sequence

from dashpot.documents.tree import Block, Paragraph
from dashpot.problems.asks.question import Question
from dashpot.problems.asks.situation import Values
from dashpot.problems.asks.writing import listed, listed_names, sentence
from dashpot.problems.variant import Blocks, Commentary

MOST_CHECKS, MOST_RELATIONS, MOST_TOPICS = 2, 3, 3


def commentary(questions: Sequence[Question], numbers: Sequence[Values]) -> Commentary:
    if not questions:
        return Commentary()
    lessons = list(dict.fromkeys(question.lesson for question in questions))
    # Later parts build on the earlier ones, so they have the most to teach and check the most.
    last_first = questions[::-1]
    specific = next(filter(None, (question.pitfall() for question in last_first)), ())
    approach = " ".join([_model(questions[-1]), *(lesson.approach for lesson in lessons)])
    return Commentary(
        find=sentence(listed(dict.fromkeys(question.find for question in questions))),
        approach=(Paragraph(approach),),
        check=_checks(last_first, numbers),
        topic=sentence("; ".join(lesson.topic for lesson in lessons[-MOST_TOPICS:])),
        relations=tuple(lesson.relation for lesson in lessons[:MOST_RELATIONS]),
        why=lessons[-1].why,
        pitfall=specific or (Paragraph(lessons[-1].pitfall),),
    )


def _model(question: Question) -> str:
    system, coordinates = question.system, question.setting.coordinates
    text = "The bodies are rigid and every element is linear, so the model is a set of linear "
    text += "equations with constant coefficients."
    losses = dict.fromkeys(str(span.symbol) for span in system.spans if span.order == 1)
    if not losses:
        return f"{text} Nothing dissipates energy."
    return f"{text} Energy is lost only in {listed_names(losses)}."


def _checks(questions: Sequence[Question], numbers: Sequence[Values]) -> Blocks:
    found: dict[str, Blocks] = {}
    for question in questions:
        if len(found) < MOST_CHECKS and question.kind not in found:
            if blocks := question.check(numbers[question.section]):
                found[question.kind] = blocks
    every: list[Block] = [block for blocks in reversed(found.values()) for block in blocks]
    return tuple(every)
