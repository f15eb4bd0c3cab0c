"""`bode`: the straight-line plot of the gain, as its first line, its corners and its slopes."""

from collections.abc import Iterator
from dataclasses import replace

from dashpot.documents.tree import Figure
from dashpot.dynamics.numeric.asymptotes import StraightLines, straight_lines
from dashpot.dynamics.numeric.frequency import decibels, gain_in_decibels
from dashpot.grader.key import Mistake
from dashpot.problems.asks.bode.mistakes import is_near, wrong_plots
from dashpot.problems.asks.bode.plots import drawn_on_axes, empty_axes
from dashpot.problems.asks.bode.working import level, working
from dashpot.problems.asks.framework.ask import typing_guide
from dashpot.problems.asks.framework.channel import ChannelAsk
from dashpot.problems.asks.framework.mistakes import distinct, plausible, solved
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.numbers import shown

# No plot has these slopes, so the example is nobody's answer.
_EXAMPLE = "gain = 7.5 dB; corners = [1.5, 85] rad/s; slopes = [10, -30, -50] dB/decade"


class Bode(ChannelAsk):
    find = "the straight-line Bode plot"
    lesson = Lesson(
        topic="Bode plots",
        approach="Write the transfer function in Bode form, and add the asymptotes of its factors.",
        relation=r"20\log_{10}|G_1 G_2| = 20\log_{10}|G_1| + 20\log_{10}|G_2|",
        why="In decibels the gains of factors add, so a few straight lines show which "
        "frequencies a system passes, and which it rejects.",
        pitfall=r"The corner of $1 + \tau s$ is at $1/\tau$, not at $\tau$.",
    )

    def pose(self, values: Values) -> Part:
        try:
            lines = straight_lines(self.transfer(values))
        except ArithmeticError:
            cause = f"with these values, {self.cause} has no effect on the output"
            raise self.refuse(cause, "Change the values, or choose another output.") from None
        follows = self.follows_by("bode", values, {})
        mistakes = distinct(self._mistakes(values, lines), lines.text)
        key = self.view.key("bode", lines.text, {}, mistakes, follows)
        prompt = (
            f"Draw the straight-line Bode plot of the gain {self.channel}"
            f"{'' if self.subject.in_numbers else ', both in SI units'}. Give the gain of its "
            "first (lowest-frequency) line at $\\omega = 1$ rad/s, in dB, extending that line if "
            "need be; its corners, in rad/s; and the slope of each line from left to right, in dB "
            "per decade."
        )
        entry = Entry(typing_guide("Like", _EXAMPLE), "gain = \ncorners = \nslopes = ", 3)
        part = self.new_part(prompt, key, _result(lines), entry, 3, room=2)
        part = replace(part, graph_paper=(Figure((empty_axes(lines),)),))
        return replace(part, drawn=lambda: (Figure((drawn_on_axes(lines),)),))

    def unfair(self, values: Values) -> list[str]:
        return [] if self.transfer(values) else [f"{self.cause} has no effect on the output"]

    def _mistakes(self, values: Values, right: StraightLines) -> Iterator[Mistake]:
        found = list(wrong_plots(self.transfer(values)))
        models = solved(plausible(self), lambda x: straight_lines(self.transfer_of(x, values)))
        found += [(each.id, lines, each.say, each.hint) for each, lines in models]
        for id, lines, say, hint in found:
            if not is_near(lines, right):
                yield Mistake(id, lines.text, say, hint)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.transfer_steps(values)
        yield from working(self.transfer(values), answer)

    def check(self, values: Values) -> str:
        transfer = self.transfer(values)
        lines = straight_lines(transfer)
        far = 100 * max(lines.corners, default=1)
        exact, drawn = level(gain_in_decibels(transfer, far)), level(lines.level(far))
        return (
            f"Far above any corner, at ${shown(far, 'rad/s')}$, putting $s = j\\omega$ into $G(s)$ "
            f"gives ${exact}$, and the last line of the plot gives ${drawn}$."
        )


def _result(lines: StraightLines) -> list[str]:
    corners, slopes = (",\\ ".join(map(shown, each)) for each in (lines.corners, lines.slopes))
    corners = f"{corners}\\ \\mathrm{{rad/s}}" if corners else "\\text{none}"
    return [
        f"\\text{{gain}} &= {level(decibels(lines.gain))}",
        f"\\text{{corners}} &= {corners}",
        f"\\text{{slopes}} &= {slopes}\\ \\mathrm{{dB/decade}}",
    ]
