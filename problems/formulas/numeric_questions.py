"""An author's own question whose answer is a number: a quantity or a count."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from dashpot.documents.tree import Equations
from dashpot.errors import InputError
from dashpot.grader.key import Key
from dashpot.notation.tree import Product, Symbol, number
from dashpot.notation.values.placeholders import PLACEHOLDER, check_braces, names_in
from dashpot.problems.formulas.complex_answers import complex_latex, complex_quantity, typed_complex
from dashpot.problems.formulas.formula import Formula, UndefinedValueError, read_formula
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.formulas.own_questions import OwnQuestion, how_to_type, with_unit
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values, read_range
from dashpot.problems.tolerances import with_zero_tolerance
from dashpot.problems.variant import Blocks, Part


@dataclass(frozen=True, eq=False)
class NumericQuestion(OwnQuestion):
    @property
    def uses(self) -> tuple[str, ...]:
        return self._formulas[0].names

    @property
    def has_say_in_draws(self) -> bool:
        return True

    def check(self) -> None:
        super().check()
        for text, place in self._answers:
            check_braces(text, place)
            names_in(text, self.measures, place)
            self._refuse_free_letters(text, place)
        _ = self._formulas

    def _refuse_free_letters(self, text: str, place: str) -> None:
        """A current i would be taken for the imaginary unit, and a voltage e for Euler's number."""
        for letter in re.findall(r"(?<![\w.\\])[eij](?![\w^])", text):
            if letter in (*self.variables, *self.names.varying) and letter not in self.measures:
                cause = f"{letter} has no value, but the key is a number"
                cure = "Use only the given values. The imaginary unit may be i or j."
                raise InputError(place, cause, cure)

    def require_usable(self, values: Values) -> None:
        self._numbers(values)

    def unfair(self, values: Values) -> Iterator[str]:
        numbers = self._numbers(values)
        for index, wrong in enumerate(numbers[1:], start=1):
            if is_near(wrong, numbers[0]):
                yield f"mistake {index} of {self.name} lands within 2% of its key"

    def pose(self, values: Values, chance: Chance | None = None) -> Part:
        entry = how_to_type(self.kind, self._measure, self._details.form or "")
        return self._part(*self._numeric(values), entry)

    def _numbers(self, values: Values) -> list[float]:
        """The key and then each wrong answer, if they are real numbers."""
        if self._is_complex:
            return []
        numbers = [each.value(values) for each in self._formulas]
        if self.kind == "count" and abs(numbers[0] - round(numbers[0])) > 1e-9:
            raise UndefinedValueError(f"{self.place}.key", "the key is not a whole number")
        return numbers

    @property
    def _is_complex(self) -> bool:
        if self.kind != "quantity":
            return False
        return bool(self._details.form) or any(each.is_complex for each in self._formulas)

    @cached_property
    def _measure(self) -> Measure:
        unit = self.written.unit
        if self.kind == "quantity" and (
            phasor := complex_quantity(self.written.key, self.measures)
        ):
            unit = unit or phasor.unit.text
        if not unit and self.kind == "quantity":
            if found := with_unit(self.written.key):
                return found[1]
            with suppress(InputError):  # a key such as "2 m" brings its own unit
                return read_range(self.written.key, self.place).measure
        return read_measure(unit, f"{self.place}.unit")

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
        if found := with_unit(text):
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
            has_j = self._details.form or "i" in self.names.varying
            letter = "j" if has_j and "j" in self.written.key and "j" not in self.measures else ""
            shown = Equations((complex_latex(self._formulas[0], values, measure, letter),), True)
            polar = self._details.form == "polar"
            texts = [typed_complex(each, values, measure, polar) for each in self._formulas]
            return self._key(texts), (shown,)
        self._numbers(values)
        sized = [each.sized(values) for each in self._formulas]
        numbers, right = [each.value for each in sized], self._formulas[0]
        if self._as_number(*self._answers[0]):  # it is shown as the author wrote it, not in SI
            text = (with_unit(self.written.key) or [self.written.key])[0]
            right = read_formula(text.lstrip().removeprefix("="), list(self.measures), self.place)
        sides = [right.latex(), right.with_numbers(values, self.measures, measure)]
        result = measure.result(numbers[0], 9 if self.kind == "count" else 4)
        line = " = ".join(dict.fromkeys([*(sides if right.names else ()), result]))
        key = self._key([measure.typed(each) for each in numbers])
        return with_zero_tolerance(key, sized[0], measure), (Equations((line,), True),)
