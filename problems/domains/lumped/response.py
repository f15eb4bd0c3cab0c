"""`equilibrium` and `response`, with what mechanics adds to their keys."""

import numpy as np

from dashpot.dynamics.algebra import ONE
from dashpot.dynamics.analysis import matrix_of, numbers, simulate
from dashpot.dynamics.symbols import base_name
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.equilibrium import Equilibrium
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.timed.response import TimeResponse
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.numbers import cleaned, shown
from dashpot.problems.writing.words import name_latex


class Statics(Equilibrium):
    is_static = True
    lesson = Lesson(
        topic="static equilibrium",
        approach="At rest every derivative vanishes, which leaves linear equations for the "
        "position.",
        relation=r"\dot{x} = \ddot{x} = 0 \implies \sum f = 0",
        why="Dampers and inertia act only while something moves, so the springs alone decide "
        "where a system rests.",
        pitfall="A coordinate is not the stretch of a spring, unless its other end is fixed.",
    )

    def cure(self) -> str:
        if self.subject.system.zero == "relaxed":
            return "Add a force, or leave it out."
        return 'Add a force, or use zero = "relaxed".'

    def pitfall(self) -> str:
        for mistake in self.wrong_rests:
            if mistake.id.startswith("one-spring"):
                ((name, wrong),) = mistake.wrong.items()
                return (
                    f"It is tempting to divide a load by one stiffness, as in ${name_latex(name)} "
                    f"= {self.write.latex(wrong)}$. That is only the stretch of a spring that "
                    "carries just that load. Solving all the balances together gives "
                    f"${name_latex(name)} = {to_latex(self.trees[name])}$."
                )
        return ""


class Motion(TimeResponse):
    def check(self, values: Values) -> str:
        """Checks the work of the loads against the energy stored and lost, by integration."""
        if self.is_simulated or any(x.waveform.shape == "impulse" for x in self.excitations):
            return ""
        model, rows, names = self.model, self.equations.rows, self.coordinates
        sources = list(dict.fromkeys(n for row in rows for n in row if base_name(n) not in names))
        if model.driven or not sources or not all(each.storage for each in self.equations.balances):
            return ""
        end = self.curves(values)[0].peak[0] or self.until(values)
        response = simulate(model, values, self.signals(values), end, self.start(values))
        stiffness, damping, mass = (matrix_of(model, order, values) for order in range(3))
        times = response.times
        places, speeds = (np.array([response.of(n + prime) for n in names]) for prime in ("", "'"))
        levels = np.array([np.ones_like(times) if n == ONE else response.of(n) for n in sources])
        work, lost = (
            float(np.trapezoid((force * speeds).sum(axis=0), times))
            for force in (-numbers(model, rows, sources, values) @ levels, damping @ speeds)
        )
        stored = (speeds * (mass @ speeds) + places * (stiffness @ places)).sum(axis=0) / 2
        gained = float(stored[-1] - stored[0])
        done, kept, taken, together = (
            shown(float(f"{each:.3g}"), "J")
            for each in cleaned([work, gained, lost, gained + lost])
        )
        return (
            f"Up to $t = {shown(end, 's')}$ the loads do ${done}$ of work, by integrating force "
            f"times velocity along the response. The energy stored has then changed by ${kept}$, "
            f"and damping has taken ${taken}$: together ${together}$."
        )
