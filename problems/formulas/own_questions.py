"""What every question of an author's own has: a prompt, a kind of answer, and a key."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from pydantic import Field

from dashpot.documents.tree import Paragraph, Plain
from dashpot.errors import InputError
from dashpot.grader.key import Key, Mistake, Names
from dashpot.notation.names import Vocabulary
from dashpot.notation.values.placeholders import PLACEHOLDER
from dashpot.problems.files import description
from dashpot.problems.files.part_settings import refuse_options
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.formulas.choices import Choices
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.formulas.numbers_in import IN_NUMBERS
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.words import listed

COMPLEX_FORMS = ("polar", "cartesian")
HOW_TO_WRITE = {
    "partial_fractions": "A sum of partial fractions.",
    "factored": "An expression, written as a product of factors.",
    "polar": "A size and an angle in degrees, such as 1.2 angle 34.",
    "cartesian": "A real and an imaginary part, such as 1.2 + 3.4j.",
}


class Details(Strict):
    """What else a question's key may carry."""

    in_terms_of: description.Words = ()
    relations: description.Words = ()
    ranges: dict[str, tuple[description.Value, description.Value]] = Field({})
    form: Literal["partial_fractions", "factored", "polar", "cartesian"] | None = Field(
        None, description="The form in which the answer must be written."
    )
    several: bool = Field(False, description="The conditions of several choices may hold.")


def how_to_type(
    kind: str,
    measure: Measure | None = None,
    form: str = "",
    in_numbers: bool = False,
    variables: Sequence[str] = (),
) -> Entry:
    from dashpot.grader.kinds.table import kind_named  # late, since most problems never ask

    if form or in_numbers or (variables and kind == "expression"):
        of = f" in {listed(variables)}" if variables else ""
        how = f"An expression{of}." if kind == "expression" else kind_named(kind).how_to_type
        how = HOW_TO_WRITE.get(form, how) + " Give its unit." * bool(measure and measure.text)
        return Entry(how + IN_NUMBERS * in_numbers, lines=kind_named(kind).answer_lines)
    if kind == "quantity" and measure and measure.text:
        return Entry(("A number and its unit, such as ", Plain(f"1.234 {measure.text}", True)))
    return Entry(kind_named(kind).how_to_type, lines=kind_named(kind).answer_lines)


def with_unit(text: str) -> tuple[str, Measure] | None:
    """The two parts of an answer such as `{{c/a}} rad/s`."""
    found = PLACEHOLDER.match(text.strip())
    rest = found.string[found.end() :] if found else ""
    if found and re.match(r" +[^\W\d]| *[%°]| +1/", rest):
        with suppress(InputError):
            return found[0], read_measure(rest, "")
    return None


