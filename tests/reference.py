"""The textbook instances: names, numbers, answers and typical mistakes of each family."""

import json
from pathlib import Path

REFERENCE = json.loads((Path(__file__).parent / "data/reference.json").read_text(encoding="utf-8"))
