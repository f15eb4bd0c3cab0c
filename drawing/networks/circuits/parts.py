"""An element with its name, its polarity and its current's arrow, and the room that they take."""

from dataclasses import dataclass
from functools import cached_property

from dashpot.documents.scene import Pen
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import MOTION
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.networks.circuits import symbols
from dashpot.networks.elements import Law
from dashpot.networks.graph import Branch

ARROWHEAD = Pen(0.2, MOTION.color, MOTION.color)

_GAP = 0.1
_SIGN = 0.52  # from the middle to each sign of polarity


def lettering(name: str) -> str:
    """A name as LaTeX. Two subscripts, as in `v_C_1`, are set as the statement sets them."""
    stem, *subscripts = name.split("_")
    return f"{tex(stem)}_{{{','.join(map(tex, subscripts))}}}" if subscripts[1:] else tex(name)


def size_of(name: str) -> complex:
    return label_size(lettering(name)) if name else 0j


@dataclass(frozen=True)
class Part:
    """Its name is above it or on its left, and its voltage is on the other side."""

    branch: Branch
    shape: str
    is_upright: bool

    @cached_property
    def half(self) -> complex:
        return symbols.HALF[self.shape]

    @cached_property
    def across(self) -> str:
        is_own = self.branch.obeys is Law.POTENTIAL_SOURCE
        return "" if is_own and self.branch.across == self.branch.symbol else self.branch.across

    @cached_property
    def has_signs(self) -> bool:
        return bool(self.across) or self._is_motor

    @property
    def _is_motor(self) -> bool:
        return self.branch.obeys is Law.TRANSDUCER

    def _size(self, name: str) -> complex:
        """A label's size along the element, and across it."""
        size = size_of(name)
        return complex(size.imag, size.real) if self.is_upright else size

    @cached_property
    def _sign(self) -> float:
        return max(_SIGN, self._size(self.across).real / 2 + 0.2, self.half.real + 0.1)

    @cached_property
    def _arrow(self) -> float:
        """From the middle to the current's arrow."""
        own = max(self.half.real + 0.1, self._size(self.branch.symbol).real / 2)
        own += 0.1 * self._is_motor
        return own + _GAP + max(0.15, self._size(self.branch.through).real / 2)

    @cached_property
    def length(self) -> float:
        """Of the shortest wire in whose middle it can lie."""
        reach = [self.half.real + 0.1, self._size(self.branch.symbol).real / 2, 0.52]
        reach += [self._sign + 0.2 * (not self.is_upright)] * self.has_signs
        reach += [0.85] * (self._name_side == RIGHT)  # for a name that is above its middle
        if self.branch.through:
            spare = 0.1 if self._arrow_side == UP else -0.15
            reach.append(self._arrow + self._size(self.branch.through).real / 2 + spare)
        return 2 * max(reach) + (0.7 if self.is_upright else 0.85)

    @cached_property
    def _name_side(self) -> complex:
        """A motor's name is on its right, where it can stand clear of the shaft."""
        return UP if not self.is_upright else RIGHT if self._is_motor else LEFT

    @cached_property
    def _arrow_side(self) -> complex:
        """Above a level wire, a current's name would crowd that of the node beside it."""
        return self._name_side if self.is_upright or self.has_signs else DOWN

    def room(self, side: complex) -> float:
        """How far it and its labels reach to one side."""
        name = self.branch.symbol if side == self._name_side else self.across
        through = self.branch.through if side == self._arrow_side else ""
        beside = max(self.half.imag + self._size(name).imag, 0.08 + self._size(through).imag)
        return beside + 2 * _GAP

    def draw(self, canvas: Canvas, middle: complex, along: complex) -> None:
        """Draws all but the leads. `along` points from its first end to its second."""
        symbols.element(canvas, self.shape, middle, along)
        side, width = self._name_side, self.half.imag
        above_shaft = 0.33j * (side == RIGHT)
        canvas.label(lettering(self.branch.symbol), middle + side * width + above_shaft, side)
        if self.has_signs:
            beside = middle - side * 0.3
            symbols.signs(canvas, beside - along * self._sign, beside + along * self._sign, MOTION)
        if self.across:
            canvas.label(lettering(self.across), middle - side * width, -side, color=MOTION.color)
        if self.branch.through:
            at, side = middle + (DOWN if self.is_upright else RIGHT) * self._arrow, self._arrow_side
            head = [at + along * point for point in (0.11, -0.11 + 0.075j, -0.11 - 0.075j)]
            canvas.polygon(head, ARROWHEAD)
            name, other = lettering(self.branch.through), [(at - side * 0.07, -side)]
            canvas.label(name, at + side * 0.07, side, other, color=MOTION.color)
