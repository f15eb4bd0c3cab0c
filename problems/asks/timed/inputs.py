"""An input in time: as numbers, as formulas between its corners, and in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from dashpot.dynamics.signals import Signal
from dashpot.errors import InputError
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.framework.situation import Input, Situation, Values
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.writing.equations import name_latex, reread, shown

USUAL_SIZES = {"N": 1.0, "N*m": 1.0, "m": 0.1, "rad": 0.1}  # of an input that is given none
Piece = tuple[str, str]  # when it starts, and its formula in t


@dataclass(frozen=True)
class Excitation:
    name: str
    unit: str
    input: Input

    @property
    def names(self) -> list[str]:
        """The values that it needs, other than the one that bears its own name."""
        named = (self.input.amplitude, self.input.frequency)
        return [each for each in named if isinstance(each, str) and each not in ("", self.name)]

    @property
    def levels_off(self) -> bool:
        """Whether it dwells at its amplitude, so that a static deflection means something."""
        shape = self.input.shape
        return shape in ("step", "pulse", "trapezoid") or len(self.input.times) == 2

    @property
    def plateau(self) -> float:
        """A time at which it is at its amplitude, if it levels off."""
        times = self.input.times
        if self.input.shape in ("pulse", "trapezoid"):
            middle = len(times) // 2
            return (times[middle - 1] + times[middle]) / 2
        return max(times, default=0.0) + 1

    @property
    def jumps(self) -> bool:
        times = self.input.times
        sudden = times[0:1] == times[1:2] != () or times[2:3] == times[3:4] != ()
        return self.input.shape in ("step", "pulse") or sudden

    def has_value(self, values: Values) -> bool:
        return self.input.amplitude != "" or self.name in values

    def signal(self, values: Values) -> Signal:
        values = {self.name: USUAL_SIZES[self.unit], **values}
        amplitude, frequency = (
            values[each or self.name] if isinstance(each, str) else each
            for each in (self.input.amplitude, self.input.frequency or 0.0)
        )
        try:
            return Signal(self.input.shape, amplitude, self.input.times, frequency)
        except InputError as error:
            raise InputError(f"inputs.{self.name}.{error.place}", error.cause, error.cure) from None

    def pieces(self, values: Values, rate: bool = False) -> list[Piece]:
        """Its formulas, or those of its rate. It is zero before the first."""
        height, speed = self._amplitude(values), self._frequency(values)
        times = [_number(time) for time in self.input.times or (0.0,)]
        since = "t" if times[0] == "0" else f"(t - {times[0]})"
        phase = f"({speed}*{since})"
        endless = {
            "step": (height, "0"),
            "ramp": (f"{height}*{since}", height),
            "sine": (f"{height}*sin{phase}", f"{height}*{speed}*cos{phase}"),
            "one_minus_cosine": (f"{height}*(1 - cos{phase})", f"{height}*{speed}*sin{phase}"),
        }
        if len(times) == 1:
            return [(times[0], endless[self.input.shape][rate])]
        if self.input.shape == "pulse":
            return [(times[0], "0" if rate else height), (times[1], "0")]
        corners = self.input.times
        rise = _over(corners[1] - corners[0])
        found = [(f"{height}*{since}{rise}", f"{height}{rise}"), (height, "0")]
        if len(times) == 4:
            fall = _over(corners[3] - corners[2])
            found += [(f"{height}*({times[3]} - t){fall}", f"-{height}{fall}"), ("0", "0")]
        lasting = zip(times, [*times[1:], ""], found, strict=True)
        return [(start, formulas[rate]) for start, end, formulas in lasting if start != end]

    def words(self, values: Values) -> str:
        signal, name = self.signal(values), f"${name_latex(self.name)}$"
        height = shown(signal.amplitude, self.unit)
        if self.input.amplitude in self.names:
            height = name_latex(str(self.input.amplitude))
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
        if self.input.amplitude in self.names:
            return str(self.input.amplitude)
        amplitude = self.signal(values).amplitude
        return _number(amplitude) if amplitude >= 0 else f"({_number(amplitude)})"

    def _frequency(self, values: Values) -> str:
        named = self.input.frequency in self.names
        return str(self.input.frequency) if named else _number(self.signal(values).frequency)


def excitations(situation: Situation, setting: Setting) -> Iterator[Excitation]:
    felt = {name for row in setting.equations.rows for name in row}
    for name in setting.inputs:
        # A damper would answer a step of displacement with an impulse.
        usual = Input("ramp", times=(0.0, 1.0)) if f"{name}'" in felt else Input()
        yield Excitation(name, setting.unit(name), situation.inputs.get(name, usual))


def _number(value: float) -> str:
    return f"{value:.10g}"


def _over(duration: float) -> str:
    return "" if duration == 1 else f"/{_number(duration)}"
