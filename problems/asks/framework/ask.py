"""The base classes of asks. An ask derives once in symbols, then gives each student a part."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar

from sympy import Expr

from dashpot.documents.tree import Block, Equations, Inline, Paragraph, Plain
from dashpot.errors import InputError
from dashpot.grader.key import Key, ModelText
from dashpot.grader.kinds.table import kind_named
from dashpot.problems.asks.framework import operating
from dashpot.problems.asks.framework.in_numbers import NEAR as NEAR
from dashpot.problems.asks.framework.in_numbers import KeyInNumbers, reworded, unboxed
from dashpot.problems.asks.framework.one_output import OneOutput, also_from
from dashpot.problems.asks.framework.situation import Request, Situation
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.view import ModelView
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed_names, plural

LONGEST_ANSWER = 2000  # characters of a solved formula


class NoOptions(Strict):
    pass


class Ask:
    """An ask that is posed in each student's numbers. It defines `pose` and `steps`."""

    Options: ClassVar[type[Strict]] = NoOptions
    lesson: Lesson | None = None
    symbols: ClassVar[tuple[str, ...]] = ()  # that its answer adds to the problem's own
    needs_linear = True  # a model that is not linear is linearised for it
    obeys_small = False  # it is linearised too, if the whole problem is of small motion
    says_small = False  # its own prompt says where the model is linearised
    numbers_by_default = False  # it is posed in numbers unless the author says `numbers = false`
    only_in_symbols = ""  # why it cannot be posed in numbers, if it cannot
    gives_model = False  # later parts follow through from the student's answer to it
    gives_equations = False  # later keys need not derive the equations again
    shows_equations = False  # its key derives them, if no earlier one has
    gives_point = False  # nor the operating point
    is_slow_to_draw = False  # it searches for its answer in each draw
    hides: tuple[str, ...] = ()  # the constants that it asks for, which the paper must not show
    hidden: frozenset[str] = frozenset()  # those of all the problem's asks, once it is derived
    one_output: OneOutput | None = None  # its answer, if later numbers may follow from that alone
    # Its section says what the inputs do if it runs them, or shows them as an example. Then the
    # section also says that they stay symbols in the answers that keep them.
    runs_inputs = shows_inputs = keeps_inputs = False
    find: str  # "the equations of motion"

    def __init__(
        self, request: Request, situation: Situation, exact: ModelView, earlier: Sequence["Ask"]
    ) -> None:
        self.kind, self.name, self.place = request.kind, request.name or request.kind, request.place
        self.situation, self.subject = situation, situation.subject
        self.words, self.write = self.subject.words, self.subject.write
        self.options: Any = check_model(self.written_options(request), self.Options, self.place)
        small = self.obeys_small and self.subject.small
        self.view = exact.linear if self.needs_linear or small else exact
        self.model, self.equations = self.view.model, self.view.equations
        self.asks_numbers = bool(request.numbers)
        wanted = self.numbers_by_default if request.numbers is None else request.numbers
        self.in_numbers = wanted or self.view.in_numbers
        if request.numbers and self.only_in_symbols:
            raise self.refuse(self.only_in_symbols, "Remove this setting.", "numbers")
        if request.numbers is False and self.view.in_numbers:
            cause = "this model can be asked for only in numbers"
            raise self.refuse(cause, "Remove this setting.", "numbers")
        self.coordinates = self.equations.coordinates
        self.earlier = tuple(each for each in earlier if each.subject is self.subject)
        self.derive()

    def written_options(self, request: Request) -> dict[str, Any]:
        return dict(request.options)

    def derive(self) -> None:
        """Works out all that is the same for every student, or refuses an ask that is senseless."""

    def pose(self, values: Values) -> Part:
        """The question and its key for one student's values. Build it with `new_part`."""
        raise NotImplementedError

    def steps(self, values: Values, answer: Blocks) -> Iterable[Step]:
        """The steps of the worked solution. One of them must display `answer`."""
        raise NotImplementedError

    def unfair(self, values: Values) -> Iterable[str]:
        """The reasons, if any, to draw other numbers."""
        return ()

    def check(self, values: Values) -> str | Blocks:
        """A cross-check of the answer in numbers."""
        return ""

    def pitfall(self) -> str:
        """A wrong move and its correction, in this system's own symbols."""
        return ""

    def comparison(self, numbers: Mapping[Situation, Values]) -> Iterable[Step]:
        """Steps of the key that compare its result with those of earlier sections."""
        return ()

    def relation(self, cause: str, effect: Expr) -> ModelText | None:
        """Its answer, if that is one equation between this input and this output."""
        return None

    def needed_values(self) -> Iterable[str]:
        """The names of the values that its options refer to."""
        return ()

    def completed(self, values: Values) -> Values:
        """The values, with any that its model adds. Raises InputError if they are senseless."""
        return self.view.completed(values)

    def posed(self, values: Values) -> Part:
        """The part as the student gets it."""
        return self.pose(values)

    def part(self, numbers: Mapping[Situation, Values]) -> Part:
        values = numbers[self.situation]
        part = self.posed(values)
        if self.view.is_linearized and not self.says_small:
            opening = Paragraph(operating.opening(self.view, values, self._is_linearized_before))
            on_paper = part.paper_prompt and (opening, *part.paper_prompt)
            part = replace(part, prompt=(opening, *part.prompt), paper_prompt=on_paper)
            part = replace(part, wording=1 if self.view.tangent else 0)
        part = replace(part, key=also_from(part.key, self.view, self._one_outputs))
        if self.view.tangent:
            part = replace(part, key=self._about_operating_point(part.key, values))

        def steps() -> Blocks:
            own = chain(self._linearising(values), self.steps(values, part.answer))
            return (*worked(own), *worked(self.comparison(numbers)))

        return replace(part, steps=steps)

    @cached_property
    def _one_outputs(self) -> list[OneOutput]:
        """The earlier transfer functions and input-output equations, nearest first."""
        same = (each for each in reversed(self.earlier) if each.view is self.view)
        valid = (each for each in same if each.situation is self.situation or not each.in_numbers)
        return [each.one_output for each in valid if each.one_output and not each.gives_model]

    def _about_operating_point(self, key: Key, values: Values) -> Key:
        if "deviations" not in key.details and kind_named(key.kind).has_symbols:
            key = operating.with_deviations(key, self.view)
        exact = (each for each in reversed(self.earlier) if each.view is self.view.exact)
        models = [each.name for each in exact if each.gives_model]
        here = (each for each in reversed(self.earlier) if each.situation is self.situation)
        points = [each.name for each in here if each.gives_point]
        key = operating.from_exact(key, self.view, models, points, values)
        return operating.without_slopes(key, self.view.slopes(values))

    @property
    def _is_linearized_before(self) -> bool:
        return any(e.view is self.view and e.situation is self.situation for e in self.earlier)

    def _linearising(self, values: Values) -> Iterator[Step]:
        """The steps that reach the slopes, unless an earlier part has in the same numbers."""
        before = [each for each in self.earlier if each.situation is self.situation]
        if not self.view.tangent or self._is_linearized_before:
            return
        if not any(each.gives_equations or each.gives_point for each in self.earlier):
            yield from self.subject.derivation(False, {each.kind for each in self.earlier})
        yield from operating.slope_steps(self.view, values, any(e.gives_point for e in before))

    def new_part(
        self,
        prompt: str | Blocks,
        key: Key,
        answer: Iterable[str | Block],
        entry: Entry,
        weight: float,
        room: float = 2.5,
    ) -> Part:
        """Builds this ask's part. `answer` is lines of maths, which are boxed, or else blocks."""
        lines: tuple[Any, ...] = tuple(answer)
        if isinstance(lines[0], str):
            lines = (Equations(lines, boxed=True),)
        return Part(self.name, as_blocks(prompt), key, lines, tuple, weight, entry=entry, room=room)

    def after(self, *kinds: str) -> list[str]:
        """The names of the earlier parts of these kinds, nearest first."""
        return [each.name for each in reversed(self.earlier) if each.kind in kinds]

    @cached_property
    def sources(self) -> list[str]:
        """The earlier parts in which the student gave this model, nearest first."""
        same = (each for each in reversed(self.earlier) if each.view is self.view)
        return [each.name for each in same if each.gives_model]

    @property
    def pole_sources(self) -> list[str]:
        """The earlier parts in which the student found its poles or damping, nearest first."""
        here = (e for e in self.earlier if e.situation is self.situation and e.view is self.view)
        return [each.name for each in here if each.kind in ("damping", "poles")][::-1]

    @property
    def has_equations(self) -> bool:
        return any(each.gives_equations and each.view is self.view for each in self.earlier)

    @property
    def _is_recalled_before(self) -> bool:
        same = (each for each in self.earlier if each.view is self.view)
        return not self.subject.has_fixed_scale and any(each.shows_equations for each in same)

    @cached_property
    def recalled(self) -> list[Step]:
        """The steps that reach the equations, unless an earlier part has."""
        if self.has_equations or self._is_recalled_before:
            return []
        if not self.view.is_linearized:
            return list(self.subject.derivation(False, {each.kind for each in self.earlier}))
        lines = Equations(self.write.equation_lines(self.equations.balances))
        return [("Linearise", f"To first order, the {self.words.equations} are", [lines])]

    def typable(self, answer: str) -> str:
        """Returns the answer unchanged, or refuses the ask if that is too long to type."""
        if len(answer) > LONGEST_ANSWER:
            cure = "Ask for it in a smaller system, or let more elements share a symbol."
            raise self.refuse(f"the answer would be {len(answer)} characters long", cure)
        return answer

    def refuse(self, cause: str, cure: str, option: str = "") -> InputError:
        if option:
            return InputError(f"{self.place}.{option}", cause, cure)
        return InputError("ask", f"{self.kind} cannot be asked: {cause}", cure)


