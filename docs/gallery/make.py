"""Writes docs/gallery.md and its pictures from examples/systems: `python docs/gallery/make.py`."""

import tomllib
from pathlib import Path

from dashpot.documents.picture import save_png
from dashpot.drawing.mechanics.lumped.schematic import schematic
from dashpot.mechanics.lumped.system import System
from dashpot.problems.files.system_table import read_system_table

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples" / "systems"
GROUPS = {
    "Masses in a line": (
        "two-carts relaxing-mount stacked-blocks vibration-absorber seismograph quarter-car"
    ),
    "Ropes, pulleys and slopes": (
        "atwood block-and-tackle stepped-drum two-inclines rolling-cylinder"
    ),
    "Shafts and gears": "drive-shaft geared-shafts rack-and-pinion belt-drive",
    "Bars and levers": "lever half-car",
}
OPENING = """\
# Gallery

Each system here is a complete problem file of at most 15 lines, in `examples/systems/`. Its figure
is laid out from those lines, as are its questions, keys and diagnoses. To see a handout and a key:

```
dashpot preview examples/systems/quarter-car.toml
```

[Systems](authoring/systems.md) lists the keys of a file, and [Figures](figures.md) says how to read
and steer the layout. `python docs/gallery/make.py` writes this page.
"""


def entry(name: str) -> str:
    text = (EXAMPLES / f"{name}.toml").read_text(encoding="utf-8")
    data = tomllib.loads(text)
    scene = schematic(System(*read_system_table(data["system"]).elements))
    save_png(scene, HERE / f"{name}.png", ppi=110)
    return (
        f"### {data['title']}\n\n![{scene.alt}](gallery/{name}.png)\n\n"
        f"[`{name}.toml`](../examples/systems/{name}.toml)\n\n```toml\n{text}```\n"
    )


def main() -> None:
    parts = [OPENING]
    for title, names in GROUPS.items():
        parts += [f"## {title}\n", *map(entry, names.split())]
    (HERE.parent / "gallery.md").write_text("\n".join(parts), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
