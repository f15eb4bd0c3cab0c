"""`equilibrium`: the rest position, in symbols."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from pydantic import Field

from dashpot.documents.tree import Equations, Figure, Paragraph, Table
from dashpot.dynamics.algebra import ONE, Form, restricted, solve, substituted, variable
from dashpot.dynamics.equilibrium import resting_forms
from dashpot.dynamics.model import Modelled
from dashpot.dynamics.numeric.response import Response, simulate
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.grader.follow_through.follows import at_rest
from dashpot.grader.key import Mistake
from dashpot.notation.latex import to_latex
from dashpot.notation.printing import to_text
from dashpot.notation.tree import Negative, Tree
from dashpot.problems.asks.eom import recalled
from dashpot.problems.asks.framework.ask import Lesson, Question, is_near, typing_guide
from dashpot.problems.asks.framework.mistakes import carried, distinct, static_slips
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.timed import plots as transients
from dashpot.problems.asks.timed.inputs import excitations
from dashpot.problems.domains.lumped import checks
from dashpot.problems.domains.lumped import names as naming
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import sum_of
from dashpot.problems.writing.equations import (
    Step,
    listed,
    listed_names,
    maths,
    name_latex,
    plural,
    shown,
    worked,
)

MOST_ELIMINATED = 4  # coordinates, for which the key shows each step of the elimination


class EquilibriumOptions(Strict):
    off: Words = Field((), description="Inputs that are zero. The others are constant.")
    plot: bool = Field(False, description="Whether the key plots the motion from zero to rest.")


class Equilibrium(Question):
    Options = EquilibriumOptions
    find = "the rest position"
    lesson = Lesson(
        topic="static equilibrium",
        approach="At rest every derivative vanishes, which leaves linear equations for the "
        "position.",
        relation=r"\dot{x} = \ddot{x} = 0 \implies \sum f = 0",
        why="Dampers and inertia act only while something moves, so the springs alone decide "
        "where a system rests.",
        pitfall="A coordinate is not the stretch of a spring, unless its other end is fixed.",
    )

    def derive(self) -> None:
        setting = self.setting
        self.off = [setting.input(name, f"{self.place}.off") for name in self.options.off]
        self.on = [name for name in setting.inputs if name not in self.off]
        self._alive = {ONE, *setting.coordinates, *self.on}
        forms = self._forms(self.system)
        if not any(forms.values()):
            cure = "Add a force, or leave it out."
            if self.system.zero == "equilibrium":
                cure = 'Add a force, or use zero = "relaxed".'
            raise self.refuse("nothing loads the system, so it rests at zero", cure)
        self.rest = {name: self.system.model.field.sum(form) for name, form in forms.items()}
        self._trees = {name: self._tree(form) for name, form in forms.items()}
        text = "; ".join(self.typable(_text({name: tree})) for name, tree in self._trees.items())
        self._slips = tuple(static_slips(setting, self.rest, self.off))
        own = list(self._slip_mistakes())
        # Many broken models lead to one wrong sign. The plain cause is the one to name.
        plain = {each.answer for each in own}
        of_models = carried(setting, text, self._answer_of)
        wrong = [*(each for each in of_models if each.answer not in plain), *own]
        given = {name: "0" if name in self.off else name for name in setting.inputs}
        follows = at_rest(self.sources, setting.model, {name: name for name in forms}, given)
        key = setting.key("values", text)
        self._key = replace(key, mistakes=distinct(wrong, text), follows=follows)

    def part(self, values: Values) -> Part:
        return replace(self._part, steps=lambda: self._steps(values))

    def unfair(self, values: Values) -> Iterator[str]:
        point = self._point(values)
        if point is None:
            return
        right = {name: self.setting.value(each, point) for name, each in self.rest.items()}
        for slip in self._slips:
            for name, wrong in slip.wrong.items():
                if is_near(self.setting.value(wrong, point), right[name]):
                    yield f"the mistake {slip.id} would pass for the rest position"
        if self.options.plot:
            yield from transients.slack_cables(self.setting, self._transient(point))

    def check(self, values: Values) -> Blocks:
        point = self._point(values)
        if point is None:
            return ()
        rest = {name: self.setting.value(each, point) for name, each in self.rest.items()}
        return checks.balanced(self.setting, point, rest, "the rest position")

    def pitfall(self) -> Blocks:
        for slip in self._slips:
            if slip.id.startswith("one-spring"):
                ((name, wrong),) = slip.wrong.items()
                text = (
                    f"It is tempting to divide a load by one stiffness, as in "
                    f"${name_latex(name)} = "
                    f"{self.write.latex(wrong)}$. That is only the stretch of a spring that "
                    "carries just that load. Solving all the balances together gives "
                    f"${name_latex(name)} = {to_latex(self._trees[name])}$."
                )
                return (Paragraph(text),)
        return ()

    def _forms(self, system: Modelled) -> dict[str, Form]:
        solved = resting_forms(system.model, True)
        return {name: restricted(solved[name], self._alive) for name in self.setting.coordinates}

    def _tree(self, form: Form) -> Tree:
        """Coordinates first, then what the weights do, then each input."""
        field = self.system.model.field
        order = [*self.setting.coordinates, ONE, *self.on]
        terms = [self.write.tree(field.expr(form[n]) * variable(n)) for n in order if n in form]
        return sum_of(sorted(terms, key=lambda term: isinstance(term, Negative)))

    def _answer_of(self, system: Modelled) -> str:
        return _text({name: self._tree(form) for name, form in self._forms(system).items()})

    def _slip_mistakes(self) -> Iterator[Mistake]:
        for slip in self._slips:
            wrong = {name: self.write.tree(each) for name, each in slip.wrong.items()}
            yield Mistake(slip.id, _text(self._trees | wrong), slip.say, slip.hint)

    @cached_property
    def _part(self) -> Part:
        coordinates = self.setting.coordinates
        conditions = [f"${name_latex(name)} = 0$" for name in self.off]
        if self.on:
            conditions.append(f"{listed_names(self.on)} constant")
        prompt = f"Find {listed_names(coordinates)} at static equilibrium"
        prompt += f" with {listed(conditions)}" if conditions else ""
        prompt += ", in symbols."
        alone = plural(coordinates, "Solve for it", "Solve for each")
        lines = tuple(
            f"{name_latex(name)} &= {to_latex(each)}" for name, each in self._trees.items()
        )
        return Part(
            self.name,
            (Paragraph(prompt),),
            self._key,
            (Equations(lines, boxed=True),),
            tuple,
            weight=1.5 + len(coordinates) / 2,
            entry=Entry(
                typing_guide(
                    f"{alone}, with no coordinate on the right, like",
                    f"{coordinates[0].replace('_', '')} = ...",
                ),
                "\n".join(f"{name} = " for name in coordinates),
                len(coordinates),
                names=coordinates,
            ),
            room=3,
        )

    def _point(self, values: Values) -> dict[str, float] | None:
        """The student's numbers with the inputs' own, if every constant input has one."""
        on = [each for each in excitations(self.situation, self.setting) if each.name in self.on]
        if not all(each.has_value(values) for each in on):
            return None
        inputs = {each.name: each.signal(values).amplitude for each in on}
        return {**values, **inputs, **dict.fromkeys(self.off, 0.0)}

    def _transient(self, point: Values) -> Response:
        steps = {name: Signal("step", point[name]) for name in self.on}
        return simulate(self.system, point, steps, transients.duration(self.setting, point))

    def _steps(self, values: Values) -> Blocks:
        steps = list(self._symbolic_steps)
        point = self._point(values)
        if point is not None:
            steps.append(self._in_numbers(point))
            if self.options.plot:
                steps.append(self._approach(point))
        return worked(steps)

    @cached_property
    def _symbolic_steps(self) -> list[Step]:
        def vanishes(name: str) -> bool:
            return order_of(name) > 0 or base_name(name) in self.off

        struck = tuple(
            self.write.struck(each, vanishes) for each in self.setting.equations.balances
        )
        prose = "At rest there is no velocity and no acceleration"
        prose += (
            f", and {listed_names(self.off)} {plural(self.off, 'is', 'are')} zero."
            if self.off
            else "."
        )
        return [
            *recalled(self),
            ("Nothing moves", prose, [Equations(struck)]),
            *self._elimination(),
        ]

    def _elimination(self) -> Iterator[Step]:
        """Takes the simplest equation first, as a person does."""
        derived, coordinates = self.setting.equations, self.setting.coordinates
        if not 1 < len(coordinates) <= MOST_ELIMINATED:
            yield "Solve", f"Solve for {listed_names(coordinates)}.", self._part.answer
            return
        rows = {
            balance.body + " " + balance.coordinate: restricted(row, self._alive)
            for balance, row in zip(derived.balances, derived.rows, strict=True)
        }
        lines, bodies = [], []
        while rows:
            chosen = min(rows, key=lambda each: len(rows[each].keys() & set(coordinates)))
            body, own = chosen.split()
            row = rows.pop(chosen)
            unknown = own if own in row else next(name for name in coordinates if name in row)
            step, _ = solve([row], [unknown])
            rows = {name: substituted(each, step) for name, each in rows.items()}
            lines.append(f"{name_latex(unknown)} &= {to_latex(self._tree(step[unknown]))}")
            bodies.append(naming.briefly(body))
        prose = f"Take the balances of {listed(bodies)} in turn, and put each result into the rest."
        yield "Eliminate", prose, [Equations(tuple(lines))]
        yield "Substitute back", "The last line gives the others.", self._part.answer

    def _in_numbers(self, point: Values) -> Step:
        setting = self.setting
        lines = tuple(
            setting.working(name_latex(name), formula, point, setting.unit(name))
            for name, formula in self.rest.items()
        )
        return "In numbers", "With the data in SI units,", [Equations(lines)]

    def _approach(self, point: Values) -> Step:
        setting, response = self.setting, self._transient(point)
        curves = [(name_latex(name), name, setting.unit(name)) for name in setting.coordinates]
        rest = {name: setting.value(each, point) for name, each in self.rest.items()}
        rows, end = [], response.times[-1]
        for name, final in rest.items():
            unit, (time, extreme) = setting.unit(name), response.peak(name)
            settled = response.settling_time(name, final) if final else end
            overshoots = abs(extreme) > 1.001 * abs(final)
            rows.append((
                maths(name),
                f"${shown(final, unit)}$",
                f"${shown(extreme, unit)}$ at ${shown(time, 's')}$" if overshoots else "none",
                f"${shown(float(f'{settled:.2g}'), 's')}$" if settled < 0.9 * end else "later",
            ))  # fmt: skip
        levels = {name_latex(name): final for name, final in rest.items()}
        alt = "The coordinates against time, from zero to their rest positions."
        figure = Figure(
            (transients.plot(transients.panels(response, curves, levels=levels, height=4.5), alt),),
            "The motion from zero. The dotted lines are the rest position.",
        )
        table = Table(("", "At rest", "Extreme", "Within 2\\% after"), tuple(rows), align="lrrr")
        prose = "Released from rest at zero, the system moves as follows."
        return "The transient", prose, [figure, table]


def _text(trees: Mapping[str, Tree]) -> str:
    return "; ".join(f"{name} = {to_text(each)}" for name, each in trees.items())
