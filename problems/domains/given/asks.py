"""What a given model changes in the asks: none may be answered by copying the question."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property

from dashpot.dynamics.input_output import InputOutput
from dashpot.errors import InputError
from dashpot.grader.key import Key
from dashpot.problems.asks.damping import Damping
from dashpot.problems.asks.equilibrium import Equilibrium
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.io_equation import InputOutputEquation
from dashpot.problems.asks.state_space import StateEquations
from dashpot.problems.asks.states import StateCount, States
from dashpot.problems.asks.transfer_function import TransferFunction
from dashpot.problems.domains.given.subject import GivenSubject
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.words import in_words, listed_names, name_latex

COPIED = "the handout prints its answer"


class GivenEquations(Ask):
    needs_linear = False

    def derive(self) -> None:
        raise self.refuse(COPIED, 'Ask for "state_space", "transfer_function" or "poles".')


class OfElements(Ask):
    needs_linear = False

    def derive(self) -> None:
        cure = "Describe the elements under [system], or write a question of your own."
        raise self.refuse("a given model has no elements", cure)


class GivenTransfer(TransferFunction):
    subject: GivenSubject

    def derive(self) -> None:
        super().derive()
        if self.subject.given.transfer and str(self.effect) == self.subject.given.output:
            raise self.refuse(COPIED, 'Ask for "io_equation", "state_space" or "poles".')


class GivenInputOutput(InputOutputEquation):
    subject: GivenSubject

    def derive(self) -> None:
        super().derive()
        given = self.subject.given
        if self.gives_model and given.transfer:  # on the scale that cross-multiplying leaves
            forms = [
                InputOutput(tuple(bottom), {given.inputs[0]: tuple(top)})
                for top, bottom in self.subject.system.polynomials
            ]
            self.equation, self.text = forms[0], self._text(forms[0])
            self.uncancelled = forms[-1] if self._can_be_typed(forms[-1]) else forms[0]
        elif self.gives_model and self.subject.is_linear:
            cure = 'Ask for "transfer_function", or give the model as a transfer_function.'
            raise self.refuse(COPIED, cure)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        if self.gives_model and self.subject.given.transfer:
            return self.subject.cross_multiplying(answer)
        return super().steps_once(answer)


class GivenStateEquations(StateEquations):
    """A canonical form will do, since the variables of a given model stand for nothing."""

    def key(self) -> Key:
        key = super().key()
        if self.fixed or not (self.outputs or self._with_output):
            return key
        more = {} if self.outputs else {"with_output": self._with_output}
        return replace(key, details={**key.details, "any_states": True, **more})

    @cached_property
    def _with_output(self) -> str:
        """The model with the C and D by which states that have no names are checked."""
        whole = copy(self)
        whole.options = self.options.model_copy(update={"form": "ABCD"})
        try:
            whole.derive()
        except InputError:
            return ""
        return whole.plain_key().text

    def _prompt(self) -> str:
        prompt = super()._prompt()
        if self.fixed or not (self.outputs or self._with_output):
            return prompt
        vector = f"\\mathbf{{{self.view.letter}}}"
        prompt += f" For a canonical form, leave out ${vector}$ and give "
        if self.outputs:
            return prompt + "only the matrices."
        output, inputs = name_latex(self.subject.watched[0]), self.model.inputs
        cause = "\\mathbf{u}" if inputs[1:] else name_latex(inputs[0])
        return prompt + f"also the $C$ and $D$ for which ${output} = C{vector} + D{cause}$."


class GivenEquilibrium(Equilibrium):
    subject: GivenSubject

    def derive(self) -> None:
        # An input with no value stays a symbol: at zero, a linear model would only rest at zero.
        if self.subject.is_linear and self.subject.given.valued != self.model.inputs:
            self.in_numbers = False
        super().derive()


class GivenDamping(Damping):
    def completed(self, values: Values) -> Values:
        values = super().completed(values)
        first, *others = (self.write.value(each, values) for each in self.coefficients)
        if any(each / first < 0 for each in others):
            cause = "an unstable model has no damping ratio"
            raise self.refuse(cause, 'Keep the coefficients positive, or ask for "poles".')
        return values


class _OfOrders(Ask):
    def _stores(self, answer: Blocks = ()) -> Step:
        free = self.view.states
        prose = f"The equations give every higher derivative from {listed_names(free)} and the "
        prose += f"inputs. That makes {in_words(len(free))} that can be set at will."
        return "The order", prose, answer


class GivenStateCount(_OfOrders, StateCount):
    def miscounts(self) -> list[tuple[str, int, str]]:
        highest = "The highest derivative is no state: its equation gives it."
        each = "A variable needs a state for each of its derivatives below the highest."
        count, unknowns = len(self.states), len(self.coordinates)
        return [("highest-too", count + unknowns, highest), ("one-each", unknowns, each)]


class GivenStates(_OfOrders, States):
    pass
