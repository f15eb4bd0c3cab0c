"""A system and all that is asked of it. It is derived once, and then posed in anyone's numbers."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from dashpot.documents.tree import Paragraph
from dashpot.dynamics.symbols import GRAVITY, LAPLACE
from dashpot.errors import InputError, suggest
from dashpot.grader.key import Names
from dashpot.mechanics.lumped.system import System
from dashpot.problems.asks.framework.ask import Question
from dashpot.problems.asks.framework.situation import Situation, Values
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.asks.table import ASKS
from dashpot.problems.asks.timed.ask import Timed
from dashpot.problems.asks.timed.inputs import excitations
from dashpot.problems.domains.lumped import names as naming
from dashpot.problems.domains.lumped import statement
from dashpot.problems.systems.commentary import commentary
from dashpot.problems.variant import Blocks, Commentary, Part
from dashpot.problems.writing.equations import listed, listed_names, name_latex, plural, sentence

IN_SYMBOLS = ("fbd", "eom", "state_space", "equilibrium", "driving_force")


class Exercise:
    """Wherever a method takes `numbers`, they are one student's values for each situation."""

    def __init__(
        self, system: System, situations: Sequence[Situation], symbols: Sequence[str] = ()
    ) -> None:
        self.situations = tuple(situations)
        systems = list(dict.fromkeys(each.system for each in situations))
        self.shown = systems[0] if len(systems) == 1 else system
        self.names = _names(self.shown, self.situations, symbols)
        self.meanings = naming.meanings(system)
        settings = {each: Setting(each, self.names) for each in systems}
        self._settings = [settings[each.system] for each in situations]
        self.questions: list[Question] = []
        for index, situation in enumerate(situations):
            for ask in situation.asks:
                if ask.kind not in ASKS:
                    raise InputError(
                        "ask", f"there is no ask named {ask.kind!r}", suggest(ask.kind, ASKS)
                    )
                question = ASKS[ask.kind](
                    ask, index, situation, self._settings[index], self.questions
                )
                self.questions.append(question)

    @cached_property
    def used(self) -> tuple[str, ...]:
        """The names of the values that these situations need."""
        names = [name for question in self.questions for name in question.needs]
        for situation, setting in zip(self.situations, self._settings, strict=True):
            weighed = statement.has_weight(setting.system) and setting.system.zero == "relaxed"
            names += [name for name in setting.system.parameters if weighed or name != GRAVITY.name]
            names += [
                name
                for each in excitations(situation, setting)
                for name in (each.name, *each.names)
            ]
        return tuple(dict.fromkeys(names))

    def statement(self) -> Blocks:
        return self._statement

    def conventions(self) -> Blocks:
        return self._statement[1:]

    @cached_property
    def _statement(self) -> Blocks:
        return Paragraph(statement.describe(self.shown)), Paragraph(
            statement.conventions(self.shown)
        )

    def intro(self, index: int, numbers: Sequence[Values]) -> Blocks:
        """How this situation differs from the statement, and what its inputs do."""
        text = " ".join(map(sentence, self._differences(index, numbers[index])))
        return (Paragraph(text),) if text else ()

    def parts(self, index: int, numbers: Sequence[Values]) -> tuple[Part, ...]:
        own = (question for question in self.questions if question.section == index)
        return tuple(each.compared(each.part(numbers[index]), numbers) for each in own)

    def unfair(self, numbers: Sequence[Values]) -> tuple[str, ...]:
        """Every reason to draw other numbers, in words that do not depend on them."""
        reasons = (
            reason for each in self.questions for reason in each.unfair(numbers[each.section])
        )
        return tuple(dict.fromkeys(reasons))

    def commentary(self, numbers: Sequence[Values]) -> Commentary:
        return commentary(self.questions, numbers)

    def _differences(self, index: int, values: Values) -> Iterator[str]:
        situation, setting = self.situations[index], self._settings[index]
        system, described = setting.system, self.shown
        changed = [body for name, body in system.bodies.items() if body != described.bodies[name]]
        yield from statement.restraints(system, changed)
        present = {each.name for each in system.loads} | {each.name for each in system.spans}
        symbols = {each.name: str(each.symbol) for each in described.loads}
        symbols |= {each.name: str(each.symbol) for each in described.spans}
        gone = dict.fromkeys(symbol for name, symbol in symbols.items() if name not in present)
        settings = [f"${name_latex(name)} = 0$" for name in gone]
        settings += [
            f"${name_latex(name)} = {setting.stated(name, values[name])}$"
            for name in situation.changed
            if name in values and name in {*system.parameters, *system.variables}
        ]
        if settings:
            yield f"here {listed(settings)}"
        yield from self._signals(index, values)

    def _signals(self, index: int, values: Values) -> Iterator[str]:
        situation = self.situations[index]
        asked = [each for each in self.questions if each.section == index]
        inputs = list(excitations(situation, self._settings[index]))
        if any(isinstance(each, Timed) for each in asked):
            yield from (f"the input {each.words(values)}" for each in inputs)
        elif any(each.kind == "driving_force" for each in asked):
            inputs = [each for each in inputs if each.name in situation.inputs]
            yield from (f"for example, {each.words(values)}" for each in inputs)
        else:
            return
        if inputs and any(each.kind in IN_SYMBOLS for each in asked):
            names = listed_names(each.name for each in inputs)
            yield f"in symbolic answers, keep {names} as {plural(inputs, 'a symbol', 'symbols')}"


def _names(system: System, situations: Sequence[Situation], symbols: Sequence[str]) -> Names:
    """Those of the whole problem, so that no part's list gives its answer away."""
    systems = (system, *(each.system for each in situations))
    own = dict.fromkeys(name for each in systems for name in each.parameters)
    varying = dict.fromkeys(name for each in systems for name in each.variables)
    constants = dict.fromkeys([*own, *(name for name in symbols if name not in varying)])
    if any(ask.kind == "transfer_function" for each in situations for ask in each.asks):
        constants[LAPLACE.name] = None
    return Names(tuple(constants), tuple(varying), tuple(own))
