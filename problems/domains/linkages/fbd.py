"""`fbd`: the free-body diagrams of a linkage."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Expr, pi

from dashpot.documents.scene import Scene
from dashpot.documents.tree import Figure, Paragraph
from dashpot.drawing.mechanics.linkages.free_body import free_member
from dashpot.grader.kinds.forces import Arrow, FreeBody, forces_key
from dashpot.mechanics.directions import COMPASS, sense_words
from dashpot.mechanics.linkages import newton
from dashpot.mechanics.linkages.members import Member
from dashpot.mechanics.linkages.mistakes import member_words
from dashpot.mechanics.linkages.newton import Action
from dashpot.problems.asks.framework.ask import typing_guide
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.domains.linkages.joints import AtJoints
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.words import listed, plural


class FreeBodies(AtJoints):
    find = "the free-body diagrams"
    only_in_symbols = "the arrows of a free-body diagram are told apart by their symbols"

    def derive(self) -> None:
        self.refuse_beads()
        linkage = self.linkage
        actions = (each for name in linkage.members for each in newton.free_body(linkage, name))
        if any(each.heading is not None and each.heading.free_symbols for each in actions):
            cure = 'Ask for "reactions" or "eom" instead.'
            raise self.refuse("some forces lie along a slope", cure)

    def pose_once(self) -> Part:
        members = self.linkage.free
        bodies = [self._free_body(each) for each in members]
        key = forces_key(self.view.names, bodies, self.view.held)
        names = listed(self.subject.name(each.name) for each in members)
        turns = any(arrow.direction not in COMPASS for body in bodies for arrow in body.arrows)
        request = f"Draw the free-body {plural(members, 'diagram')} of {names}"
        listing = f"{'and couples ' * turns}on {plural(members, 'it', 'each')}"
        prompt = f"{request}, and list all the forces {listing}, with their directions."
        scenes = (free_member(self.subject.pose, each, (), "A blank body.") for each in members)
        blank = Figure(tuple(scenes))
        answer = (Figure(tuple(map(self._scene, members))),)
        words = (*COMPASS, *map(sense_words, (1, -1) if turns else ()))
        entry = Entry(
            typing_guide("One line for each body, like", f"{bodies[0].name}: P up, Q left"),
            "\n".join(f"{body.name}: " for body in bodies),
            len(bodies) + 1,
            bodies={body.name: words for body in bodies},
        )
        weight = 1 + len(members) / 2
        part = self.new_part((Paragraph(prompt), blank), key, answer, entry, weight, room=0)
        return replace(part, paper_prompt=(Paragraph(f"{request}."), blank))

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        prose = (
            "Each weight acts at a mass centre. A pin's force is unknown in size and direction, "
            "so it has two components, and the two bodies that share a pin feel it in opposite "
            "directions."
        )
        yield "Forces", prose, answer

    def _arrows(self, member: Member) -> Iterator[tuple[Action, Expr, str]]:
        """Each action, with a size that has no minus sign in front, and its direction."""
        for action in newton.free_body(self.linkage, member.name):
            sign = -1 if action.size.could_extract_minus_sign() else 1
            if action.heading is None:
                yield action, sign * action.size, sense_words(sign)
            else:
                quarter = int(action.heading / (pi / 2)) + (1 - sign)
                yield action, sign * action.size, COMPASS[quarter % 4]

    def _free_body(self, member: Member) -> FreeBody:
        arrows = []
        for action, size, direction in self._arrows(member):
            text = self.write.text(size)
            element, label = action.element, f"the {action.kind} {action.element}"
            if action.kind == "reaction":
                element, label = text, f"the reaction {text}"
            elif action.kind == "weight":
                element, label = f"weight of {member.name}", "the weight"
            arrows.append(Arrow(text, direction, element, label))
        moves = {letter: axis.words for letter, axis in zip("xy", self.linkage.axes, strict=True)}
        if member.swings:
            moves[member.coordinate] = sense_words(member.sense)
        name = member_words(self.linkage, member.name)
        name, aliases = (member.name, ()) if " " in name else (name, (member.name,))
        return FreeBody(name, moves, tuple(arrows), aliases=aliases)

    def _scene(self, member: Member) -> Scene:
        arrows = [(action, self.write.latex(size)) for action, size, _ in self._arrows(member)]
        alt = f"The free-body diagram of {member_words(self.linkage, member.name)}."
        return free_member(self.subject.pose, member, arrows, alt)
