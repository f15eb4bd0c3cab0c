"""An author's own question: a prompt, a kind of answer, and a key."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydantic import Field

from dashpot.documents.tree import Equations, Paragraph, Plain
from dashpot.errors import InputError
from dashpot.grader.key import Key, Mistake, Names
from dashpot.grader.numbered import posed_in_numbers
from dashpot.notation.folding import folded
from dashpot.notation.latex import to_latex
from dashpot.notation.names import Vocabulary
from dashpot.notation.placeholders import PLACEHOLDER, check_braces, names_in, with_values
from dashpot.notation.printing import to_text
from dashpot.notation.reading import (
    authors_passage,
    parse_equations,
    parse_expression,
    parse_matrix,
)
from dashpot.notation.special.inequalities import is_inequality, region_of
from dashpot.notation.tree import Product, Symbol, number
from dashpot.problems.files import description
from dashpot.problems.files.part_settings import refuse_options
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.formulas.choices import Choices
from dashpot.problems.formulas.complex_answers import complex_latex, complex_quantity, typed_complex
from dashpot.problems.formulas.formula import Formula, UndefinedValueError, read_formula
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values, read_range
from dashpot.problems.tolerances import with_zero_tolerance
from dashpot.problems.variant import Blocks, Entry, Part

WORDED = ("choice", "manual")  # kinds whose key is prose, and no formula


class Details(Strict):
    """What else a question's key may carry."""

    in_terms_of: description.Words = ()
    relations: description.Words = ()
    ranges: dict[str, tuple[description.Value, description.Value]] = Field({})


def how_to_type(kind: str, measure: Measure | None = None) -> Entry:
    from dashpot.grader.kinds.table import kind_named  # late, since most problems never ask

    if kind == "quantity" and measure and measure.text:
        return Entry(("A number and its unit, such as ", Plain(f"1.234 {measure.text}", True)))
    return Entry(kind_named(kind).how_to_type, lines=kind_named(kind).answer_lines)


def _with_unit(text: str) -> tuple[str, Measure] | None:
    """The two parts of an answer such as `{{c/a}} rad/s`."""
    found = PLACEHOLDER.match(text.strip())
    rest = found.string[found.end() :] if found else ""
    if found and re.match(r" +[^\W\d]| *[%°]| +1/", rest):
        with suppress(InputError):
            return found[0], read_measure(rest, "")
    return None


