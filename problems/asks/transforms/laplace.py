"""`laplace`: the transform of an output, with the initial values and all the inputs."""

from collections.abc import Iterator

from dashpot.dynamics.algebra import Ratio
from dashpot.dynamics.numeric.laplace_formulas import over, product, total
from dashpot.dynamics.transfer import cleared
from dashpot.grader.key import Key
from dashpot.notation import tree
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.transforms import following, mistakes, writing
from dashpot.problems.asks.transforms.ask import TransformAsk
from dashpot.problems.asks.transforms.limits import limits_check
from dashpot.problems.asks.transforms.sources import Sources
from dashpot.problems.asks.transforms.transforming import transforming
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part

IN_SYMBOLS = (
    ", in symbols. Put in any input or initial value that is given as a number, in SI units."
)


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

    def _key_in_symbols(self, values: Values) -> tuple[Key, Tree]:
        self.require_sense(values)
        sources = self.output.sources(values, in_symbols=True)
        text = self.typable(to_text(formula := self._in_symbols(sources)))
        wrong = (
            (id, say, hint, self._in_symbols(x))
            for id, say, hint, x in mistakes.of_sources(sources)
        )
        # An input's own name may stand for its size.
        sizes = {
            n: x.level if x.shape == "none" else x.amplitude
            for n, x in sources.drives.items()
            if n in values and (x.shape == "none" or x.level == tree.ZERO)
        }
        details = {"relations": [f"{name} = {to_text(at)}" for name, at in sizes.items()]}
        kept = mistakes.told_apart(self.view.key("expression", text, details), formula, wrong)
        follows = following.rules(self, self.output, values, "symbols", self._one_outputs, ())
        return self.view.key("expression", text, details, kept, follows), formula

    def pose(self, values: Values) -> Part:
        output = self.output
        key, formula = self.key(values) if self.in_numbers else self._key_in_symbols(values)
        prompt = f"Find ${output.label}$, the Laplace transform of {self.named()}"
        prompt += "." if self.in_numbers else IN_SYMBOLS
        entry = Entry("One expression in s. It need not be multiplied out.", lines=2)
        answer = writing.lines(output.label, formula)
        weight = 2 + len(self.coordinates) / 2
        return self.new_part(prompt + self.conditions(values), key, answer, entry, weight, room=4)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        return transforming(self, self.output, values, answer)

    def check(self, values: Values) -> str:
        return "" if self.is_taken_further else limits_check(self.output, values)
