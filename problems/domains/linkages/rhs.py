"""`rhs` for a linkage, whose run is as long as its small motion suggests."""

import numpy as np

from dashpot.errors import InputError
from dashpot.problems.asks.timed.rhs import RightHandSide
from dashpot.problems.sampling.values import Values


class LinkageRates(RightHandSide):
    is_simulated = False

    def derive(self) -> None:
        super().derive()
        try:
            _ = self.end or self.view.linear.model
        except InputError:
            cure = f"Write until = 10, in seconds, under [{self.place}]."
            raise self.refuse(f"with no {self.words.rest}, no end suggests itself", cure) from None
        if not self.view.is_linear and self.subject.typical:
            self._check_start(self.subject.typical)

    def _check_start(self, values: Values) -> None:
        """Refuses a start at which nothing resists some motion."""
        point = {**values, **dict.fromkeys(self.view.felt - values.keys(), 0.0)}
        point |= self.start(values)
        rows = [[self.write.value(each, point) for each in row] for row in self._mass_matrix]
        if np.linalg.matrix_rank(rows) < len(self._highest):
            cause = f"at the start, the {self.words.equations} cannot be solved for the rates"
            raise self.refuse(cause, "Give other initial values.", "start")
