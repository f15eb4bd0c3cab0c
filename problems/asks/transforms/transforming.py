"""The steps of a key that transform the equations and solve them for the output."""

from collections.abc import Iterator, Mapping, Sequence

from dashpot.documents.tree import Block, Equations
from dashpot.dynamics.algebra import ONE, Form, Ratio, substituted
from dashpot.dynamics.numeric.laplace import level_of
from dashpot.dynamics.numeric.laplace_formulas import (
    over,
    polynomial,
    product,
    raised,
    total,
    transform_formula,
)
from dashpot.dynamics.states import in_free
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.grader.follow_through.transforms import transform_of
from dashpot.notation import tree
from dashpot.notation.tree import LAPLACE, Tree
from dashpot.notation.values import substitution
from dashpot.notation.values.placeholders import exact_number
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.transfer_function import transform_latex
from dashpot.problems.asks.transforms import writing
from dashpot.problems.asks.transforms.output import Output
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.words import listed, maths, plural

RATES = (r"$\dot{x}$ becomes $sX - x(0)$", r"$\ddot{x}$ becomes $s^2 X - s\,x(0) - \dot{x}(0)$")
SHAPES = {
    "step": "a step has the transform $1/s$",
    "impulse": "an impulse has the transform 1",
    "ramp": "the ramp $t$ has the transform $1/s^2$",
    "sine": r"$\sin\omega t$ has the transform $\omega/(s^2 + \omega^2)$",
    "one_minus_cosine": r"$1 - \cos\omega t$ has the transform $1/s - s/(s^2 + \omega^2)$",
    "pulse": "a pulse is a step up and a later step down",
    "corners": "a ramp, $1/s^2$ times the change of slope, starts at each corner",
    "level": "a constant counts as a step",
    "delay": "a delay $T$ multiplies a transform by $e^{-sT}$",
}


def transforming(
    ask: Ask, output: Output, values: Values, result: Sequence[Block]
) -> Iterator[Step]:
    working = _Working(ask, output, values)
    yield from ask.recalled
    rows = ask.equations.rows
    order = max(order_of(name) for row in rows for name in row)
    prose = "With zero initial values, each derivative becomes a factor $s$."
    if any(at != tree.ZERO for at in working.sources.start.values()):
        prose = f"A rate {listed(RATES[:order])}" + ", and so on" * (order > 2)
        prose += ", with the values from just before $t = 0$."
    prose += " A constant term is divided by $s$." * (ONE in ask.view.felt)
    if ask.in_numbers and not ask.subject.in_numbers:
        scale = f", with temperatures in ${output.scale.latex}$" * bool(output.scale.text)
        prose += f" In SI units{scale},"
    lines = tuple(line for row in rows for line in working.equation(row))
    yield f"Transform the {plural(rows, 'equation')}", prose, [Equations(lines)]
    if drives := working.sources.drives:
        yield f"Transform the {plural(drives, 'input')}", *working.inputs()
    if output.name not in ask.coordinates:
        form = substituted(ask.model.field.form(output.effect), ask.equations.known)
        formula = product(output.factor, working.side(form))
        prose = "In the variables of the equations, the output's transform is"
        lines = writing.lines(output.label, formula, labels=working.labels)
        yield "The output", prose, [Equations(lines)]
    prose = f"Gather the terms in ${output.label}$, and divide."
    if len(rows) > 1 or output.name not in ask.coordinates:
        prose = "Eliminate the other transforms, by substitution or by Cramer's rule."
    if ask.in_numbers and (shares := working.shares()):
        yield "Solve", prose, [Equations(shares)]
        prose = f"Put in the {plural(drives, 'input')}, and gather all over one denominator."
        yield "The transform", prose, result
    else:
        yield "Solve", prose, result


