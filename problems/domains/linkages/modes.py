"""`modes` and `frequencies`: the normal modes of small motion, in numbers and in symbols."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, pairwise, starmap
from math import isclose

from dashpot.documents.tree import Equations, Figure
from dashpot.drawing.mechanics.linkages.mode_shapes import metre_in, mode_shape
from dashpot.dynamics.analysis import modes
from dashpot.dynamics.exact_modes import ExactMode, exact_modes
from dashpot.dynamics.mistakes import WrongModel
from dashpot.dynamics.numeric.modes import Mode
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import Follows, by_formula, either, natural_frequencies
from dashpot.grader.key import Mistake
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.mistakes import solved
from dashpot.problems.asks.framework.readings import Number, Reading, WrongNumbers
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.modes import Modes
from dashpot.problems.domains.linkages.subject import OfLinkage
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.equations import named_lines, named_text
from dashpot.problems.writing.numbers import shown, typed
from dashpot.problems.writing.words import name_latex, plural

LEAST_APART = 0.03  # of a frequency


class Oscillating(OfLinkage, Modes):
    """The base of the asks about a linkage's undamped modes."""

    def derive(self) -> None:
        super().derive()
        modes(self.model, self.subject.typical)
        self._solved = per_draw(self._solve)

    def unfair(self, values: Values) -> Iterator[str]:
        try:
            found = modes(self.model, values)
        except InputError:
            yield "the position of rest is unstable"
            return
        pairs = pairwise(mode.frequency for mode in found)
        if any(high - low < LEAST_APART * high for low, high in pairs):
            yield "two natural frequencies nearly coincide"
        else:
            yield from (f"the mistake {each}" for each in self.passing(found, values))

    def passing(self, right: Sequence[Mode], values: Values) -> list[str]:
        """The mistakes whose answers would pass for the key in these numbers."""
        return []

    def wrong_modes(self, values: Values) -> list[tuple[WrongModel, tuple[Mode, ...]]]:
        return self._solved(self.view.constants(values))

    def _solve(self, constants: Values) -> list[tuple[WrongModel, tuple[Mode, ...]]]:
        found = solved(self.view.mistakes, lambda model: modes(model, constants))
        return [each for each in found if len(each[1]) == len(self.coordinates)]

    def from_frequencies(
        self,
        kind: str,
        members: Mapping[str, tuple[str, str]],
        formulas: Mapping[str, str],
        values: Values,
    ) -> Follows:
        """The rule for numbers that follow from the frequencies in an earlier part of this kind."""
        if not self.after(kind):
            return {}
        found = enumerate(modes(self.model, values), 1)
        steps = {f"omega_{n}": typed(mode.frequency) for n, mode in found}
        asked = {name: (self.after(kind)[0], name) for name in steps}
        return by_formula(members, {**steps, **formulas}, asked, self.view.constants(values))

    def request(self) -> str:
        wanted = plural(self.coordinates, "frequency", "frequencies")
        return f"{self.opening} the natural {wanted} of {self.subject.near_operating_point()}"

    def check(self, values: Values) -> str:
        return ""


