"""What a worked key says around the steps, written from the model and from what is asked."""

from collections.abc import Iterator, Sequence
from itertools import islice

from dashpot.documents.tree import Paragraph
from dashpot.dynamics.vibration import poles
from dashpot.problems.asks.framework.ask import Question
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.variant import Blocks, Commentary
from dashpot.problems.writing.equations import listed, listed_names, sentence, shown

MOST_CHECKS = 2
MOST_LESSONS = 3  # in a list of topics or of relations


def commentary(questions: Sequence[Question], numbers: Sequence[Values]) -> Commentary:
    if not questions:
        return Commentary()
    lessons = list(dict.fromkeys(question.lesson for question in questions))
    outline = dict.fromkeys([*lessons[:MOST_LESSONS], lessons[-1]])
    # Later parts build on the earlier ones, so they have the most to teach and check the most.
    last_first = questions[::-1]
    checks = list(islice(_checks(last_first, numbers), MOST_CHECKS))
    pitfall = next(filter(None, (question.pitfall() for question in last_first)), ())
    model = _model(questions[-1], numbers[questions[-1].section])
    return Commentary(
        find=sentence(listed(dict.fromkeys(question.find for question in questions))),
        approach=(Paragraph(" ".join([model, *(lesson.approach for lesson in outline)])),),
        check=tuple(block for blocks in reversed(checks) for block in blocks),
        topic=sentence("; ".join(lesson.topic for lesson in lessons[-MOST_LESSONS:])),
        relations=tuple(lesson.relation for lesson in lessons[-MOST_LESSONS:]),
        why=lessons[-1].why,
        pitfall=pitfall or (Paragraph(lessons[-1].pitfall),),
    )


def _model(question: Question, values: Values) -> str:
    system = question.system
    text = "The bodies are rigid and every element is linear, so the model is a set of linear "
    text += "equations with constant coefficients."
    losses = dict.fromkeys(str(span.symbol) for span in system.spans if span.order == 1)
    if not losses:
        return f"{text} Nothing dissipates energy."
    text += f" Energy is lost only in {listed_names(losses)}"
    slowest = max((root.real for root in poles(system, values)), default=0.0)
    if slowest < 0:
        lasting = shown(float(f"{-1 / slowest:.2g}"), "s")
        text += f"; the slowest free motion decays with a time constant of ${lasting}$"
    return text + "."


def _checks(questions: Sequence[Question], numbers: Sequence[Values]) -> Iterator[Blocks]:
    """At most one for each kind of ask."""
    checked = set()
    for question in questions:
        if question.kind not in checked and (blocks := question.check(numbers[question.section])):
            checked.add(question.kind)
            yield blocks
