"""`equilibrium`: the steady state, in symbols where it has a simple formula, or in numbers."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field
from sympy import Expr, Symbol

from dashpot.documents.tree import Equations, Figure, Paragraph, Table
from dashpot.dynamics.algebra import ONE, Form, restricted, solve, substituted, variable
from dashpot.dynamics.analysis import simulate
from dashpot.dynamics.equilibrium import steady_forms
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.steady.motion import Point, SteadyMotion, steady_motion
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import at_rest, settled, unchecked
from dashpot.grader.key import Mistake
from dashpot.notation.tree import Negative, Tree
from dashpot.problems.asks.framework import operating, readings
from dashpot.problems.asks.framework.ask import NEAR, SymbolicAsk, typing_guide
from dashpot.problems.asks.framework.in_numbers import unboxed
from dashpot.problems.asks.framework.mistakes import carried, distinct, wrong_rests
from dashpot.problems.asks.framework.steady_readings import (
    are_alike,
    is_told_apart,
    steady_readings,
    wrong_numbers,
)
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.timed.inputs import excitations
from dashpot.problems.asks.timed.plots import against_time, broken_limits, duration, panels
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.bridge import sum_of
from dashpot.problems.writing.equations import named_lines, named_text
from dashpot.problems.writing.numbers import shown, shown_sum
from dashpot.problems.writing.words import label, listed, listed_names, maths, name_latex, plural

MOST_SHOWN = 4  # balances, for which the key shows each step of the elimination, and a check
UNLOADED = "nothing loads the system, so it rests at zero"
STEADY = Lesson(
    topic="operating points",
    approach="Set to zero every rate that vanishes in steady motion, and solve what is left.",
    relation=r"0 = f(\bar{x}, \bar{u})",
    why="Once nothing speeds up or fills up, the other terms of each balance must cancel.",
    pitfall="A speed that is steady need not be zero, and with a law that is not linear, the "
    "effects of separate inputs do not add.",
)
LONGEST_WORKED = 300  # characters of formulas; past this, a key puts the numbers in first


class EquilibriumOptions(Strict):
    off: Words = Field((), description="Inputs that are zero. The others are constant.")
    plot: bool = Field(False, description="Whether the key plots the motion from zero to rest.")


class Equilibrium(SymbolicAsk):
    Options = EquilibriumOptions
    keeps_inputs = True
    needs_linear = puts_in_numbers = False
    is_static = False  # in symbols, a linear model must come to rest, and its limits are not tried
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
        self.gives_point = not self.off
        self.by_elimination = self.view.is_linear and self._eliminates()
        self.motion: SteadyMotion | None = None
        if self.in_numbers or not self.by_elimination or (self.model.limits and not self.is_static):
            self.motion = steady_motion(self.model)
        self.names = list(self.motion.named if self.motion else self.coordinates)
        if not self.by_elimination:
            self._derive_motion()
        if self.options.plot and any(each.scale for each in self.model.variables.values()):
            cause = "this plot starts from zero, and a temperature does not"
            raise self.refuse(cause, 'Ask for "response" too.', "plot")
        if self.rest and not any(self.rest.values()):
            raise self.refuse(UNLOADED, self.cure())
        self.in_numbers |= not self.rest
        lines = [named_text({name: each}) for name, each in self.trees.items()]
        self._text = "; ".join(lines if self.in_numbers else map(self.typable, lines))
        self.wrong_rests = wrong_rests(self, self.rest, self.off) if self.rest else []

    def _eliminates(self) -> bool:
        """Solves a linear model, and says whether that gave its steady state."""
        try:
            forms = self._forms(self.model)
        except InputError:
            if self.in_numbers or (not self.is_static and steady_motion(self.model).drifting):
                return False
            raise
        self.rest = {name: self.model.field.sum(form) for name, form in forms.items()}
        self.trees = {name: self._tree(form) for name, form in forms.items()}
        return True

    def _derive_motion(self) -> None:
        """Solves a model that drifts or is not linear, if it has a closed form."""
        self.rest = self._closed(self.model)
        if not self.view.is_linear and not any(self.rest.values()):
            self.rest = {}  # the author may mean another root than zero
        self.trees = self.write.trees(self.rest)
        self.lesson = STEADY
        if self.motion and self.motion.drifting:
            self.find = "the steady motion"
        if self.options.plot:
            cause = "only a linear model that comes to rest is plotted here"
            raise self.refuse(cause, 'Ask for "response" too.', "plot")

    def _closed(self, model: Model) -> dict[str, Expr]:
        motion, zeros = steady_motion(model), dict.fromkeys(map(Symbol, self.off), 0)
        if not motion.closed or list(motion.named) != self.names:
            return {}
        return {n: at.xreplace(motion.closed).subs(zeros) for n, at in motion.named.items()}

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
        if self.by_elimination:
            return named_text({name: self._tree(form) for name, form in self._forms(model).items()})
        if not (rest := self._closed(model)):
            raise ArithmeticError
        return named_text(self.write.trees(rest))

    def _settled(self, values: Values) -> Point | None:
        """The steady motion in these numbers, unless it is in symbols and an input has no value."""
        if self.motion and (self.in_numbers or all(name in values for name in self.on)):
            return self.motion.point({**values, **dict.fromkeys(self.off, 0.0)})
        return None

    def completed(self, values: Values) -> Values:
        point = self._in_numbers(values)
        if point and not any(point.values[name] for name in self.names):
            raise self.refuse(UNLOADED, "Give an input a value, or leave out this part.")
        return values

    def _in_numbers(self, values: Values) -> Point | None:
        """The point, if it is asked in numbers: by choice, or as the formula has another root."""
        point = self._settled(values)
        return point if point and (self.in_numbers or not point.is_closed) else None

    def pose(self, values: Values) -> Part:
        if not (point := self._in_numbers(values)):
            part, rule = self._part, operating.choice(self._settled(values))
            return replace(part, prompt=(*part.prompt, Paragraph(rule.strip()))) if rule else part
        assert self.motion
        found = steady_readings(self.model, self.names, point.values)
        units = {each.name: each.measure.unit for each in found}
        steady = operating.steady_rule(self.subject, self.motion, point)
        follows = settled(self.sources, self.view.text, steady, units)
        wrong = wrong_numbers(self, found, self.wrong_rests, point.values)
        kept = (each.mistake(found) for each in wrong if is_told_apart(each, found))
        key = replace(readings.readings_key(self, found, (), follows), mistakes=tuple(kept))
        held = operating.conditions(self.model.inputs, [n for n in self.on if n in values])
        prompt = f"{self._request()}{f' with {held}' * bool(held)}, in numbers."
        how = f"{plural(found, 'With', 'Each with')} its unit, like"
        how = how if any(units.values()) else "Like"
        name, unit = self.names[0].replace("_", ""), units[self.names[0]]
        entry = named_entry(self.names, typing_guide(how, f"{name} = 1.25 {unit}".strip()))
        answer = readings.reading_lines([each] for each in found)
        weight = 1.5 + len(found) / 2
        return self.new_part(prompt + operating.choice(point), key, answer, entry, weight, room=3)

    def _request(self) -> str:
        drifts = self.motion and self.motion.drifting
        where = "in steady motion" if drifts else self.words.at_rest
        return f"Find {listed_names(self.names)} {where}"

    def pose_once(self) -> Part:
        view, names = self.view, self.names
        own = [
            Mistake(id, named_text(self.trees | self.write.trees(wrong)), say, hint)
            for id, say, hint, wrong in self.wrong_rests
        ]
        # Many wrong models lead to one wrong sign. The plain cause is the one to name.
        # Where no rule follows from the student's equations, their mistakes must all be listed.
        plain = {each.answer for each in own if self.by_elimination or not self.sources}
        wrong = [each for each in carried(self, self._answer_of) if each.answer not in plain]
        given = {name: "0" if name in self.off else name for name in self.model.inputs}
        follows = at_rest(self.sources, view.text, {name: name for name in names}, given)
        details = None
        if not self.by_elimination:  # a root may be split up, which holds for positive inputs
            follows = unchecked(self.sources)
            details = {"ranges": {name: [0, None] for name in self.on}}
        key = view.key("values", self._text, details, distinct(wrong + own, self._text), follows)
        conditions = [f"${name_latex(name)} = 0$" for name in self.off]
        conditions += [f"{listed_names(self.on)} constant"] if self.on else []
        prompt = self._request()
        prompt += f" with {listed(conditions)}, in symbols." if conditions else ", in symbols."
        each, example = plural(names, "it", "each"), f"{names[0].replace('_', '')} = ..."
        how = f"Solve for {each}, with no {self.words.coordinate} on the right"
        entry = named_entry(names, typing_guide(f"{how}, like", example), in_boxes=f"{how}.")
        weight = 1.5 + len(names) / 2
        return self.new_part(prompt, key, named_lines(self.trees), entry, weight, room=3)

    def unfair(self, values: Values) -> Iterator[str]:
        if (point := self._point(values)) is None:
            return
        if self._in_numbers(values) and not self.in_numbers:
            yield f"the formula for {self.find} does not hold"
            return
        found = steady_readings(self.model, self.names, point) if self.in_numbers else []
        if not self.view.is_linear and self.in_numbers:
            for each in wrong_numbers(self, found, (), point):
                matters = not each.passes(found, 1e-6)
                if each.id.startswith("linear-part") and matters and not is_told_apart(each, found):
                    yield f"the mistake {each.id} would pass for {self.find}"
        if self.in_numbers and are_alike(found):
            yield "two steady values are so near that one would pass for the other"
        for mistake in self.wrong_rests:
            for name, wrong in mistake.wrong.items():
                if abs(self.write.value(wrong, point) - point[name]) <= NEAR * abs(point[name]):
                    yield f"the mistake {mistake.id} would pass for {self.find}"
        if self.options.plot:
            yield from broken_limits(self.model.limits, self._transient(point))

    def _point(self, values: Values) -> dict[str, float] | None:
        """The student's values, with the inputs and the steady state. None if an input has none."""
        if self.in_numbers or not self.by_elimination:
            return dict(found.values) if (found := self._settled(values)) else None
        on = [each for each in excitations(self) if each.name in self.on]
        if not all(each.has_value(values) for each in on):
            return None
        inputs = {each.name: each.signal(values).height for each in on}
        point = {**values, **inputs, **dict.fromkeys(self.off, 0.0)}
        return point | {name: self.write.value(each, point) for name, each in self.rest.items()}

    def _transient(self, point: Values) -> Response:
        steps = {name: Signal("step", point[name]) for name in self.on}
        end = duration(self.model, point, by_clock=self.subject.has_own_time_unit)
        return simulate(self.model, point, steps, end)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        if not (point := self._in_numbers(values)):
            yield from super().steps(values, answer)
            return
        assert self.motion
        if self.rest and point.is_closed and len(self._text) <= LONGEST_WORKED:
            yield from ((title, prose, unboxed(shows)) for title, prose, shows in self._steps)
            yield from self.steps_in_numbers(values)
            yield "Result", "", answer
            return
        yield from self.recalled
        yield operating.balance_step(self.subject, self.motion, self.off)
        prose, lines = operating.numerically(self.subject, self.motion, point)
        yield "Solve", prose, [lines, *answer]

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        def vanishes(name: str) -> bool:
            return order_of(name) > 0 or base_name(name) in self.off

        yield from self.recalled
        if self.motion and not self.by_elimination:
            yield operating.balance_step(self.subject, self.motion, self.off)
            prose = f"Solve for {listed_names(self.names)}."
            if not self.view.is_linear:
                prose = "The balances give the value of each law first. Undo the law to find its "
                prose += "argument, and work back to the rest."
            yield "Solve", prose, answer
            return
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
            self.write.working(name_latex(name), formula, point, self.model.scale(name))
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
        plot = against_time(self, panels(self, response, rest, levels=rest, height=4.5), alt)
        caption = f"The {words.motion} from zero. The dotted lines are the {words.rest}."
        table = Table(("", "At rest", "Extreme", "Within 2\\% after"), tuple(rows), align="lrrr")
        prose = f"Started {words.from_zero}, the system responds as follows."
        return "The transient", prose, [Figure((plot,), caption), table]

    def check(self, values: Values) -> Blocks:
        """Checks that the terms of each equation add up to zero at the steady state."""
        if (point := self._point(values)) is None:
            return ()
        point = {name: 0.0 for name in self.view.felt if order_of(name)} | point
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