@dataclass(frozen=True, eq=False)
class OwnQuestion:
    name: str
    written: description.Part
    names: Names
    measures: Mapping[str, Measure]  # of all that a numerical key may use
    place: str
    relations: tuple[str, ...] = ()  # those that hold throughout the problem

    @property
    def kind(self) -> str:
        written = self.written
        if written.kind or written.choices:
            return written.kind or "choice"
        if written.unit or self._brings_a_unit:
            return "quantity"
        is_equation = re.search("(?<=[^<>!])=(?!<)", written.key.lstrip())
        return "equation" if is_equation else "expression"

    @cached_property
    def _brings_a_unit(self) -> bool:
        """Whether the key is like `{{c/a}} rad/s` or `5 N`. In `2 m`, a mass m is no unit."""
        found = _with_unit(re.sub(r"^\s*(-?[0-9.]+)(?= )", r"{{\1}}", self.written.key))
        words = Vocabulary.found_in(found[1].text).names if found else ()
        return bool(set(words) - {"t", *self.names.vocabulary.names})

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("quantity", "count")

    @property
    def uses(self) -> tuple[str, ...]:
        """The values that its answer depends on."""
        return self._formulas[0].names if self.is_numeric else self._put_in(self._answers[:1])

    def _put_in(self, answers: Iterable[tuple[str, str]]) -> tuple[str, ...]:
        """The values that these answers' placeholders use."""
        if self.kind in WORDED:
            return ()
        return tuple(name for text, at in answers for name in names_in(text, self.measures, at))

    @cached_property
    def _has_placeholders(self) -> bool:
        return self.kind not in WORDED and any(PLACEHOLDER.search(x) for x, _ in self._answers)

    def check(self) -> None:
        refuse_options(self.written, self.place, Details.model_fields)
        if not self.written.prompt:
            raise InputError(self.place, "the question has no wording", "Add prompt = '...'.")
        if not self.written.key and self.kind != "manual":
            raise InputError(self.place, "the question has no right answer", 'Add key = "...".')
        for text, place in self._answers if self.kind not in WORDED else ():
            check_braces(text, place)
        self._put_in(self._answers)
        if self.is_numeric or not self._has_placeholders:
            _ = self._formulas if self.is_numeric else self._fixed

    def numbers(self, values: Values) -> list[float]:
        """The key and then each wrong answer, if they are real numbers."""
        if self._is_complex:
            return []
        numbers = [each.value(values) for each in self._formulas] if self.is_numeric else []
        if self.kind == "count" and abs(numbers[0] - round(numbers[0])) > 1e-9:
            raise UndefinedValueError(f"{self.place}.key", "the key is not a whole number")
        return numbers

    def unfair(self, values: Values) -> Iterator[str]:
        numbers = self.numbers(values)
        for index, wrong in enumerate(numbers[1:], start=1):
            if is_near(wrong, numbers[0]):
                yield f"mistake {index} of {self.name} lands within 2% of its key"

    def pose(self, values: Values) -> Part:
        if self.is_numeric:
            key, answer = self._numeric(values)
        else:
            key, answer = self._symbolic(values) if self._has_placeholders else self._fixed
        entry = replace(how_to_type(self.kind, self._measure), choices=self._choices.typed)
        if self.kind == "expression" and is_inequality(authors_passage(key.text)):
            entry = replace(entry, how="An inequality, such as 0 < x < 2, or an interval.")
        prompt = tuple(map(Paragraph, (self.written.prompt, *self._choices.listed)))
        return Part(self.name, prompt, key, answer, lambda: answer, entry=entry, room=1.5)

    @property
    def _is_complex(self) -> bool:
        return self.kind == "quantity" and any(each.is_complex for each in self._formulas)

    @property
    def _choices(self) -> Choices:
        return Choices(tuple(self.written.choices))

    @cached_property
    def _measure(self) -> Measure:
        unit = self.written.unit
        if self.kind == "quantity" and (
            phasor := complex_quantity(self.written.key, self.measures)
        ):
            unit = unit or phasor.unit.text
        if not unit and self.kind == "quantity":
            if found := _with_unit(self.written.key):
                return found[1]
            with suppress(InputError):  # a key such as "2 m" brings its own unit
                return read_range(self.written.key, self.place).measure
        return read_measure(unit, f"{self.place}.unit")

    @cached_property
    def _answers(self) -> list[tuple[str, str]]:
        """The key and then each wrong answer, with its place."""
        wrong = enumerate(self.written.mistakes, start=1)
        return [(self.written.key, f"{self.place}.key")] + [
            (mistake.answer, f"{self.place}.mistakes[{index}].answer") for index, mistake in wrong
        ]

    @cached_property
    def _formulas(self) -> list[Formula]:
        formulas = [self._formula(text, place) for text, place in self._answers]
        if formulas[0].names and not self._as_number(*self._answers[0]):
            formulas[0].must_give(self._measure, self.measures, self.place)
        return formulas

    def _formula(self, text: str, place: str) -> Formula:
        """In SI. A number with no unit is in the question's own."""
        if in_its_unit := self._as_number(text, place):
            return in_its_unit
        if phasor := complex_quantity(text, self.measures):
            measure = read_measure(phasor.unit.text, place) if phasor.unit.powers else self._measure
            measure.must_match(self._measure, "the answer", place)
            return Formula(Product((phasor.number, number(measure.factor))), place)
        with suppress(InputError):
            amount = read_range(text, place)
            measure = amount.measure if amount.measure.text else self._measure
            if amount.count == 1 and measure.dimension == self._measure.dimension:
                return Formula(
                    number(measure.to_si(amount.low) * measure.per(self._measure)), place
                )
        formula = read_formula(text.lstrip().removeprefix("="), list(self.measures), place)
        if formula.names:
            return formula
        return Formula(number(self._measure.scale.to_si(formula.value({}))), place)

    def _as_number(self, text: str, place: str) -> Formula | None:
        """An answer whose placeholders give a bare number, in the unit after it or in `unit`."""
        if found := _with_unit(text):
            text, measure = found
            measure.must_match(self._measure, "the answer", place)
        elif PLACEHOLDER.search(text) and any(self._measure.dimension):
            measure = self._measure
        else:
            return None
        formula = read_formula(text.lstrip().removeprefix("="), list(self.measures), place)
        if not found and any(formula.dimension(self.measures, place)):
            return None
        factor = measure.factor * measure.per(self._measure)
        if factor == 1:
            return formula
        if isinstance(formula.tree, Symbol) and self.measures[formula.tree.name].text:
            cause = f"{text.strip()} is worked out in SI units, and not in {measure.text}"
            raise InputError(place, cause, f'Write "{formula.text}", with unit = "{measure.text}".')
        return Formula(Product((formula.tree, number(factor))), place)

    def _numeric(self, values: Values) -> tuple[Key, Blocks]:
        measure = self._measure
        if self._is_complex:
            shown = Equations((complex_latex(self._formulas[0], values, measure),), True)
            texts = [typed_complex(each, values, measure) for each in self._formulas]
            return self._key(texts), (shown,)
        self.numbers(values)
        sized = [each.sized(values) for each in self._formulas]
        numbers, right = [each.value for each in sized], self._formulas[0]
        sides = [right.latex(), right.with_numbers(values, self.measures, measure)]
        result = measure.result(numbers[0], 9 if self.kind == "count" else 4)
        line = " = ".join(dict.fromkeys([*(sides if right.names else ()), result]))
        key = self._key([measure.typed(each) for each in numbers])
        return with_zero_tolerance(key, sized[0], measure), (Equations((line,), True),)

    @cached_property
    def _fixed(self) -> tuple[Key, Blocks]:
        return self._symbolic({})

    def _symbolic(self, values: Values) -> tuple[Key, Blocks]:
        from dashpot.grader.judge import judge

        spelt = [self._spell(text, place, values) for text, place in self._answers]
        key = self._key([text for text, _ in spelt])
        if self.kind not in WORDED:
            key = posed_in_numbers(key, self.written.key, values)
        if self.kind != "manual":
            cure = str(how_to_type(self.kind).how)
            try:
                verdict = judge(key.text, key)
            except ValueError as error:
                cause = getattr(error, "cause", str(error))
                raise InputError(f"{self.place}.key", cause, cure) from None
            if verdict.status != "correct":
                cause = f"the key does not earn full marks: {verdict.message}"
                raise InputError(f"{self.place}.key", cause, cure)
        return key, spelt[0][1]

    def _spell(self, text: str, place: str, values: Values) -> tuple[str, Blocks]:
        """An answer in the plain spelling of keys, and typeset."""
        if self.kind == "manual":
            return text, (Paragraph(text or "This part is marked by hand."),)
        if self.kind == "choice":
            picked = self._choices.picked(text, place)
            typed = "; ".join(self._choices.typed[index] for index in picked)
            return typed, tuple(Paragraph(self._choices.listed[index]) for index in picked)
        try:
            filled = with_values(text, values, place)
            if self.kind == "expression" and is_inequality(passage := authors_passage(filled)):
                region = region_of(passage, self.names.vocabulary)
                return region.text, (Equations((region.latex,), True),)
            rows = self._rows(filled.strip().removeprefix("="))
        except InputError as error:
            raise InputError(place, error.cause, error.cure) from None
        if PLACEHOLDER.search(text):
            rows = [tuple(map(folded, row)) for row in rows]
        typed = "; ".join(" = ".join(map(to_text, row)) for row in rows)
        return typed, (Equations(tuple(" &= ".join(map(to_latex, row)) for row in rows), True),)

    def _rows(self, text: str) -> list[tuple[Any, ...]]:
        symbols = self.names.symbols
        if self.kind == "values":
            labels = (line.partition("=")[0].strip() for line in re.split("[;\n]", text))
            symbols += tuple(label for label in labels if label.isidentifier())
        vocabulary = Vocabulary(symbols=symbols, varying=self.names.varying)
        if self.kind in ("equation", "system", "values"):
            return list(parse_equations(text, vocabulary))
        if self.kind in ("matrix", "vector"):
            return [(parse_matrix(text, vocabulary),)]
        return [(parse_expression(piece, vocabulary),) for piece in text.split(";")]

    def _key(self, texts: list[str]) -> Key:
        options = check_model(self.written.model_extra or {}, Details, self.place)
        details = options.model_dump(mode="json", exclude_defaults=True)
        if self.relations and self.kind in ("expression", "energy"):
            details["relations"] = [*self.relations, *options.relations]
        if self.kind == "choice":
            details["choices"] = list(self._choices.typed)
        wrong = enumerate(zip(texts[1:], self.written.mistakes, strict=True), start=1)
        mistakes = tuple(
            Mistake(mistake.id or f"{self.name}-{index}", text, mistake.say, mistake.hint)
            for index, (text, mistake) in wrong
        )
        return replace(self.names.key(self.kind, texts[0], details), mistakes=mistakes)
