"""An input in time: as numbers, as formulas between its corners, and in words."""

from dataclasses import dataclass

from dashpot.dynamics.model import Quantity
from dashpot.dynamics.signals import Signal
from dashpot.notation.calculus import time_derivative
from dashpot.notation.latex import to_latex
from dashpot.notation.printing import to_text
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.situation import Waveform
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.bridge import reread
from dashpot.problems.writing.listings import Piece
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import name_latex


@dataclass(frozen=True)
class Excitation:
    """One input of a model, and how it varies."""

    name: str
    quantity: Quantity
    waveform: Waveform

    @property
    def names(self) -> list[str]:
        """The names of the values that its amplitude and frequency use, except its own name."""
        named = (self.waveform.amplitude, self.waveform.frequency)
        return [each for each in named if isinstance(each, str) and each not in ("", self.name)]

    @property
    def levels_off(self) -> bool:
        """Whether it dwells at its amplitude, so that a static deflection means something."""
        shape = self.waveform.shape
        return shape in ("step", "pulse", "trapezoid") or len(self.waveform.times) == 2

    @property
    def plateau(self) -> float:
        """A time at which it is at its amplitude, if it levels off."""
        times = self.waveform.times
        if self.waveform.shape in ("pulse", "trapezoid"):
            middle = len(times) // 2
            return (times[middle - 1] + times[middle]) / 2
        return max(times, default=0.0) + 1

    @property
    def jumps(self) -> bool:
        times = self.waveform.times
        sudden = times[0:1] == times[1:2] != () or times[2:3] == times[3:4] != ()
        return self.waveform.shape in ("step", "pulse") or sudden

    def has_value(self, values: Values) -> bool:
        return self.waveform.amplitude != "" or self.name in values

    def signal(self, values: Values) -> Signal:
        values = {self.name: self.quantity.usual, **values}
        amplitude, frequency = (
            values[each or self.name] if isinstance(each, str) else each
            for each in (self.waveform.amplitude, self.waveform.frequency or 0.0)
        )
        return Signal(self.waveform.shape, amplitude, self.waveform.times, frequency)

    def pieces(self, values: Values, rate: int = 0) -> list[Piece]:
        """Its formula, or a derivative's, for each interval of time. Before them it is zero."""
        if rate > 1:
            lower = self.pieces(values, rate - 1)
            return [(start, to_text(time_derivative(reread(text), ()))) for start, text in lower]
        height, speed = self._amplitude(values), self._frequency(values)
        times = [_number(time) for time in self.waveform.times or (0.0,)]
        since = "t" if times[0] == "0" else f"(t - {times[0]})"
        phase = f"({speed}*{since})"
        endless = {
            "step": (height, "0"),
            "ramp": (f"{height}*{since}", height),
            "sine": (f"{height}*sin{phase}", f"{height}*{speed}*cos{phase}"),
            "one_minus_cosine": (f"{height}*(1 - cos{phase})", f"{height}*{speed}*sin{phase}"),
        }
        if len(times) == 1:
            return [(times[0], endless[self.waveform.shape][rate])]
        if self.waveform.shape == "pulse":
            return [(times[0], "0" if rate else height), (times[1], "0")]
        corners = self.waveform.times
        rise = _over(corners[1] - corners[0])
        found = [(f"{height}*{since}{rise}", f"{height}{rise}"), (height, "0")]
        if len(times) == 4:
            fall = _over(corners[3] - corners[2])
            found += [(f"{height}*({times[3]} - t){fall}", f"-{height}{fall}"), ("0", "0")]
        lasting = zip(times, [*times[1:], ""], found, strict=True)
        return [(start, formulas[rate]) for start, end, formulas in lasting if start != end]

    def words(self, values: Values) -> str:
        signal, name = self.signal(values), f"${name_latex(self.name)}$"
        height = shown(signal.amplitude, self.quantity.unit)
        if self.waveform.amplitude in self.names:
            height = name_latex(str(self.waveform.amplitude))
        times = [f"$t = {shown(time, 's' * bool(time))}$" for time in signal.times or (0.0,)]
        before = f"{name} is zero until {times[0]}" if any(signal.times[:1]) else ""
        if signal.shape == "step":
            return f"{name} steps from zero to ${height}$ at {times[0]}, and stays there"
        if signal.shape == "pulse":
            return f"{name} is ${height}$ from {times[0]} to {times[1]}, and zero otherwise"
        if self.levels_off:
            rise = f"{before}, rises" if before else f"{name} rises from zero"
            rise += f" steadily to ${height}$ at {times[1]}"
            if signal.shape == "ramp":
                return f"{rise}, and stays there"
            return (
                f"{rise}, stays there until {times[2]}, falls steadily to zero at {times[3]}, "
                "and then stays zero"
            )
        ((_, formula),) = self.pieces(values)
        law = to_latex(reread(formula))
        law = f"${name_latex(self.name)} = {law}$"
        if len(self.names) < (1 if signal.shape == "ramp" else 2):
            law += " in SI units"
        return f"{before}, and then {law}" if before else f"{law} from $t = 0$"

    def _amplitude(self, values: Values) -> str:
        if self.waveform.amplitude in self.names:
            return str(self.waveform.amplitude)
        amplitude = self.signal(values).amplitude
        return _number(amplitude) if amplitude >= 0 else f"({_number(amplitude)})"

    def _frequency(self, values: Values) -> str:
        named = self.waveform.frequency in self.names
        return str(self.waveform.frequency) if named else _number(self.signal(values).frequency)


def excitations(ask: Ask) -> list[Excitation]:
    def of(name: str) -> Excitation:
        # Where its rate is felt, a step would make an impulse.
        usual = Waveform("ramp", times=(0.0, 1.0)) if f"{name}'" in ask.view.felt else Waveform()
        return Excitation(name, ask.model.variables[name], ask.situation.inputs.get(name, usual))

    return list(map(of, ask.model.inputs))


def _number(value: float) -> str:
    return f"{value:.10g}"


def _over(duration: float) -> str:
    return "" if duration == 1 else f"/{_number(duration)}"
