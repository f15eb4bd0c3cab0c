"""Poles, modes and responses of a student's own linear model."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from dashpot.dynamics.numeric.modes import eigenvalues, standard_form, undamped_modes
from dashpot.dynamics.numeric.response import Response, respond
from dashpot.grader.algebra.differential import IllPosedError
from dashpot.grader.algebra.numeric import Inputs, equation_rows, first_order, in_numbers, matrix
from dashpot.grader.key import Key, ModelText, per_key
from dashpot.notation.names import canonical_keys, canonical_name


@per_key()
def _inputs_of(key: Key) -> Inputs:
    return Inputs(key.names, key.follows["signals"], canonical_keys(key.follows["values"]))


class Motion:
    """These equations under a key's `measured` rule.

    It raises IllPosedError, ArithmeticError or ValueError for what the model does not have.
    """

    def __init__(self, key: Key, equations: str) -> None:
        self.names, self.rule, self.inputs = key.names, key.follows, _inputs_of(key)
        self.model = ModelText.from_data({**self.rule["model"], "equations": equations})
        asked = tuple(
            dict.fromkeys(each["of"] for each in self.rule["members"].values() if each["of"])
        )
        self.states, rates, outputs = first_order(self.names, self.model, (), asked)
        self.rates = in_numbers(rates, self.inputs.values)
        self.outputs = dict(zip(asked, in_numbers(outputs, self.inputs.values), strict=True))

    def measure(self, measure: Mapping[str, Any]) -> float | np.ndarray:
        what, output = measure["what"], measure["of"]
        if what == "poles":
            return np.array(eigenvalues(matrix(self.rates)))
        if any(each["what"] == "damping_ratio" for each in self.rule["members"].values()):
            # A free drift, such as a motor's angle, is no part of the oscillator.
            roots = [root for root in eigenvalues(matrix(self.rates)) if root]
            if len(roots) != 2:
                raise IllPosedError
            return standard_form(*np.poly(roots).real.tolist())[what == "damping_ratio"]
        if what in ("frequency", "shape"):
            return self._mode(measure)
        if what == "static":
            return self._static(output, measure["time"])
        if what == "value":
            return self._response.at(output, measure["time"])
        sign = {"maximum": 1, "minimum": -1}.get(what.removesuffix("_time"))
        highest = self._response.maximum(output, sign) if sign else self._response.peak(output)
        return highest[0 if what.endswith("_time") else 1]

    def _mode(self, measure: Mapping[str, Any]) -> float | np.ndarray:
        coordinates, rows = equation_rows(self.names, self.model)
        numbers = in_numbers(rows, self.inputs.values)
        mass = matrix(numbers, [f"{name}''" for name in coordinates])
        mode = undamped_modes(mass, matrix(numbers, coordinates))[measure["mode"] - 1]
        if measure["what"] == "frequency":
            return mode.frequency
        return np.array([mode.shape[coordinates.index(name)] for name in measure["coordinates"]])

    def _static(self, output: str, time: float) -> float:
        rows = [*self.rates, self.outputs[output]]
        held = [{name: row[name] for name in row if "'" not in name} for row in rows]
        gains, forcing = matrix(rows, count=len(self.states)), self.inputs.forcing(held, time)
        if np.linalg.cond(gains[:-1]) > 1e12:
            raise IllPosedError
        return float(gains[-1] @ np.linalg.solve(gains[:-1], -forcing[:-1]) + forcing[-1])

    @cached_property
    def _response(self) -> Response:
        rates = {f"#{place}": rate for place, rate in enumerate(self.rates)}
        names = map(canonical_name, self.model.inputs)
        inputs = {name: self.inputs.segments(name) for name in names}
        for name, (time, area) in self.rule.get("impulses", {}).items():
            inputs[name] = [
                each._replace(impulse=area * (each.start == time)) for each in inputs[name]
            ]
        start = [self.rule["start"].get(name, 0.0) for name in self.states]
        return respond(rates, inputs, start, self.rule["until"], self.outputs.__getitem__)