class _Working:
    def __init__(self, ask: Ask, output: Output, values: Values) -> None:
        self.ask, self.output, self.values = ask, output, values
        self.sources = output.sources(values, in_symbols=not ask.in_numbers)
        names = (*ask.coordinates, *ask.model.inputs)
        self.labels = {name: transform_latex(name).removesuffix("(s)") for name in names}

    def _factor(self, ratio: Ratio, name: str) -> Tree:
        expr, degree = self.ask.model.field.expr(ratio), self.output.degree(name)
        if self.ask.in_numbers:
            return exact_number(self.ask.write.result(expr, self.values) * degree)
        return product(exact_number(degree), self.ask.write.tree(expr))

    def _before(self, name: str) -> Tree:
        """The value of a variable or a rate just before t = 0."""
        levels = {n: each.level for n, each in self.sources.drives.items()}
        known: Mapping[str, Tree] = {**self.sources.start, **levels, ONE: tree.ONE}
        form = in_free({name: self.ask.model.field.one}, self.ask.model)
        found = total(product(self._factor(form[n], n), known[n]) for n in form if n in known)
        found = product(exact_number(1 / self.output.degree(name)), found)
        return substitution.substituted(found, {})

    def side(self, form: Form) -> Tree:
        terms = []
        for name in sorted(form, key=lambda n: (n == ONE, base_name(n), -order_of(n))):
            if name == ONE:
                terms.append(over(self._factor(form[name], name), LAPLACE))
                continue
            base, order = base_name(name), order_of(name)
            earlier = (
                product(tree.negated(self._before(base + "'" * n)), raised(LAPLACE, order - 1 - n))
                for n in range(order)
            )
            whole = total([product(raised(LAPLACE, order), tree.Symbol(base)), *earlier])
            factor = self._factor(form[name], name)
            terms.append(product(factor, whole))
        return tree.add([each for each in terms if each != tree.ZERO])

    def equation(self, row: Form) -> tuple[str, ...]:
        left = {name: at for name, at in row.items() if base_name(name) in self.ask.coordinates}
        right = {name: -at for name, at in row.items() if name not in left}
        first, *others = writing.wrapped(self.side(left), self.labels)
        rows = [f"&{first}", *(f"&\\quad {each}" for each in others)]
        equals = f" = {writing.latex(self.side(right), self.labels)}"
        is_long = len(rows[-1] + equals) > writing.WIDEST
        return (*rows, f"&\\quad{equals}") if is_long else (*rows[:-1], rows[-1] + equals)

    def inputs(self) -> tuple[str, list[Block]]:
        said, lines = list[str](), list[str]()
        for name, drive in self.sources.drives.items():
            has_corners = len(drive.times) > 1 and drive.shape != "pulse"
            said += ["corners" if has_corners else drive.shape]
            said += ["level"] * (drive.level != tree.ZERO) + ["delay"] * any(drive.times)
            sides = [drive.whole]
            if self.ask.in_numbers and drive.frequency != tree.ZERO:
                sides.append(transform_formula(transform_of(drive.whole, {})))
            lines += writing.lines(transform_latex(name), *sides)
        clauses = "; ".join(SHAPES[each] for each in SHAPES if each in said)
        idle = f"Nothing acts through {listed(map(maths, self.sources.drives))}."
        return f"From the table, {clauses}." if clauses else idle, [Equations(tuple(lines))]

    def shares(self) -> tuple[str, ...]:
        """The output as each input's transform times its transfer function, and the rest."""
        output, values, sources, terms = self.output, self.values, self.sources, []
        rest = {
            **sources.start,
            **{n: x for n, x in sources.forcing.items() if n not in sources.drives},
        }
        for name, drive in sources.drives.items():
            gain = output.response({name: tree.ONE}, values).get(0.0)
            if gain and drive.whole != tree.ZERO:
                ratio = over(polynomial(gain.numerator), polynomial(gain.denominator))
                terms.append(product(ratio, tree.Symbol(name)))
                # The level is in the input's own transform.
                rest[name] = (
                    over(tree.negated(drive.level), LAPLACE)
                    if level_of(name) in rest
                    else tree.ZERO
                )
        if not terms:
            return ()
        for piece in output.response(rest, values).values():
            terms.append(over(polynomial(piece.numerator), polynomial(piece.denominator)))
        labels = {name: transform_latex(name) for name in sources.drives}
        return writing.lines(output.label, total(terms), labels=labels)
