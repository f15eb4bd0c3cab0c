"""`fbd`: the forces on each body."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from pydantic import Field

from dashpot.documents.tree import Bullets, Equations, Figure, Paragraph, Table
from dashpot.drawing.mechanics.lumped.free_body import free_body
from dashpot.dynamics.model import Balance
from dashpot.grader.kinds import forces as keys
from dashpot.mechanics.bodies import Body, find_body
from dashpot.mechanics.directions import UP, sense_words
from dashpot.mechanics.lumped.forces import Arrow
from dashpot.mechanics.lumped.system import System, normal_forces
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import negated
from dashpot.problems.asks.framework.ask import SymbolicAsk, typing_guide
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.domains.lumped import names as naming
from dashpot.problems.domains.lumped.statement import has_weight
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import reread
from dashpot.problems.writing.equations import named_lines
from dashpot.problems.writing.words import briefly, listed, maths, plural, sentence

TURNING = ("clockwise", "counterclockwise")


class FreeBodyOptions(Strict):
    bodies: Words = Field((), description="The bodies to draw; by default all that are free.")


class FreeBodies(SymbolicAsk):
    Options = FreeBodyOptions
    needs_linear = False
    gives_model = keeps_inputs = True
    find = "the forces on each body"
    only_in_symbols = "the arrows of a free-body diagram are told apart by their symbols"
    lesson = Lesson(
        topic="free-body diagrams",
        approach="Cut each body free, and replace all that touches it by a force.",
        relation=r"f_k = k\,\Delta x, \qquad f_b = b\,\Delta\dot{x}",
        why="A massless spring or damper carries one tension from end to end, so it pulls the "
        "two bodies that it joins equally and oppositely.",
        pitfall="Drawing both ends of a connector in the same direction breaks Newton's third law.",
    )

    def derive(self) -> None:
        self.system: System = self.subject.system
        bodies, place = self.system.bodies, f"{self.place}.bodies"
        free = [body for body in bodies.values() if body.status == "free" and _is_seen(body)]
        self.bodies = [find_body(name, bodies, place) for name in self.options.bodies] or free
        for body in self.bodies:
            if body not in free:
                cause = f"{body.name} is not free to move here"
                raise self.refuse(cause, f"Use {', '.join(each.name for each in free)}.", "bodies")
        if not self.bodies:
            raise self.refuse("no body is free to move", "Leave it out of this section.")
        self._all_arrows = [arrow for body in self.bodies for arrow in self._arrows(body)]
        self._bodies = [self._free_body(body) for body in self.bodies]
        tied = [*self.view.constraints, *self._equal_tensions(), *self.view.held]
        self._key = keys.forces_key(self.view.names, self._bodies, tied)

    def pose_once(self) -> Part:
        names = listed(briefly(body.name) for body in self.bodies)
        diagrams = plural(self.bodies, "a free-body diagram", "free-body diagrams")
        turning = any(_turns(body) for body in self.bodies)
        request = f"Draw {diagrams} of {names}"
        each = plural(self.bodies, "it", "each")
        moments = "each torque and the moment of each force about its centre, as clockwise or "
        moments += "counterclockwise."
        listing = f" and list the forces on {each}, with their directions."
        if not any(body.moves for body in self.bodies):
            listing = f" and for {plural(self.bodies, 'it', 'each body')} list {moments}"
        elif turning:
            listing += f" For a body that turns, list {moments}"
        if any(body.across or body.slope for body in self._bodies):
            listing += " Forces across the line of motion may be left out."
        directions = {body.name: _directions(body) for body in self.bodies}
        one, other = (*directions[self.bodies[0].name],)[:2]
        blank = Figure(tuple(free_body(self.system, body.name) for body in self.bodies))
        how = typing_guide("One line for each body, like", f"body: P {one}, Q(y2 - y1) {other}")
        lines = "\n".join(f"{body.name}: " for body in self.bodies)
        entry = Entry(how, lines, len(self.bodies) + 1, bodies=directions, angles=self._angles())
        prompt, weight = f"{request},{listing}{self._remarks()}", 1 + len(self.bodies) / 2
        part = self.new_part(prompt, self._key, [self._result()], entry, weight, room=4)
        on_paper = (Paragraph(f"{request}, and label each arrow.{self._remarks()}"), blank)
        part = replace(part, hint=self._hint(), paper_prompt=on_paper)
        return replace(part, drawn=lambda: (self._diagrams,))

    def _arrows(self, body: Body) -> tuple[Arrow, ...]:
        return self.system.arrows[body.name]

    def _balances(self, body: Body) -> list[Balance]:
        return [each for each in self.model.balances if each.element == body.name]

    def _angles(self) -> dict[str, float]:
        """The angle in the figure of each direction word on a slope. Empty if the slopes differ."""
        slopes = {body.along.axis for body in self.bodies if body.along and body.along.angle}
        if len({slope.tilt for slope in slopes}) != 1:
            return {}
        slope = next(body.along for body in self.bodies if body.along and body.along.angle)
        return {slope.turned(turns).words: slope.turned(turns).degrees() for turns in range(4)}

    def _hint(self) -> str:
        if not any(len(arrow.size.argument) > 1 for arrow in self._all_arrows):
            return ""
        return "A spring or a damper feels the motion of one of its ends relative to the other."

    def _remarks(self) -> str:
        """The prompt's remarks on the names and signs of unknown forces, and on the weights."""
        remarks = naming.link_forces(self.system, [body.name for body in self.bodies])
        text = f" Write {'; '.join(remarks)}." if remarks else ""
        if any(span.needs_normal for span in self.system.spans):
            text += " In a force of dry friction, put in what the normal force equals."
        if self.system.zero == "equilibrium" and has_weight(self.system):
            text += " Leave out the weights and the static forces that balance them."
        return text

    def _free_body(self, body: Body) -> keys.FreeBody:
        moves, inertia = {}, {}
        for balance in self._balances(body):
            if balance.coordinate == body.moves and body.along:
                moves[body.moves] = body.along.words
            elif _turns(body):
                moves[body.turns] = sense_words(body.sense)
            if balance.storage:
                inertia[balance.coordinate] = to_text(self.write.members(balance.storage))
        acting: list[keys.Arrow] = []
        across: list[keys.Arrow] = []
        for arrow in self._arrows(body):
            if arrow.direction and body.along and arrow.kind != "normal":
                size = to_text(self.write.size(arrow.size))
                words = naming.element_words(arrow.element, self.system)
                found = keys.Arrow(size, self._heading(arrow, body), arrow.element, words)
                (acting if body.along.dot(arrow.direction) else across).append(found)
        moments = [each for each in self._balances(body) if each.coordinate == body.turns]
        for term in moments[0].terms if _turns(body) else ():
            words = naming.element_words(term.element, self.system)
            sense = sense_words(term.sign * body.sense)
            size = to_text(self.write.unsigned(term))
            acting.append(keys.Arrow(size, sense, term.element, words))
        slope = body.along if body.along and body.along.angle else None
        return keys.FreeBody(
            body.name,
            moves,
            tuple(part for arrow in acting for part in self._resolved(arrow, body)),
            inertia,
            tuple(arrow for arrow in across if arrow.direction),
            slope.angle if slope else "",
            "left" if slope and slope.tilt < 0 else "right",
            aliases=self._aliases(body),
            toward=self._landmarks(body),
        )

    def _landmarks(self, body: Body) -> dict[str, str]:
        """The directions that "toward the pulley" and "toward the wall" mean, where clear."""
        ways: dict[str, set[str]] = {"pulley": set(), "wall": set()}
        for span in self.system.spans:
            ends = ((*span.ports, span.direction, 1), (*span.ports[::-1], span.arrival, -1))
            for port, other, line, sign in ends:
                if port.body != body.name or not line or span.kind == "friction":
                    continue
                in_line = body.along and body.along.dot(line) ** 2 == 1
                way = line.times(sign).words if in_line else ""
                far = self.system.bodies.get(other.body)
                if span.over or (far and naming.noun(far, self.system) == "pulley"):
                    ways["pulley"].add(way)
                elif not far and not line.dot(UP):
                    ways["wall"].add(way)
        clear = (place for place, found in ways.items() if len(found) == 1 and all(found))
        return {place: min(ways[place]) for place in clear}

    def _heading(self, arrow: Arrow, body: Body) -> str:
        """The word for an arrow's direction. It is empty for a slanting force that has none."""
        assert arrow.direction and body.along
        line, own = arrow.direction, body.along
        has_word = not line.angle or (line.angle, line.tilt) == (own.angle, own.tilt)
        return line.words if has_word else ""

    def _resolved(self, arrow: keys.Arrow, body: Body) -> Iterator[keys.Arrow]:
        """The arrow itself, or for a slanting force, its component along the motion."""
        if arrow.direction or not body.along:
            yield arrow
            return
        for term in self._balances(body)[0].terms:
            if term.element == arrow.element:
                size, heading = to_text(self.write.unsigned(term)), body.along.times(term.sign)
                yield keys.Arrow(size, heading.words, arrow.element, arrow.label)

    def _aliases(self, body: Body) -> tuple[str, ...]:
        word = naming.noun(body, self.system)
        number = body.name.partition("_")[2]
        alike = [each for each in self.bodies if naming.noun(each, self.system) == word]
        return (word,) if len(alike) == 1 else (f"{word} {number}",) if number else ()

    def _equal_tensions(self) -> Iterator[str]:
        """Equations that say that a rope has one tension on both sides of an ideal pulley."""
        gone: set[str] = set()
        for balance in self.model.balances:
            if balance.coordinate in self.model.variables or len(balance.terms) != 2:
                continue
            first, second = balance.terms
            for kept, other in ((first, second), (second, first)):
                name = str(other.size.expr)
                if name in self.model.constraints and name not in gone:
                    gone.add(name)
                    size = self.write.size(kept.size)
                    yield f"{name} = {to_text(negated(size) if kept.sign == other.sign else size)}"
                    break

    def _result(self) -> Bullets:
        def arrows(body: keys.FreeBody) -> str:
            found = (f"${to_latex(reread(each.size))}$ {each.direction}" for each in body.arrows)
            return "; ".join(found) or "nothing"

        return Bullets(tuple(f"On {briefly(body.name)}: {arrows(body)}." for body in self._bodies))

    @cached_property
    def _diagrams(self) -> Figure:
        scenes = []
        for body in self.bodies:
            labels = tuple(to_latex(self.write.size(arrow.size)) for arrow in self._arrows(body))
            scenes.append(free_body(self.system, body.name, labels))
        return Figure(tuple(scenes))

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        caption = "Each arrow points the way that its force acts while its label is positive."
        yield from self._laws()
        yield "Diagrams", self._explanation(), [replace(self._diagrams, caption=caption)]
        yield from self._across()
        yield "Result", "These enter the equations of motion.", answer

    def _laws(self) -> Iterator[Step]:
        laws = {arrow.element: arrow for arrow in self._all_arrows if arrow.size.argument}
        rows = []
        for span in self.system.spans:
            if span.name in laws:
                size = laws[span.name].size
                rows.append((
                    f"{span.kind} {maths(span.symbol)}",
                    listed(naming.ends(span, self.system)),
                    f"${to_latex(self.write.members(size.argument))}$",
                    f"${to_latex(self.write.size(size))}$",
                ))  # fmt: skip
        if rows:
            effects = dict.fromkeys("force" if a.direction else "torque" for a in laws.values())
            header = ("Element", "Between", "Relative motion", listed(effects, "or").capitalize())
            prose = "Each element resists the motion of one of its ends relative to the other."
            yield "Element laws", prose, [Table(header, tuple(rows), align="llll")]

    def _explanation(self) -> str:
        names = [body.name for body in self.bodies]
        clauses = ["cut each body free, and draw an arrow for each thing that acts on it"]
        if any(arrow.other in names and arrow.kind != "normal" for arrow in self._all_arrows):
            clauses.append("what joins two bodies acts on both, equally and oppositely")
        if has_weight(self.system) and self.system.zero == "relaxed":
            clauses.append("the weights are drawn, since zero is not the rest position")
        if any(_turns(body) and not body.moves for body in self.bodies):
            clauses.append("a bearing's force has no moment about its axis, and is not drawn")
        return " ".join(map(sentence, clauses))

    def _across(self) -> Iterator[Step]:
        drawn = {str(arrow.size.expr) for arrow in self._all_arrows}
        normals = {name: size for name, size in normal_forces(self.system).items() if name in drawn}
        if lines := named_lines(self.write.trees(normals)):
            prose = "Nothing accelerates across its line of motion, so there the forces balance."
            yield "Normal forces", prose, [Equations(lines)]


def _is_seen(body: Body) -> bool:
    """Whether a body gets a diagram. An ideal fixed pulley does not: it only turns its rope."""
    return bool(body.moves) or not body.hidden_angle


def _turns(body: Body) -> bool:
    return bool(body.turns) and not body.hidden_angle


def _directions(body: Body) -> tuple[str, ...]:
    words: tuple[str, ...] = ()
    if body.along:
        words = (body.along.axis.words, (-body.along.axis).words)
        if body.along.angle:
            words += ("up", "down", "out of the slope", "into the slope")
        elif body.along.axis != UP:
            words += ("up", "down")
    return words + TURNING * _turns(body)
