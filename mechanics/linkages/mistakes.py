"""Typical mistakes with a linkage. Each is one edit of terms, and so runs through every result."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from sympy import Add, Expr, S, cos, sin

from dashpot.dynamics.symbols import base_name, rate
from dashpot.mechanics.linkages.attachments import LinkageSpan
from dashpot.mechanics.linkages.contributions import Contribution, Results
from dashpot.mechanics.linkages.kinematics import Kinematics

Change = Callable[[Contribution], Expr]


@dataclass(frozen=True, eq=False)
class WrongTerms:
    """A typical mistake, as an edit of some contributions."""

    id: str
    say: str
    hint: str
    kinds: tuple[str, ...]  # of the terms that it changes
    change: Change
    element: str = ""  # if it changes only one element's terms
    owner: str = ""  # if it changes only one body's equation
    of_modes: bool = False  # it is made in finding frequencies, not in writing equations

    def made_in(self, results: Results) -> Results:
        return {name: tuple(map(self._edited, terms)) for name, terms in results.items()}

    def _edited(self, term: Contribution) -> Contribution:
        mine = self.element in ("", term.element) and self.owner in ("", term.owner)
        return replace(term, expr=self.change(term)) if mine and term.kind in self.kinds else term


def _times(factor: Expr) -> Change:
    return lambda term: factor * term.expr


_DROP, _FLIP = _times(S.Zero), _times(S.NegativeOne)


def member_words(linkage: Kinematics, name: str) -> str:
    member = linkage.members[name]
    if member.mass != 0 and sum(each.mass == member.mass for each in linkage.members.values()) == 1:
        return str(member.mass)
    return f"the {member.noun} at {member.coordinate}"


def mistakes(linkage: Kinematics) -> Iterator[WrongTerms]:
    """The typical mistakes, likeliest first. Many leave any one result unchanged."""
    yield from _of_inertia(linkage)
    yield from _of_gravity(linkage)
    for name in linkage.members:
        on = member_words(linkage, name)
        say = f"The moments of the pins' forces on {on} have the wrong sign."
        hint = "Check on which body each force is defined to act, and its arm."
        yield WrongTerms(f"reaction-sign:{name}", say, hint, ("reaction",), _FLIP, owner=name)
    for span in linkage.spans:
        yield from _of_span(linkage, span)
    for load in linkage.loads:
        this, hint = f"The {load.kind} {load.symbol}", "Check how each load enters."
        kinds, say = (load.kind,), f"{this} is missing."
        yield WrongTerms(f"missing:{load.name}", say, hint, kinds, _DROP, load.name)
        say = f"{this} has the wrong sign."
        yield WrongTerms(f"sign:{load.name}", say, hint, kinds, _FLIP, load.name)


def _of_inertia(linkage: Kinematics) -> Iterator[WrongTerms]:
    hint = "Differentiate the position of each mass centre twice, and keep every term."
    say = "The rate-squared terms (centripetal, and any Coriolis term) have the wrong sign."
    yield WrongTerms("centripetal-sign", say, hint, ("rate",), _FLIP)
    say = "The rate-squared terms (centripetal, and any Coriolis term) are missing."
    yield WrongTerms("no-centripetal", say, hint, ("rate",), _DROP)
    say = "The bodies are treated as point masses: the inertia about each mass centre is missing."
    spinning = "Check what resists the turning of each body."
    yield WrongTerms("point-masses", say, spinning, ("spin",), _DROP)
    say = "About its pin, a body's inertia also has its mass times the distance squared."
    yield WrongTerms("no-parallel-axis", say, spinning, ("offset",), _DROP)
    moving = ("inertia", "rate", "motion")
    say = "The coupling is missing: the motion of one body accelerates the mass of another."
    yield WrongTerms("uncoupled", say, hint, moving, _coupling_times(linkage, 0))
    say = "The terms that couple the motions of the bodies have the wrong sign."
    yield WrongTerms("coupling-sign", say, hint, moving, _coupling_times(linkage, -1))
    for name in linkage.members:
        of = member_words(linkage, name)
        say = f"The inertia of {of} about its mass centre is missing."
        yield WrongTerms(f"point-mass:{name}", say, spinning, ("spin",), _DROP, name)
        say = f"The rate-squared terms in the equation for {of} have the wrong sign."
        yield WrongTerms(f"centripetal-sign:{name}", say, hint, ("rate",), _FLIP, owner=name)


def _coupling_times(linkage: Kinematics, factor: int) -> Change:
    """An edit that scales the coupling terms, which hold another body's rate or acceleration."""

    def change(term: Contribution) -> Expr:
        own = linkage.members[term.owner].coordinate
        pieces = []
        for piece in Add.make_args(term.expr.expand()):
            moving = {base_name(each.name) for each in piece.free_symbols if "'" in each.name}
            coupling = len(moving) > 1 if term.kind == "motion" else bool(moving - {own})
            pieces.append(factor * piece if coupling else piece)
        return Add(*pieces)

    return change