class NormalModes(Oscillating):
    check = Modes.check

    def passing(self, right: Sequence[Mode], values: Values) -> list[str]:
        found = []
        for mistake, wrong in self.wrong_modes(values):
            pairs = [(a.frequency, b.frequency) for a, b in zip(wrong, right, strict=True)]
            # A mistake that leaves them exactly as they are, on every draw, shows in the shapes.
            if all(starmap(is_near, pairs)) and not all(starmap(isclose, pairs)):
                found.append(f"{mistake.id} would pass for the natural frequencies")
        return found

    def pose(self, values: Values) -> Part:
        part, right = super().pose(values), list(chain(*self.rows(modes(self.model, values))))
        wrong = [
            WrongNumbers(each.id, each.say, each.hint, _numbers(found))
            for each, found in self.wrong_modes(values)
        ]
        wrong += [each for each in self.formula_mistakes(values) if each.id != "uncoupled"]
        mistakes = (each.mistake(right) for each in wrong)
        members = {
            name: each | {"numeric": True} if each["kind"] == "vector" else each
            for name, each in part.key.details["members"].items()
        }
        wrong_answers = tuple(each for each in mistakes if each.answer != part.key.text)
        speeds = {
            f"omega_{n}": (f"omega_{n}", "rad/s") for n in range(1, len(self.coordinates) + 1)
        }
        own = self.from_frequencies("frequencies", speeds, {}, values)
        follows = either(dict(part.key.follows), own if speeds.keys() <= members.keys() else {})
        key = replace(part.key, details={"members": members}, mistakes=wrong_answers)
        key = replace(key, follows=follows)
        return replace(part, key=key)

    def prompt(self, rows: Sequence[Sequence[Reading]]) -> str:
        order = ", ".join(map(name_latex, self.coordinates))
        zero = ", counting any that is zero" * (not rows[0][0].value)
        shape = f"its mode shape $[{order}]$ to any scale"
        shapes = f" List them lowest first{zero}, each with {shape}."
        return f"{self.request()}, in numbers.{shapes * (len(rows) > 1)}"

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        *steps, (title, prose, displays) = super().steps(values, answer)
        pose, scenes = self.subject.pose, []
        for n, mode in enumerate(modes(self.model, values) if self.coordinates[1:] else (), 1):
            label = f"\\omega_{{{n}}} = {shown(mode.frequency, 'rad/s')}"
            metre = metre_in(pose, self.subject.typical)
            scenes.append(mode_shape(pose, mode.shape, metre, label, f"The shape of mode {n}."))
        caption = "The modes, lowest first. The dashed lines are the rods at rest."
        yield from steps
        yield title, prose, [*displays, *[Figure(tuple(scenes), caption)] * bool(scenes)]


def _numbers(found: Sequence[Mode]) -> dict[str, Number]:
    frequencies = {f"omega_{n}": mode.frequency for n, mode in enumerate(found, 1)}
    return frequencies | {f"shape_{n}": mode.shape for n, mode in enumerate(found, 1)}


class Frequencies(Oscillating):
    only_in_symbols = 'this part asks for formulas, and "modes" asks for the numbers'

    def derive(self) -> None:
        super().derive()
        self.exact, self.find = exact_modes(self.model), "formulas for the natural frequencies"

    @cached_property
    def wrong(self) -> list[tuple[WrongModel, tuple[ExactMode, ...]]]:
        typical = self.subject.typical
        stable = (each for each, _ in solved(self.view.mistakes, lambda m: modes(m, typical)))
        return list(solved(stable, exact_modes))

    def in_order(self, found: Sequence[ExactMode], values: Values) -> tuple[ExactMode, ...]:
        return tuple(sorted(found, key=lambda mode: self.write.value(mode.square, values)))

    def formulas(self, found: Sequence[ExactMode], values: Values) -> dict[str, Tree]:
        numbered = enumerate(self.in_order(found, values), 1)
        return {f"omega_{n}": self.write.tree(mode.frequency) for n, mode in numbered}

    def pose(self, values: Values) -> Part:
        right = self.formulas(self.exact, values)
        mistakes = (
            Mistake(each.id, text, each.say, each.hint)
            for each, wrong in self.wrong
            if (text := named_text(self.formulas(wrong, values))) != named_text(right)
        )
        details = {"in_terms_of": list(self.model.constants)}
        typical = self.view.constants(self.subject.typical)
        same_order = self.in_order(self.exact, values) == self.in_order(self.exact, typical)
        ordering = typical if same_order else self.view.constants(values)
        follows = natural_frequencies(self.sources, self.view.text, list(right), ordering)
        key = self.view.key("values", named_text(right), details, mistakes, follows)
        order = ", lowest first for your numbers" * (len(right) > 1)
        prompt, weight = f"{self.request()}, in symbols{order}.", 1 + len(right) / 2
        return self.new_part(prompt, key, named_lines(right), named_entry(right), weight)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.matrix_steps(values)
        several, lines = len(self.exact) > 1, []
        for n, mode in enumerate(self.in_order(self.exact, values), 1):
            entries = ", ".join(map(self.write.latex, mode.shape))
            shape = f", \\qquad \\mathbf{{u}}_{{{n}}} = [{entries}]"
            lines.append(f"\\omega_{{{n}}}^2 &= {self.write.latex(mode.square)}{shape * several}")
        prose = (
            "A motion $\\mathbf{q} = \\mathbf{u}\\cos\\omega t$ needs $\\det(K - \\omega^2 M) = 0$"
        )
        prose += ", which factors. Each root then gives its shape." if several else "."
        yield "Frequency equation", prose, [Equations(tuple(lines)), *answer]
