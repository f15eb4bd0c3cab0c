"""`blocks`: a block diagram, with blanks to fill in or of the student's own making."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pydantic import Field
from sympy import Expr, S, Symbol

from dashpot.documents.tree import Equations, Figure, Listing, Paragraph
from dashpot.drawing.blocks import block_diagram as draw
from dashpot.dynamics.blocks import Branch, Chain, Diagram, block_diagram
from dashpot.grader.follow_through.follows import same_model
from dashpot.grader.key import Key
from dashpot.grader.kinds.blocks import blocks_key
from dashpot.notation.tree import Tree, negated
from dashpot.notation.values.substitution import latex_in_numbers, substituted
from dashpot.problems.asks.blocks.wiring import Wiring
from dashpot.problems.asks.framework.ask import SymbolicAsk, typing_guide
from dashpot.problems.asks.framework.mistakes import undivided
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part, named_entry
from dashpot.problems.writing.bridge import product_of, sum_of
from dashpot.problems.writing.equations import named_lines
from dashpot.problems.writing.words import listed_names, maths, plural, sentence

BLANKS_IN_A_ROW = 6
MOST_BLANKS = 80


class BlockOptions(Strict):
    own: bool = Field(False, description="Students type a diagram of their own, with no blanks.")
    merge: bool = Field(True, description="The weight and the loads on a body are one input.")


class BlockDiagram(SymbolicAsk):
    Options = BlockOptions
    find = "a block diagram"
    lesson = Lesson(
        topic="block diagrams",
        approach="Form each highest derivative at a summing junction, and integrate it.",
        relation=r"x = \int \dot{x}\,dt",
        why="The outputs of the integrators are the states, so feeding them back through gains "
        "rebuilds every term.",
        pitfall="The gain after a summing junction is the reciprocal of the leading coefficient.",
    )

    def derive(self) -> None:
        self.diagram, names = self.draw_up(), self.view.names
        if not all(chain.feeds for chain in self.diagram.chains):
            raise self.refuse(f"nothing acts on one {self.words.element}", self.words.add_input)
        self.wiring = Wiring(self.diagram, {*names.symbols, *names.varying})
        self.merged = _formula_inputs(self.diagram)
        gains = {name: self.write.text(gain) for name, gain in self.wiring.gains.items()}
        self.blanks = gains | self.wiring.signs
        if len(self.blanks) > MOST_BLANKS:
            cause = f"the diagram would have {len(self.blanks)} gains and signs"
            raise self.refuse(cause, f"Ask for it in a smaller system, with up to {MOST_BLANKS}.")

    def draw_up(self) -> Diagram:
        """The diagram. A constant term is a gain on its bias, as a formula would give it away."""
        diagram = block_diagram(self.model, merge=False)
        constants = _formula_inputs(diagram)
        inputs = {name: each for name, each in diagram.inputs.items() if name not in constants}
        branches, sources = [], dict[Expr, str]()
        for name, each in constants.items():
            bias = next((bias for bias in map(Symbol, self.model.bias) if each.has(bias)), S.One)
            source = sources.setdefault(bias, name)
            inputs[source] = bias
            branches.append(Branch(f"bias {name}", each / bias, ((S.One, Symbol(source)),)))

        def rewired(chain: Chain) -> Chain:
            feeds = ((sign, f"bias {n}" if n in constants else n) for sign, n in chain.feeds)
            return replace(chain, feeds=tuple(feeds))

        return Diagram(tuple(map(rewired, diagram.chains)), (*diagram.branches, *branches), inputs)

    def input_words(self) -> Iterator[str]:
        for name, each in self.merged.items():
            yield f"the input {maths(name)} is the constant ${self.write.latex(each)}$"

    def pose_once(self) -> Part:
        view, write, own = self.view, self.write, self.options.own
        signals = self.wiring.formulas(write, blank=not own)
        given = {name: write.text(each) for name, each in self.merged.items()}
        key = blocks_key(view.names, view.text, signals, None if own else self.blanks, given)
        mistakes = (*view.wrong_equations, *undivided(self))
        key = replace(key, mistakes=mistakes, follows=same_model(self.sources))
        inputs = " ".join(map(sentence, self.input_words()))
        task = "a block diagram of the system, of gains, summing junctions and integrators, with "
        task += f"{listed_names(self.coordinates)} as its {plural(self.coordinates, 'output')}."
        task = f"{task} {inputs}".strip()
        if own:
            how = typing_guide("One signal on each line, like", "e = r - 3 w; w = int(e)")
            entry = Entry(how, lines=2 + 3 * len(self.coordinates))
            answer = [Listing(key.text.replace("; ", "\n"))]
            task += " Give its gains in numbers." * self.in_numbers
            task += " Every loop must hold an integrator." * view.is_linearized
            part = self.new_part(f"Make {task}", key, answer, entry, 3, room=4)
        else:
            text = "Complete this block diagram of the system: give each gain, in symbols, and "
            text += f"each sign at the summing junctions. {inputs}"
            gain = next(iter(self.wiring.gains), "G1")
            how = typing_guide("Every blank by name, with + or - for a sign, like", f"{gain} = p/q")
            entry = named_entry(self.blanks, how, 2 + len(self.blanks) // 5)
            prompt = (Paragraph(text.strip()), self._figure(blank=True))
            part = self.new_part(prompt, key, self._filled_in(self.write.latex), entry, 3, room=0.5)
        return replace(part, paper_prompt=(Paragraph(f"Draw {task}"),))

    def posed(self, values: Values) -> Part:
        return replace(super().posed(values), drawn=lambda: (self._drawn(values),))

    def _drawn(self, values: Values) -> Figure:
        if not self.in_numbers:
            return self._figure(blank=False)
        return Figure((draw(self.wiring.filled(self._in_numbers(self.view.constants(values)))),))

    def _in_numbers(self, constants: Values) -> Callable[[Expr], str]:
        return lambda gain: latex_in_numbers(substituted(self.write.tree(gain), constants))

    def _figure(self, blank: bool) -> Figure:
        return Figure((draw(self.wiring.nodes(self.write, blank)),))

    def answer_in_numbers(self, key: Key, constants: Values) -> Blocks:
        if self.options.own:
            return (Listing(key.text.replace("; ", "\n")),)
        return (Equations(tuple(self._filled_in(self._in_numbers(constants))), boxed=True),)

    def _filled_in(self, latex: Callable[[Expr], str]) -> Iterator[str]:
        gains = [f"\\text{{{n}}} = {latex(at)}" for n, at in self.wiring.gains.items()]
        signs = [f"\\text{{{name}}} = {{{sign}}}" for name, sign in self.wiring.signs.items()]
        for blanks in (gains, signs):
            for index in range(0, len(blanks), BLANKS_IN_A_ROW):
                yield "& " + ", \\quad ".join(blanks[index : index + BLANKS_IN_A_ROW])

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        yield from self.recalled
        prose = "Solve each equation for its highest derivative"
        prose += ", and gather what does not depend on the states into an input" * bool(self.merged)
        chains = self.diagram.chains
        solved = {each.coordinate + "'" * each.order: self._sum(each) for each in chains}
        lines = named_lines(solved | self.write.trees(self.merged))
        yield "Highest derivatives", f"{prose}.", [Equations(lines)]
        prose = (
            "A summing junction forms each right side, and integrators turn it into the "
            f"{self.words.coordinate}. Their outputs come back through gains to make the terms of "
            "the sums. Any diagram that implies the same equations is as good."
        )
        yield "Wire it up", prose, [self._figure(blank=False), *answer]

    def _sum(self, chain: Chain) -> Tree:
        write, terms = self.write, []
        branches = {branch.name: branch for branch in self.diagram.branches}
        for sign, name in chain.feeds:
            if branch := branches.get(name):
                term = product_of([write.tree(branch.gain), write.members(branch.sources)])
            else:
                term = write.tree(Symbol(name))
            terms.append(term if sign > 0 else negated(term))
        return product_of([write.tree(chain.gain), sum_of(terms)])


def _formula_inputs(diagram: Diagram) -> dict[str, Expr]:
    return {name: each for name, each in diagram.inputs.items() if str(each) != name}
