"""`equilibrium`: the steady state, in symbols."""

from collections.abc import Iterator

from pydantic import Field

from dashpot.documents.tree import Equations, Figure, Paragraph, Table
from dashpot.drawing.plots import Plot
from dashpot.dynamics.algebra import ONE, Form, restricted, solve, substituted, variable
from dashpot.dynamics.analysis import simulate
from dashpot.dynamics.equilibrium import steady_forms
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.grader.follow_through.follows import at_rest
from dashpot.grader.key import Mistake
from dashpot.notation.tree import Negative, Tree
from dashpot.problems.asks.framework.ask import NEAR, SymbolicAsk, named_entry, typing_guide
from dashpot.problems.asks.framework.mistakes import carried, distinct, wrong_rests
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.timed.inputs import excitations
from dashpot.problems.asks.timed.plots import broken_limits, duration, panels
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.bridge import sum_of
from dashpot.problems.writing.equations import named_lines, named_text
from dashpot.problems.writing.numbers import shown, shown_sum
from dashpot.problems.writing.words import label, listed, listed_names, maths, name_latex, plural

MOST_SHOWN = 4  # balances, for which the key shows each step of the elimination, and a check


class EquilibriumOptions(Strict):
    off: Words = Field((), description="Inputs that are zero. The others are constant.")
    plot: bool = Field(False, description="Whether the key plots the motion from zero to rest.")