def _of_gravity(linkage: Kinematics) -> Iterator[WrongTerms]:
    hint, weight = "Check how each weight enters.", ("weight",)
    yield WrongTerms("no-gravity", "The weights are missing.", hint, weight, _DROP)
    yield WrongTerms("weight-sign", "The weights have the wrong sign.", hint, weight, _FLIP)
    say = "Sine and cosine are swapped in the weights: the angles are measured from the vertical."
    yield WrongTerms("cosine-for-sine", say, hint, weight, _swapped)
    for name, member in linkage.members.items():
        of, carrier = member_words(linkage, name), linkage.members.get(member.mount.body)
        if carrier:
            on = member_words(linkage, carrier.name)
            say = f"The weight of {of} also hangs on {on}, and is missing there."
            id = f"no-carried-weight:{name}"
            yield WrongTerms(id, say, hint, weight, _DROP, name, carrier.name)
        say = f"The weight of {of} is missing."
        yield WrongTerms(f"no-weight:{name}", say, hint, weight, _DROP, name)
        say = f"The weight of {of}, and of all that it carries, is missing at its joint."
        yield WrongTerms(f"no-weights:{name}", say, hint, weight, _DROP, owner=name)


def _swapped(term: Contribution) -> Expr:
    partners = {each: cos(*each.args) for each in term.expr.atoms(sin)}
    return term.expr.xreplace(partners | {each: sin(*each.args) for each in term.expr.atoms(cos)})


def _of_span(linkage: Kinematics, span: LinkageSpan) -> Iterator[WrongTerms]:
    this, hint = f"The {span.kind} {span.symbol}", f"Check how each {span.kind} enters."

    def wrong(kind: str, say: str, change: Change, owner: str = "") -> WrongTerms:
        name = f"{kind}:{span.name}:{owner}".rstrip(":")
        return WrongTerms(name, say, hint, (span.kind,), change, span.name, owner)

    yield wrong("missing", f"{this} is missing.", _DROP)
    yield wrong("sign", f"{this} has the wrong sign.", _FLIP)
    ends = [(end, linkage.members.get(end.body)) for end in (span.first, span.second)]
    for end, member in ends:
        if member:
            on = member_words(linkage, member.name)
            yield wrong("sign", f"{this} has the wrong sign on {on}.", _FLIP, end.body)
            yield wrong("missing", f"{this} is missing on {on}.", _DROP, end.body)
    levers = [(end.distance, each) for end, each in ends if each and each.swings and span.direction]
    if not levers:
        return
    arm, member = levers[0]
    say = f"{this} depends on the motion of both of its ends."
    yield wrong("absolute", say, _own_only(linkage))
    say = f"{this} needs {arm} twice: in its stretch and as its arm."
    yield wrong("no-arm", say, _times(1 / arm))
    if member.center != 0:
        ratio, centre = member.center / arm, member.center
        say = f"{this} is tied at {arm} from the pin, not at {centre}."
        yield wrong("at-the-bob", say, _times(ratio**2))
        say = (
            f"{this} has {arm} both in its stretch and as its arm; one of the two is {centre} here."
        )
        yield wrong("one-lever-arm", say, _times(ratio))
    if len(levers) == 2:
        say = f"{this} is stretched from both ends when the pendulums swing against each other."
        yield replace(wrong("one-end", say, _times(S.Half)), of_modes=True)


def _own_only(linkage: Kinematics) -> Change:
    def change(term: Contribution) -> Expr:
        others = [each for each in linkage.free if each.name != term.owner]
        still = {rate(each.coordinate, order): S.Zero for each in others for order in (0, 1)}
        return term.expr.xreplace(still) if term.owner else term.expr

    return change
