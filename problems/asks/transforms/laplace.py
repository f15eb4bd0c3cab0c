"""`laplace`: the transform of an output, with the initial values and all the inputs."""

from collections.abc import Iterator

from dashpot.dynamics.algebra import Ratio
from dashpot.dynamics.numeric.laplace_formulas import over, product, total, transform_formula
from dashpot.dynamics.transfer import cleared
from dashpot.grader.key import Key, Mistake
from dashpot.notation import tree
from dashpot.notation.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.mistakes import distinct
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.transforms import following, mistakes, writing
from dashpot.problems.asks.transforms.ask import OTHER_SOURCES, TransformAsk
from dashpot.problems.asks.transforms.limits import limits_check
from dashpot.problems.asks.transforms.sources import Sources
from dashpot.problems.asks.transforms.transforming import transforming
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part


class LaplaceTransform(TransformAsk):
    gives, symbols = "transform", ("s",)
    detail = ("function_of", "s")
    find = "the Laplace transform of the output"
    lesson = Lesson(
        topic="Laplace transforms",
        approach="Transform each equation with its initial values, and solve for the output.",
        relation=r"\mathcal{L}[\dot{x}] = sX(s) - x(0^-)",
        why="The transform makes the equations algebraic, and brings the initial values in with "
        "the inputs.",
        pitfall="Every derivative brings in initial values, and not only the highest.",
    )

    def derive(self) -> None:
        super().derive()
        if self.in_numbers:
            return
        field, gains = self.model.field, self.output.gains_in_symbols
        below = one = field.one.numerator
        for gain in gains.values():
            below *= gain.denominator / below.gcd(gain.denominator)
        names = [name for name in gains if gains[name]]
        tops = ((gains[name] * Ratio(below, one)).numerator for name in names)
        self._below, *above = map(self.write.polynomial, cleared(field, below, *tops))
        self._above = dict(zip(names, above, strict=True))

    def _in_symbols(self, sources: Sources) -> Tree:
        acting = self.output.in_si({**sources.forcing, **sources.start})
        terms = (product(self._above[n], at) for n, at in acting.items() if n in self._above)
        return product(self.output.factor, over(total(terms), self._below))

    def _key_in_symbols(self, values: Values, sources: Sources) -> Key:
        for cause in self.faults(values):
            raise self.refuse(cause, OTHER_SOURCES)
        text = self.typable(to_text(self._in_symbols(sources)))
        wrong = (
            Mistake(id, to_text(self._in_symbols(other)), say, hint)
            for id, say, hint, other in mistakes.of_sources(sources)
        )
        # An input's own name may stand for its size.
        sizes = {
            n: x.level if x.shape == "none" else x.amplitude
            for n, x in sources.drives.items()
            if n in values and (x.shape == "none" or x.level == tree.ZERO)
        }
        details = {"relations": [f"{name} = {to_text(at)}" for name, at in sizes.items()]}
        key = self.view.key("expression", text, details)
        kept = [each for each in distinct(wrong, text) if mistakes.is_told_apart(each, key)]
        follows = following.rules(self, self.output, values, "symbols", self._one_outputs, ())
        return self.view.key("expression", text, details, kept, follows)

    def pose(self, values: Values) -> Part:
        output = self.output
        prompt = f"Find ${output.label}$, the Laplace transform of {self.named()}"
        if self.in_numbers:
            key, formula = self.key(values), transform_formula(output.transform(values))
            prompt += "."
        else:
            sources = output.sources(values, in_symbols=True)
            key, formula = self._key_in_symbols(values, sources), self._in_symbols(sources)
            prompt += ", in symbols. Where an input or an initial value is given as a number, put "
            prompt += "that in, in SI units."
        entry = Entry("One expression in s. It need not be multiplied out.", lines=2)
        answer = writing.lines(output.label, formula)
        weight = 2 + len(self.coordinates) / 2
        return self.new_part(prompt + self.conditions(values), key, answer, entry, weight, room=4)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        return transforming(self, self.output, values, answer)

    def check(self, values: Values) -> str:
        return "" if self.is_taken_further else limits_check(self.output, values)