class Equilibrium(SymbolicAsk):
    Options = EquilibriumOptions
    keeps_inputs = True
    lesson = Lesson(
        topic="steady states",
        approach="Set every derivative to zero, which leaves linear equations.",
        relation=r"\dot{x} = 0",
        why="A store takes nothing in once its level is steady, so the other elements alone decide "
        "the levels.",
        pitfall="Solve all the balances together: one alone seldom fixes its own variable.",
    )

    def derive(self) -> None:
        self.find = f"the {self.words.rest}"
        self.off = [self.view.read_input(name, f"{self.place}.off") for name in self.options.off]
        self.on = [name for name in self.model.inputs if name not in self.off]
        self._alive = {ONE, *self.coordinates, *self.on}
        forms = self._forms(self.model)
        if not any(forms.values()):
            raise self.refuse("nothing loads the system, so it rests at zero", self.cure())
        self.rest = {name: self.model.field.sum(form) for name, form in forms.items()}
        self.trees = {name: self._tree(form) for name, form in forms.items()}
        self._text = "; ".join(self.typable(named_text({n: t})) for n, t in self.trees.items())
        self.wrong_rests = wrong_rests(self, self.rest, self.off)

    def cure(self) -> str:
        return self.words.add_input

    def _forms(self, model: Model) -> dict[str, Form]:
        solved = steady_forms(model, True)
        return {name: restricted(solved[name], self._alive) for name in self.coordinates}

    def _tree(self, form: Form) -> Tree:
        """A linear form as a sum: coordinates first, then the constant term, then each input."""
        present = (name for name in (*self.coordinates, ONE, *self.on) if name in form)
        terms = [self.write.tree(self.model.field.expr(form[n]) * variable(n)) for n in present]
        return sum_of(sorted(terms, key=lambda term: isinstance(term, Negative)))

    def _answer_of(self, model: Model) -> str:
        return named_text({name: self._tree(form) for name, form in self._forms(model).items()})

    def pose_once(self) -> Part:
        view, names = self.view, self.coordinates
        own = [
            Mistake(id, named_text(self.trees | self.write.trees(wrong)), say, hint)
            for id, say, hint, wrong in self.wrong_rests
        ]
        # Many wrong models lead to one wrong sign. The plain cause is the one to name.
        plain = {each.answer for each in own}
        wrong = [each for each in carried(self, self._answer_of) if each.answer not in plain]
        given = {name: "0" if name in self.off else name for name in self.model.inputs}
        follows = at_rest(self.sources, view.text, {name: name for name in names}, given)
        key = view.key("values", self._text, None, distinct(wrong + own, self._text), follows)
        conditions = [f"${name_latex(name)} = 0$" for name in self.off]
        conditions += [f"{listed_names(self.on)} constant"] if self.on else []
        prompt = f"Find {listed_names(names)} {self.words.at_rest}"
        prompt += f" with {listed(conditions)}, in symbols." if conditions else ", in symbols."
        each, example = plural(names, "it", "each"), f"{names[0].replace('_', '')} = ..."
        how = f"Solve for {each}, with no {self.words.coordinate} on the right, like"
        entry = named_entry(names, typing_guide(how, example))
        weight = 1.5 + len(names) / 2
        return self.new_part(prompt, key, named_lines(self.trees), entry, weight, room=3)

    def unfair(self, values: Values) -> Iterator[str]:
        if (point := self._point(values)) is None:
            return
        for mistake in self.wrong_rests:
            for name, wrong in mistake.wrong.items():
                if abs(self.write.value(wrong, point) - point[name]) <= NEAR * abs(point[name]):
                    yield f"the mistake {mistake.id} would pass for {self.find}"
        if self.options.plot:
            yield from broken_limits(self.model.limits, self._transient(point))

    def _point(self, values: Values) -> dict[str, float] | None:
        """The student's values, with the inputs and the steady state. None if an input has none."""
        on = [each for each in excitations(self) if each.name in self.on]
        if not all(each.has_value(values) for each in on):
            return None
        inputs = {each.name: each.signal(values).height for each in on}
        point = {**values, **inputs, **dict.fromkeys(self.off, 0.0)}
        return point | {name: self.write.value(each, point) for name, each in self.rest.items()}

    def _transient(self, point: Values) -> Response:
        steps = {name: Signal("step", point[name]) for name in self.on}
        return simulate(self.model, point, steps, duration(self.model, point))

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        def vanishes(name: str) -> bool:
            return order_of(name) > 0 or base_name(name) in self.off

        yield from self.recalled
        struck = tuple(self.write.struck(each, vanishes) for each in self.equations.balances)
        zero = f", and {listed_names(self.off)} {plural(self.off, 'is', 'are')} zero"
        yield "Nothing changes", f"{self.words.still}{zero * bool(self.off)}.", [Equations(struck)]
        if 1 < len(self.coordinates) <= MOST_SHOWN:
            yield self._elimination()
            yield "Substitute back", "The last line gives the others.", answer
        else:
            yield "Solve", f"Solve for {listed_names(self.coordinates)}.", answer

    def _elimination(self) -> Step:
        """The step that shows the elimination, simplest equation first, as a person does it."""
        pairs = zip(self.equations.balances, self.equations.rows, strict=True)
        rows = {balance: restricted(row, self._alive) for balance, row in pairs}
        solved, elements = {}, []
        while rows:
            chosen = min(rows, key=lambda each: len(rows[each].keys() & set(self.coordinates)))
            row = rows.pop(chosen)
            unknown = next(name for name in (chosen.coordinate, *self.coordinates) if name in row)
            step, _ = solve([row], [unknown])
            rows = {balance: substituted(each, step) for balance, each in rows.items()}
            solved[unknown] = self._tree(step[unknown])
            elements.append(self.subject.name(chosen.element))
        names = listed(elements)
        prose = f"Take the balances of {names} in turn, and put each result into the rest."
        return "Eliminate", prose, [Equations(named_lines(solved))]

    def steps_in_numbers(self, values: Values) -> Iterator[Step]:
        if (point := self._point(values)) is None:
            return
        lines = tuple(
            self.write.working(name_latex(name), formula, point, self.model.unit(name))
            for name, formula in self.rest.items()
        )
        yield "In numbers", "With the data in SI units,", [Equations(lines)]
        if self.options.plot:
            yield self._approach(point)

    def _approach(self, point: Values) -> Step:
        response, words = self._transient(point), self.words
        rest, rows, end = {name: point[name] for name in self.rest}, [], response.times[-1]
        for name, final in rest.items():
            unit, (time, extreme) = self.model.unit(name), response.peak(name)
            settled = response.settling_time(name, final) if final else end
            overshoots = abs(extreme) > 1.001 * abs(final)
            peak = f"${shown(extreme, unit)}$ at ${shown(time, 's')}$" if overshoots else "none"
            after = f"${shown(float(f'{settled:.2g}'), 's')}$" if settled < 0.9 * end else "later"
            rows.append((maths(name), f"${shown(final, unit)}$", peak, after))
        alt = f"The {words.coordinate}s against time, from zero to their {words.rest}s."
        plot = Plot(panels(self, response, rest, levels=rest, height=4.5), alt=alt)
        caption = f"The {words.motion} from zero. The dotted lines are the {words.rest}."
        table = Table(("", "At rest", "Extreme", "Within 2\\% after"), tuple(rows), align="lrrr")
        prose = f"Started {words.from_zero}, the system responds as follows."
        return "The transient", prose, [Figure((plot,), caption), table]

    def check(self, values: Values) -> Blocks:
        """Checks that the terms of each equation add up to zero at the steady state."""
        if (point := self._point(values)) is None:
            return ()
        point |= {name: 0.0 for name in self.view.felt if order_of(name)}
        lines = []
        for balance in self.equations.balances[:MOST_SHOWN]:
            terms = [self.write.value(term.expr, point) for term in balance.terms]
            name = label(balance.element).strip("$").replace("\\emph", "\\text")
            line = f"\\text{{on }} {name}: \\quad {shown_sum(terms, balance.unit)}"
            lines += [line.replace(" = ", " &= ")] if any(terms) else []
        words = self.words
        text = (
            f"Put {self.find} back into the {words.equations}. For each {words.element} the terms "
            "cancel:"
        )
        return (Paragraph(text), Equations(tuple(lines))) if lines else ()