class SymbolicAsk(Ask):
    """An ask that is derived once, in symbols. It defines `pose_once` and `steps_once`.

    Where it is `in_numbers`, each student's values are put into that part, and the words "in
    symbols" of its prompt become "in numbers".
    """

    puts_in_numbers = True  # false for an ask that poses itself in numbers
    unit: str | None = None  # of an answer that is one constant: in numbers it is then a quantity

    def pose_once(self) -> Part:
        raise NotImplementedError

    def steps_once(self, answer: Blocks) -> Iterable[Step]:
        raise NotImplementedError

    def steps_in_numbers(self, values: Values) -> Iterable[Step]:
        """Further steps of the key, in one student's numbers."""
        return ()

    def pose(self, values: Values) -> Part:
        return self._part

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        if self._is_rewritten:
            yield from ((title, prose, unboxed(shows)) for title, prose, shows in self._steps)
            yield "In numbers", "With the values in SI units, this is", answer
        else:
            yield from self._steps
        yield from self.steps_in_numbers(values)

    def posed(self, values: Values) -> Part:
        part = self.pose(values)
        if not (numbered := self._numbered):
            return part
        constants, entry = self.view.constants(values), part.entry
        if self.unit is not None:
            key, value = numbered.quantity(constants, self.unit)
            part = replace(part, answer=self._boxed([self._label + shown(value, self.unit)]))
            entry = Entry("A number with its unit." if self.unit else "A number.")
        else:
            key = numbered.key(constants)
            if self._is_rewritten:
                part = replace(part, answer=self.answer_in_numbers(key, constants))
        prompts = (each and reworded(each, self._note) for each in (part.prompt, part.paper_prompt))
        return replace(part, key=key, entry=entry, prompt=next(prompts), paper_prompt=next(prompts))

    def answer_in_numbers(self, key: Key, constants: Values) -> Blocks:
        """The boxed result, for a key in one student's numbers."""
        assert self._numbered
        lines = self._numbered.lines(constants)
        label = self._label * (key.kind == "expression")
        return self._boxed(label + line.latex for line in lines)

    def _boxed(self, lines: Iterable[str]) -> Blocks:
        return (Equations(tuple(lines), boxed=True),)

    @cached_property
    def _label(self) -> str:
        """What stands before the formula in the boxed result: "G(s) = "."""
        first = self._part.answer[0]
        name, equals, _ = (first.lines[0] if isinstance(first, Equations) else "").partition("=")
        return f"{name.replace('&', '').strip()} = " * bool(equals)

    @cached_property
    def _note(self) -> str:
        if self.subject.in_numbers or self.unit is not None or not self._is_rewritten:
            return ""
        note = "Put in your values in SI units, to three figures or more, and write no units."
        used = set(re.findall(r"\w+", self._part.key.text))
        inputs = [name for name in self.model.inputs if name in used]
        kept = f" Keep {listed_names(inputs)} as {plural(inputs, 'a symbol', 'symbols')}."
        return note + kept * bool(inputs)

    @cached_property
    def _numbered(self) -> KeyInNumbers | None:
        if not (self.in_numbers and self.puts_in_numbers) or self.only_in_symbols:
            return None
        key = self._part.key
        if not kind_named(key.kind).has_symbols:
            return None
        return KeyInNumbers(key, self.model.constants, self.model.inputs)

    @cached_property
    def _is_rewritten(self) -> bool:
        """Whether the answer in numbers differs from that in symbols."""
        numbered = self._numbered
        return bool(numbered and numbered.has_constants(numbered.symbolic.text))

    @cached_property
    def _part(self) -> Part:
        return self.pose_once()

    @cached_property
    def _steps(self) -> list[Step]:
        return list(self.steps_once(self._part.answer))


def as_blocks(content: str | Blocks) -> Blocks:
    return (Paragraph(content),) if isinstance(content, str) else content


def worked(steps: Iterable[Step]) -> Blocks:
    """The steps as blocks, numbered if there are several."""
    steps = list(steps)
    blocks: list[Block] = []
    for number, (title, prose, displays) in enumerate(steps, 1):
        lead = f"Step {number}. {title}." if len(steps) > 1 else f"{title}."
        blocks += [Paragraph(prose, lead), *displays]
    return tuple(blocks)


def typing_guide(words: str, example: str) -> Inline:
    """The instruction above an answer box. Its example must give nothing of the key away."""
    return (f"{words} ", Plain(example, code=True))
