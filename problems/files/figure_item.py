"""What an author writes on one line of a `[figure]` table."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictFloat, create_model

from dashpot.drawing.sketches.kinds import KINDS
from dashpot.problems.files.toml_file import Strict


def _is_place(value: object) -> object:
    if not (
        value and (isinstance(value, str) or (isinstance(value, list | tuple) and len(value) == 2))
    ):
        raise ValueError('Write [x, y], or name a point in quotes: "O" or "cord.end".')
    return value


def _is_direction(value: object) -> object:
    if not isinstance(value, str):
        raise ValueError("Name a direction or an item in quotes. An angle goes in `turn`.")
    return value


Number = StrictFloat | str  # text is a formula of the given values
Place = Annotated[str | tuple[Number, Number], BeforeValidator(_is_place)]
Direction = Annotated[str, BeforeValidator(_is_direction)]
Label = Annotated[str | None, Field(max_length=200, description="Its label, as LaTeX maths.")]

_labels: dict[str, Any] = dict.fromkeys(KINDS, (Label, None))
_Kinds: Any = create_model("Kinds", __base__=Strict, **_labels)


class FigureItem(_Kinds):
    """One item of a figure. Lengths are in centimetres, and angles in degrees, anticlockwise."""

    at: Place | None = Field(None, description='Its centre or start: [x, y], "O" or "cord.end".')
    to: Place | None = Field(None, description="Where a line or an arrow ends.")
    on: str = Field("", description="The line, body or arc that it rests on.")
    along: Direction = Field("", description="Its direction: right, up, left, down, or an item's.")
    turn: Number = Field(0, description="Turns that direction.")
    distance: Number | None = Field(None, description="Moves it in its direction.")
    offset: Number = Field(0, description="Moves it to the left of its direction.")
    length: Number | None = None
    height: Number | None = None
    radius: Number | None = None
    sweep: Number | None = Field(None, description="The angle that an arc goes through.")
    between: tuple[str, str] | None = Field(None, description="An angle's lines or directions.")
    side: Literal["right", "up", "left", "down"] | None = Field(None, description="Of its label.")
    dashed: bool = False
