"""Sets a circuit and the mechanism that it drives in one figure."""

from collections.abc import Sequence

from dashpot.documents.scene import Label, Scene
from dashpot.drawing.canvas import Canvas
from dashpot.networks.graph import Branch


def coupled(circuit: Scene, mechanism: Scene, motors: Sequence[Branch]) -> Scene:
    canvas = _canvas(circuit)
    shift = complex(
        circuit.bounds[2] + 1 - mechanism.bounds[0],
        1 - (mechanism.bounds[1] + mechanism.bounds[3]) / 2,
    )
    canvas.include(_canvas(mechanism), shift)
    return canvas.scene(circuit.alt)


def _canvas(scene: Scene) -> Canvas:
    labels = [each for each in scene.shapes if isinstance(each, Label)]
    return Canvas([each for each in scene.shapes if not isinstance(each, Label)], labels)