@dataclass(frozen=True, eq=False)
class OwnQuestion:
    """A subclass for each family of kinds reads the key, and poses the part."""

    name: str
    written: description.Part
    names: Names
    measures: Mapping[str, Measure]  # of all that a numerical key may use
    place: str
    variables: tuple[str, ...] = ()  # the problem's free symbols
    relations: tuple[str, ...] = ()  # those that hold throughout the problem

    @property
    def kind(self) -> str:
        written = self.written
        if written.kind or written.choices:
            return written.kind or "choice"
        if written.unit or self._brings_a_unit:
            return "quantity"
        if self._details.form in COMPLEX_FORMS and not self._free_in(written.key):
            return "quantity"
        is_equation = re.search("(?<=[^<>!])=(?!<)", written.key.lstrip())
        return "equation" if is_equation else "expression"

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("quantity", "count")

    @property
    def uses(self) -> tuple[str, ...]:
        """The values that its answer depends on."""
        return ()

    @property
    def has_say_in_draws(self) -> bool:
        """Whether `require_usable` and `unfair` may reject a draw. Released draws must stay."""
        return False

    def require_usable(self, values: Values) -> None:
        """Raises UndefinedValueError if the question has no answer in these numbers."""

    def unfair(self, values: Values) -> Iterator[str]:
        yield from ()

    def pose(self, values: Values, chance: Chance | None = None) -> Part:
        """The part in one paper's values. `chance` is the paper's stream, for what is shuffled."""
        raise NotImplementedError

    def check(self) -> None:
        refuse_options(self.written, self.place, Details.model_fields)
        if not self.written.prompt:
            raise InputError(self.place, "the question has no wording", "Add prompt = '...'.")
        form = self._details.form
        if form and self.kind not in ("expression", "quantity" * (form in COMPLEX_FORMS)):
            cause = f"an answer of the kind {self.kind} cannot be in the form {form}"
            cure = "Remove the form, or write the key as one formula, with no = and no unit."
            raise InputError(f"{self.place}.form", cause, cure)
        if not (self.written.key or self.kind in ("choice", "manual")):
            raise InputError(self.place, "the question has no right answer", 'Add key = "...".')

    def _part(self, key: Key, answer: Blocks, entry: Entry, options: Sequence[str] = ()) -> Part:
        lettered = Choices(tuple(options or self.written.choices)).listed
        prompt = tuple(map(Paragraph, (self.written.prompt, *lettered)))
        return Part(self.name, prompt, key, answer, lambda: answer, entry=entry, room=1.5)

    @cached_property
    def _brings_a_unit(self) -> bool:
        """Whether the key is like `{{c/a}} rad/s` or `5 N`. In `2 m`, a mass m is no unit."""
        found = with_unit(re.sub(r"^\s*(-?[0-9.]+)(?= )", r"{{\1}}", self.written.key))
        words = set(Vocabulary.found_in(found[1].text).names if found else ())
        is_unit = bool(words - {"t", *self.names.vocabulary.names})
        free = {*self.variables, *({"s"} - self.measures.keys())}  # an ask may bring s
        if not is_unit and (doubtful := sorted(words & free)):
            cause = f"{doubtful[0]} is a variable of this problem, but here it may be a unit"
            cure = 'Write * for a product. For a quantity, give its unit under unit = "...".'
            raise InputError(f"{self.place}.key", cause, cure)
        return is_unit

    @cached_property
    def _details(self) -> Details:
        return check_model(self.written.model_extra or {}, Details, self.place)

    def _free_in(self, text: str) -> list[str]:
        """The variables that a text names, with s first."""
        named = Vocabulary.found_in(text).names
        return sorted((x for x in self.variables if x in named), key=lambda name: name != "s")

    @cached_property
    def _answers(self) -> list[tuple[str, str]]:
        """The key and then each wrong answer, with its place."""
        wrong = enumerate(self.written.mistakes, start=1)
        return [(self.written.key, f"{self.place}.key")] + [
            (mistake.answer, f"{self.place}.mistakes[{index}].answer") for index, mistake in wrong
        ]

    def _key(self, texts: list[str]) -> Key:
        options = self._details
        details = options.model_dump(
            mode="json", exclude_defaults=True, exclude={"form", "several"}
        )
        details |= {"written_form": options.form} if options.form else {}
        if options.form and options.form not in COMPLEX_FORMS:
            details["variable"] = self._variable_of(texts[0])
        if self.relations and self.kind in ("expression", "energy"):
            details["relations"] = [*self.relations, *options.relations]
        wrong = enumerate(zip(texts[1:], self.written.mistakes, strict=True), start=1)
        mistakes = tuple(
            Mistake(mistake.id or f"{self.name}-{index}", text, mistake.say, mistake.hint)
            for index, (text, mistake) in wrong
        )
        return replace(self.names.key(self.kind, texts[0], details), mistakes=mistakes)

    def _variable_of(self, text: str) -> str:
        """The variable of a key's partial fractions or factors. A system may bring its own s."""
        if found := self._free_in(text) or {"s"} & set(Vocabulary.found_in(text).names):
            return next(iter(found))
        cause = f"the form {self._details.form} needs a variable, and the key has none"
        raise InputError(f"{self.place}.form", cause, 'Name it at the top: variables = ["s"].')

    def _checked(self, key: Key) -> Key:
        from dashpot.grader.judge import judge

        cure = str(how_to_type(self.kind).how)
        if self._details.form:
            cure = "Write the key in its form. If only some values allow that, use require."
        try:
            verdict = judge(key.text, key)
        except ValueError as error:
            cause = getattr(error, "cause", str(error))
            raise InputError(f"{self.place}.key", cause, cure) from None
        if verdict.status != "correct":
            cause = f"the key does not earn full marks: {verdict.message}"
            raise InputError(f"{self.place}.key", cause, cure)
        return key
