"""What a worked key says around the steps, written from the model and from what is asked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from dashpot.documents.tree import Paragraph
from dashpot.problems.asks.framework.ask import Ask, as_blocks
from dashpot.problems.asks.framework.situation import Situation
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Commentary
from dashpot.problems.writing.words import listed, sentence, serial

MOST_CHECKS = 2
MOST_LESSONS = 3  # in a list of topics or of relations


def commentary(asks: Sequence[Ask], numbers: Mapping[Situation, Values]) -> Commentary:
    sought = list(dict.fromkeys(ask.find for ask in asks))
    join = serial if any(" and " in each for each in sought) else listed
    find = sentence(join(sought)) if asks else ""
    changes = ((ask.lesson, ask.words.lessons) for ask in asks if ask.lesson)
    taught = (replace(lesson, **by_topic.get(lesson.topic, {})) for lesson, by_topic in changes)
    if not (lessons := list(dict.fromkeys(taught))):
        return Commentary(find)
    outline = (each.approach for each in dict.fromkeys([*lessons[:MOST_LESSONS], lessons[-1]]))
    model = asks[-1].situation.subject.approach(numbers[asks[-1].situation])
    # Later parts build on the earlier ones, so they have the most to teach and check the most.
    checks = list(islice(_checks(asks[::-1], numbers), MOST_CHECKS))
    pitfall = next(filter(None, (ask.pitfall() for ask in asks[::-1])), lessons[-1].pitfall)
    return Commentary(
        find=find,
        approach=(Paragraph(" ".join([model, *outline]).strip()),),
        check=tuple(block for blocks in reversed(checks) for block in blocks),
        topic=sentence("; ".join(lesson.topic for lesson in lessons[-MOST_LESSONS:])),
        relations=tuple(dict.fromkeys(lesson.relation for lesson in lessons[-MOST_LESSONS:])),
        why=lessons[-1].why,
        pitfall=(Paragraph(pitfall),),
    )


def _checks(asks: Sequence[Ask], numbers: Mapping[Situation, Values]) -> Iterator[Blocks]:
    """The asks' cross-checks, at most one for each kind of ask, and none twice."""
    checked, said = set(), []
    for ask in asks:
        if ask.kind not in checked and (check := ask.check(numbers[ask.situation])):
            checked.add(ask.kind)
            if check not in said:
                said.append(check)
                yield as_blocks(check)
