"""The matrices that each wrong model gives, in the key's own states."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from dashpot.grader.algebra.differential import UNSOLVABLE
from dashpot.grader.algebra.linear import Span, sum_of
from dashpot.grader.details import ModelDetails, with_equations
from dashpot.grader.key import Key, Mistake, named_text, row_text
from dashpot.grader.kinds.state_space.true_rows import key_model, true_rows
from dashpot.notation.printers.printing import to_text
from dashpot.notation.source import UnreadableError
from dashpot.notation.tree import ZERO, Tree


def mistakes_as_matrices(key: Key) -> Iterator[Mistake]:
    """A wrong model that the key's states cannot hold is left as its equations."""
    for mistake in key.mistakes:
        is_equations = ModelDetails.of(key).model and "A =" not in mistake.answer
        try:
            text = is_equations and _matrices(with_equations(key, mistake.answer))
        except (*UNSOLVABLE, UnreadableError):
            text = ""
        yield replace(mistake, answer=text) if text else mistake


def _matrices(key: Key) -> str:
    reference = key_model(key)
    truth = true_rows(key, tuple(reference.states))
    tags = [Span.tag(place) for place in range(len(reference.states))]
    signals = {signal for row in (*truth.rates, *truth.outputs) for signal in row} - set(tags)
    if truth.faults or truth.repeated or not all(map(reference.is_given, signals)):
        return ""

    def matrix(rows: Sequence[Mapping[Any, Tree]], columns: Sequence[Tree]) -> str:
        entries = ([to_text(row.get(each, ZERO)) for each in columns] for row in rows)
        return row_text([row_text(row) for row in entries])

    lines = dict(line.split(" = ", 1) for line in key.exact_text.split("; "))
    made = {"A": matrix(truth.rates, tags)}
    if "b" in lines:
        forcing = ({at: row[at] for at in row if at in signals} for row in truth.rates)
        made["b"] = row_text([row_text([to_text(sum_of(each))]) for each in forcing])
    elif signals <= set(reference.inputs):
        made["B"] = matrix(truth.rates, reference.inputs)
    else:
        return ""
    made |= {"C": matrix(truth.outputs, tags), "D": matrix(truth.outputs, reference.inputs)}
    return named_text({name: made.get(name, text) for name, text in lines.items()})
