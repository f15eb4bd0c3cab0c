"""How often the layout is clean, and what figures cost: `python -m benchmarks.figures`."""

from io import BytesIO
from time import process_time

import numpy as np
from matplotlib.figure import Figure

from dashpot.drawing.canvas.overlaps import crossings, overlaps
from dashpot.drawing.mechanics.lumped.schematic import schematic
from dashpot.drawing.plots import Mark, Panel, Plot, Rule, Series
from tests.drawing.tangles import tangle

SEEDS = range(1000, 1200)  # not those of the tests, or those that the layout was tuned on
TIME = np.linspace(0, 20, 300)


def tangled(bodies: int, loops: int) -> str:
    systems = [tangle(seed, bodies, loops) for seed in SEEDS]
    start = process_time()
    scenes = [schematic(system) for system in systems]
    each = (process_time() - start) / len(scenes)
    clean = [scene for scene in scenes if not overlaps(scene)]
    uncrossed = sum(not crossings(scene) for scene in clean)
    shares = f"{len(clean) / len(scenes):.1%} | {uncrossed / len(scenes):.1%}"
    return f"| {bodies} | {loops} | {shares} | {each * 1000:.0f} ms |"


def response(size: float) -> tuple[np.ndarray, int, str]:
    curve = size * (1 - np.exp(-0.3 * TIME) * np.cos(2 * TIME))
    return curve, int(curve.argmax()), f"peak {curve.max():.3f} m"


def ours(size: float, format: str) -> bytes:
    curve, peak, text = response(size)
    series = (Series(TIME, curve, "$x_1$"), Series(TIME, curve / 2, "$x_2$"))
    panel = Panel(series, "position (m)", (Mark(TIME[peak], curve[peak], text),), (Rule(size),))
    return Plot((panel,)).render(format)


def new_figure(size: float, format: str) -> bytes:
    curve, peak, text = response(size)
    figure, out = Figure((4.7, 2.1)), BytesIO()
    axes = figure.add_axes((0.13, 0.2, 0.84, 0.7), xlabel="$t$ (s)", ylabel="position (m)")
    axes.plot(TIME, curve, label="$x_1$")
    axes.plot(TIME, curve / 2, label="$x_2$")
    axes.axhline(size, linestyle=":")
    axes.annotate(text, (TIME[peak], curve[peak]))
    axes.grid()
    axes.legend(loc="lower right")
    figure.savefig(out, format=format)
    return out.getvalue()


def plot_costs(format: str, count: int = 40) -> str:
    times = []
    for draw in (ours, new_figure):
        draw(0.5, format)
        start = process_time()
        for index in range(count):
            draw(1 + index / 7, format)
        times.append((process_time() - start) / count * 1000)
    return f"| {format} | {times[0]:.1f} ms | {times[1]:.0f} ms |"


def main() -> None:
    print("| bodies | loops | no overlap | no crossing either | CPU time each |")
    for bodies, loops in ((2, 0), (3, 0), (5, 0), (3, 1)):
        print(tangled(bodies, loops), flush=True)
    print("\n| plot as | dashpot | a new Matplotlib figure |")
    for format in ("svg", "pdf"):
        print(plot_costs(format))


if __name__ == "__main__":
    main()
