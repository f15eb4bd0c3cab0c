"""The problem's options, and the formulas and wording that depend on them."""

from typing import Literal

from pydantic import Field, StrictBool

from dashpot.problems.files.description import Given
from dashpot.problems.files.toml_file import Strict

TITLE = "A pendulum that strikes a wall"


class Options(Strict):
    model: Literal["small", "exact"] = "small"
    peak: int = Field(2, ge=2, le=8)  # the later peak that is asked for, or measured
    wall: StrictBool | str = False  # its angle from the vertical; true for a usual range
    inverse: bool = False
    force: bool = False  # also ask for the mean force of the first impact
    vary: bool = False  # each student's wall is on one side of the vertical, or on the other

    @property
    def exact(self) -> bool:
        return self.model == "exact"

    @property
    def inclined(self) -> bool:
        return self.wall is not False

    @property
    def simple(self) -> bool:
        """Small angles and a vertical wall, so that each impact scales the peak by e."""
        return not (self.exact or self.inclined)

    @property
    def usual_walls(self) -> tuple[str, str]:
        """The default ranges of the wall's angle: on the side of release, and on the far side."""
        if self.exact:
            return "10 to 25 by 5 deg", "-25 to -10 by 5 deg"
        return "2 to 4 deg", "-4 to -2 deg"

    @property
    def wall_given(self) -> dict[str, Given]:
        value = self.wall if isinstance(self.wall, str) else self.usual_walls[0]
        return {"beta": Given(value=value, meaning="angle of the wall")} if self.inclined else {}

    @property
    def wall_nominal(self) -> dict[str, str]:
        return {"beta": "3 deg"} if self.wall is True else {}

    def amplitude(self, peak: str) -> str:
        """A formula proportional to the rate at the wall, in a swing with this peak."""
        if self.inclined:
            return f"sqrt({self._height(peak)}^2 - {self._height('beta')}^2)"
        return self._height(peak)

    def peak_after(self, ratio: str, peak: str) -> str:
        """The formula of the new peak, after the rate at the wall is multiplied by `ratio`."""
        height, wall = self._height(peak), self._height("beta")
        new = f"{ratio}*{height}"
        if self.inclined:
            new = f"sqrt({wall}^2 + ({ratio})^2*({height}^2 - {wall}^2))"
        return f"2*asin({new})" if self.exact else new

    @property
    def statement(self) -> str:
        wall = (
            r"a rigid wall at $\theta = \beta$ (angles are positive on the side of release)"
            if self.inclined
            else r"a rigid vertical wall at $\theta = 0$"
        )
        return (
            r"A bob, a point mass $m$ on a massless link of length $L$, is released from rest at "
            rf"an angle $\theta_0$ from the downward vertical. It swings into {wall}. Each impact "
            "reverses its velocity and multiplies it by the coefficient of restitution $e$. "
            "Nothing else takes energy from it."
        )

    @property
    def assumption(self) -> str:
        if not self.exact:
            return r"Use the small-angle model, $\sin\theta \approx \theta$."
        return r"The angles are large: do not use $\sin\theta \approx \theta$."

    def _height(self, angle: str) -> str:
        return f"sin({angle}/2)" if self.exact else angle
