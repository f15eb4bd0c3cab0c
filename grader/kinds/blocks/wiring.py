"""A block diagram's signals as equations, and the rules for wiring one."""

from collections.abc import Collection, Sequence
from graphlib import CycleError, TopologicalSorter

from dashpot.grader.algebra.budget import ModelError
from dashpot.grader.algebra.linear import UNIT, Algebra, Linear, NonlinearError
from dashpot.notation.engineering.blocks import INTEGRAL, TypedSignal
from dashpot.notation.tree import ZERO, Symbol, Tree, number, substitute, symbols_in

STEP = Symbol("?step")  # the constant 1 as an input, so that differentiating loses no weight
_MOST_IN_A_ROW = 4  # integrators in one signal's formula


class MiswiredError(ModelError):
    """The signals are no block diagram. The argument says why."""


class Diagram:
    def __init__(self, signals: Sequence[TypedSignal], algebra: Algebra) -> None:
        self.algebra = algebra
        formulas: dict[Symbol, Tree] = {}
        for signal in signals:
            if signal.name in formulas:
                raise MiswiredError(f"{signal.name} is defined twice.")
            formulas[signal.name] = signal.formula
        # Each signal's formula as forms: what is added as it is, integrated once, twice, ...
        self.layers = {
            name: self._layers(name, tree) for name, tree in self._inlined(formulas).items()
        }
        self.names = list(dict.fromkeys(name.name for name in self.layers))
        self.integrated = [name.name for name, layers in self.layers.items() if layers[1:]]
        inner = [layers[1] for layers in self.layers.values() if layers[1:]]
        self.integrands = [signal.name for form in inner if len(form) == 1 for signal in form]

    @property
    def equations(self) -> list[Linear]:
        """Each signal's definition, differentiated until it has no integral."""
        algebra, equations = self.algebra, []
        for name, layers in self.layers.items():
            depth = len(layers) - 1
            rates = [algebra.rate(stepped(form), depth - n) for n, form in enumerate(layers)]
            terms = [(-algebra.one, rate) for rate in rates]
            own = {Symbol(name.name, name.order + depth): algebra.one}
            equations.append(algebra.combine((algebra.one, own), *terms))
        return equations

    def require_computable(
        self, outputs: Collection[str], inputs: Collection[str], known: Collection[Symbol]
    ) -> None:
        """Raise MiswiredError unless every signal can be computed from the inputs.

        `known` holds the inputs' derivatives that may be used as inputs too.
        """
        for output in outputs:
            if Symbol(output) not in self.layers:
                raise MiswiredError(f"The diagram has no signal {output}.")
        direct: dict[Symbol, list[Symbol]] = {}
        for name, layers in self.layers.items():
            if name.name in inputs:
                raise MiswiredError(f"{name} is an input, so the diagram cannot define it.")
            if name.order and not self._feed(name):
                raise MiswiredError(f"No integrator turns {name} into the signal below it.")
            direct[name] = list(layers[0])
            for signal in (signal for form in layers for signal in form):
                is_input = signal.name in inputs and (not signal.order or signal in known)
                if signal != UNIT and signal not in self.layers and not is_input:
                    direct[signal] = list(self._source_of_rate(signal))
        try:
            TopologicalSorter(direct).prepare()
        except CycleError as loop:
            names = ", ".join(sorted(set(map(str, loop.args[1]))))
            raise MiswiredError(f"The loop through {names} has no integrator in it.") from None

    def _feed(self, rate: Symbol) -> Linear | None:
        """What goes into the integrator whose output has this rate."""
        for times in range(1, rate.order + 1):
            layers = self.layers.get(Symbol(rate.name, rate.order - times), [])
            if len(layers) > times and not any(layers[:times]):
                return layers[times]
            if layers:
                break
        return None

    def _source_of_rate(self, signal: Symbol) -> Linear:
        """The signal that a rate stands for: with x = int(v), x' is another name for v."""
        feed = self._feed(signal)
        if feed is not None:
            return feed
        if signal.order:
            raise MiswiredError(
                f"Nothing gives {signal}: a diagram integrates, and never differentiates."
            )
        raise MiswiredError(f"{signal} is used, but it is no input and no line defines it.")

    def _inlined(self, formulas: dict[Symbol, Tree]) -> dict[Symbol, Tree]:
        """The formulas with each named constant put in, since it is a gain and not a signal."""
        varying = {*self.algebra.varying, INTEGRAL.name}
        for _ in range(2):
            gains = {
                name: tree
                for name, tree in formulas.items()
                if name.name not in self.algebra.vocabulary.varying
                and not any(symbol.name in varying for symbol in symbols_in(tree))
            }
            others = {name: tree for name, tree in formulas.items() if name not in gains}
            formulas = {name: substitute(tree, gains) for name, tree in others.items()}
        return formulas

    def _layers(self, name: Symbol, tree: Tree) -> list[Linear]:
        """The coefficients of the formula as a polynomial in the integrator."""
        algebra = self.algebra
        fault = MiswiredError(f"{name} needs more than gains, sums and integrators.")
        try:
            if INTEGRAL not in symbols_in(tree):
                return [algebra.linear(tree)]
            rest, layers = algebra.form(tree), list[Linear]()
            atoms = rest.ring.atoms_of(rest.numerator)
            inside = [atom for atom in atoms if atom.tree != INTEGRAL]
            inside += rest.ring.atoms_of(rest.denominator)
            if any(INTEGRAL in atom.symbols for atom in inside):
                raise fault
            while not layers or not rest.is_zero:
                if len(layers) > _MOST_IN_A_ROW:
                    raise fault
                layers.append(algebra.linear(substitute(rest.tree(), {INTEGRAL: ZERO})))
                rest = rest.derivative(INTEGRAL) / algebra.form(number(len(layers)))
        except NonlinearError:
            raise fault from None
        return layers


def stepped(form: Linear) -> Linear:
    return {STEP if signal == UNIT else signal: value for signal, value in form.items()}


def unstepped(form: Linear) -> Linear:
    kept = {s: value for s, value in form.items() if s == STEP or s.name != STEP.name}
    return {UNIT if signal == STEP else signal: value for signal, value in kept.items()}
