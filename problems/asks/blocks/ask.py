"""`blocks`: a block diagram, with blanks to fill in or of the student's own making."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from pydantic import Field
from sympy import S, Symbol

from dashpot.documents.tree import Equations, Figure, Listing, Paragraph
from dashpot.drawing.blocks import block_diagram as draw
from dashpot.dynamics.blocks import Branch, Chain, Diagram, block_diagram
from dashpot.dynamics.symbols import GRAVITY
from dashpot.grader.follow_through.follows import same_model
from dashpot.grader.kinds.blocks import blocks_key
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.blocks.wiring import Wiring
from dashpot.problems.asks.eom import recalled
from dashpot.problems.asks.framework.ask import Lesson, Question, typing_guide
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.state_space import undivided
from dashpot.problems.domains.lumped import names as naming
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import negated, product_of, sum_of
from dashpot.problems.writing.equations import (
    Step,
    listed,
    listed_names,
    maths,
    name_latex,
    plural,
    sentence,
    worked,
)

BLANKS_IN_A_ROW = 6

MOST_BLANKS = 80


class BlockOptions(Strict):
    own: bool = Field(False, description="Students type a diagram of their own, with no blanks.")
    merge: bool = Field(True, description="The weight and the loads on a body are one input.")


class BlockDiagram(Question):
    Options = BlockOptions
    find = "a block diagram"
    lesson = Lesson(
        topic="block diagrams",
        approach="Form each highest derivative at a summing junction, and integrate it.",
        relation=r"\dot{x} = \int \ddot{x}\,dt, \qquad x = \int \dot{x}\,dt",
        why="The outputs of the integrators are the states, so feeding them back through gains "
        "rebuilds every force.",
        pitfall="The gain after a summing junction is the reciprocal of the mass, not the mass.",
    )

    def derive(self) -> None:
        setting, write = self.setting, self.write
        self.diagram = block_diagram(self.system, self.options.merge)
        self._in_words = not self.system.model.ties and all(
            chain.gain != 1 and setting.unit(chain.coordinate) == "m"
            for chain in self.diagram.chains
        )
        if not self._in_words:
            self.diagram = _with_gravity_as_input(block_diagram(self.system, merge=False))
        if not all(chain.feeds for chain in self.diagram.chains):
            raise self.refuse("nothing acts on one of the bodies", "Add a force or a connector.")
        self.wiring = Wiring(self.diagram, {*setting.names.symbols, *setting.names.varying})
        self.merged = {
            name: each for name, each in self.diagram.inputs.items() if str(each) != name
        }
        gains = {name: write.text(gain) for name, gain in self.wiring.gains.items()}
        self.blanks = gains | self.wiring.signs
        if len(self.blanks) > MOST_BLANKS:
            cause = f"the diagram would have {len(self.blanks)} gains and signs"
            raise self.refuse(cause, f"Ask for it in a smaller system, with up to {MOST_BLANKS}.")
        key = blocks_key(
            setting.names,
            setting.model,
            self.wiring.formulas(write, blank=not self.options.own),
            None if self.options.own else self.blanks,
            {name: write.text(each) for name, each in self.merged.items()},
        )
        mistakes = (*setting.wrong_equations, *undivided(setting))
        self._key = replace(key, mistakes=mistakes, follows=same_model(self.sources))

    def part(self, values: Values) -> Part:
        return self._part

    @cached_property
    def _part(self) -> Part:
        inputs = " ".join(map(sentence, self._input_words()))
        coordinates = self.setting.coordinates
        outputs = f"{listed_names(coordinates)} as its {plural(coordinates, 'output')}"
        own = (
            f"a block diagram of the system, of gains, summing junctions and integrators, with "
            f"{outputs}."
        )
        if self.options.own:
            prompt: Blocks = (Paragraph(f"Make {own} {inputs}".strip()),)
            how = typing_guide("One signal on each line, like", "e = r - 3 w; w = int(e)")
            entry = Entry(how, lines=2 + 3 * len(coordinates))
        else:
            text = (
                "Complete this block diagram of the system: give each gain, in symbols, and each "
            )
            text += f"sign at the summing junctions. {inputs}"
            prompt = (Paragraph(text.strip()), self._figure(blank=True))
            gain = next(iter(self.wiring.gains), "G1")
            how = typing_guide("Every blank by name, with + or - for a sign, like", f"{gain} = p/q")
            blank = "\n".join(f"{name} = " for name in self.blanks)
            entry = Entry(how, blank, 2 + len(self.blanks) // 5, names=tuple(self.blanks))
        return Part(
            self.name,
            prompt,
            self._key,
            self._result(),
            lambda: self._steps,
            weight=3,
            entry=entry,
            room=4 if self.options.own else 0.5,
            paper_prompt=(Paragraph(f"Draw {own} {inputs}".strip()),),
        )

    def _input_words(self) -> Iterator[str]:
        """In words where they can be, since a formula would give away part of an equation."""
        if not self._in_words:
            yield from (f"the input {maths(name)} is the constant $g$" for name in self.merged)
            return
        balances = {each.coordinate: each for each in self.setting.equations.balances}
        for chain in self.diagram.chains:
            for sign, name in chain.feeds:
                if name not in self.merged:
                    continue
                body = self.system.bodies[balances[chain.coordinate].body]
                assert body.along
                loads = [str(each) for each in self.merged[name].free_symbols]
                sources = [maths(each) for each in self.setting.inputs if each in loads]
                sources += ["the weight"] * ("g" in loads)
                heading, on = naming.way(body.along.times(sign)), naming.briefly(body.name)
                if len(sources) > 1:
                    yield (
                        f"the input {maths(name)} merges {listed(sources)}: it is their net "
                        f"force on {on}, positive {heading}"
                    )
                else:
                    yield (
                        f"the input {maths(name)} is the force with which {sources[0]} pulls "
                        f"{on} {heading}"
                    )

    def _figure(self, blank: bool) -> Figure:
        return Figure((draw(self.wiring.nodes(self.write, blank)),))

    def _result(self) -> Blocks:
        if self.options.own:
            return (Listing(self._key.text.replace("; ", "\n")),)
        lines = []
        gains = [
            f"\\text{{{name}}} = {self.write.latex(gain)}"
            for name, gain in self.wiring.gains.items()
        ]
        signs = [f"\\text{{{name}}} = {{{sign}}}" for name, sign in self.wiring.signs.items()]
        for blanks in (gains, signs):
            for index in range(0, len(blanks), BLANKS_IN_A_ROW):
                lines.append("& " + ", \\quad ".join(blanks[index : index + BLANKS_IN_A_ROW]))
        return (Equations(tuple(lines), boxed=True),)

    @cached_property
    def _steps(self) -> Blocks:
        return worked([*recalled(self), *self._own_steps()])

    def _own_steps(self) -> Iterator[Step]:
        inputs = [
            f"{name_latex(name)} &= {self.write.latex(each)}" for name, each in self.merged.items()
        ]
        prose = "Solve each equation for its highest derivative"
        prose += ", and gather what does not depend on the motion into an input." if inputs else "."
        lines = (*map(self._solved, self.diagram.chains), *inputs)
        yield "Highest derivatives", prose, [Equations(lines)]
        prose = (
            "A summing junction forms each right side, and integrators turn it into the "
            "coordinate. Their outputs come back through gains to make the terms of the sums. "
            "Any diagram that implies the same equations is as good."
        )
        yield "Wire it up", prose, [self._figure(blank=False), *self._part.answer]

    def _solved(self, chain: Chain) -> str:
        write, terms = self.write, []
        branches = {branch.name: branch for branch in self.diagram.branches}
        for sign, name in chain.feeds:
            if branch := branches.get(name):
                term = product_of([write.tree(branch.gain), write.members(branch.sources)])
            else:
                term = write.name(name)
            terms.append(term if sign > 0 else negated(term))
        right = product_of([write.tree(chain.gain), sum_of(terms)])
        return f"{name_latex(chain.coordinate + chr(39) * chain.order)} &= {to_latex(right)}"


def _with_gravity_as_input(diagram: Diagram) -> Diagram:
    """Each weight as a gain on g, where only a formula could say what the weight's input is."""
    weights = {name: each for name, each in diagram.inputs.items() if each.has(GRAVITY)}
    if not weights:
        return diagram
    source = Symbol(next(iter(weights)))
    gains = {name: f"weight {name}" for name in weights}
    branches = (Branch(gains[n], each / GRAVITY, ((S.One, source),)) for n, each in weights.items())
    chains = tuple(
        replace(chain, feeds=tuple((sign, gains.get(name, name)) for sign, name in chain.feeds))
        for chain in diagram.chains
    )
    inputs = {name: each for name, each in diagram.inputs.items() if name not in weights}
    return Diagram(chains, (*diagram.branches, *branches), inputs | {source.name: GRAVITY})
