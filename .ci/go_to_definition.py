"""Checks that an editor which uses .venv follows `dashpot.*` imports to the checkout's files."""

from pathlib import Path

import jedi

root = Path(__file__).resolve().parent.parent
environment = jedi.create_environment(root / ".venv", safe=False)
for marker in root.glob("*/py.typed"):
    package = marker.parent
    script = jedi.Script(f"import dashpot.{package.name}", environment=environment)
    found = [each.module_path.resolve() for each in script.goto(follow_imports=True)]
    assert found == [package / "__init__.py"], f"dashpot.{package.name} leads to {found}"
print("go to definition reaches every package")
