"""Makes the bodies of a `forces` key agree with a corrected text."""

from dataclasses import replace

from dashpot.grader.key import Key
from dashpot.grader.kinds.forces.bodies import Arrow, ForcesDetails, FreeBody, key_arrows
from dashpot.notation.engineering.forces import TypedArrow
from dashpot.notation.printers.printing import to_text


def with_typed_arrows(key: Key) -> Key:
    """The key, with the arrows of its text on its bodies. Raises ValueError if they do not fit."""
    details = ForcesDetails.of(key)
    if not details.bodies:
        return key
    typed = key_arrows(key)
    owners = [_owner(arrow.body, details) for arrow in typed]
    bodies = []
    for body in details.bodies:
        own = [arrow for arrow, name in zip(typed, owners, strict=True) if name == body.name]
        bodies.append(replace(body, arrows=tuple(_named(arrow, body) for arrow in own)))
    return replace(key, details={**key.details, **replace(details, bodies=bodies).to_data()})


def _owner(heading: str, details: ForcesDetails) -> str:
    names = [body.name for body in details.bodies]
    for name in names:
        if name.replace("_", "") == heading.translate(dict.fromkeys(map(ord, "_{} "))):
            return name
    if len(names) == 1:
        return names[0]
    raise ValueError(f"each line must begin with one of {', '.join(f'{x}:' for x in names)}")


def _named(typed: TypedArrow, body: FreeBody) -> Arrow:
    """The arrow, with the element and label of the issued one that has its size."""
    size = to_text(typed.size)
    issued = next((each for each in body.arrows if each.size == size), Arrow(size, "", size))
    return replace(issued, direction=typed.direction)
