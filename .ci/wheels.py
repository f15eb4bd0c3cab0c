"""Checks that installing dashpot compiles nothing, on each kind of computer that the README names.

pip and uv take the newest version even if it has only a source archive. So the versions that they
would choose are found first, and then each of those must have a wheel.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
PURE_PYTHON = "pylatex"  # it has no wheel, and needs no compiler
# The processor, the version of macOS, and the oldest or newest Python that the README allows there.
MACS = [
    ("x86_64", 12, "3.13"), ("x86_64", 13, "3.11"), ("x86_64", 15, "3.14"),
    ("arm64", 12, "3.11"), ("arm64", 13, "3.12"), ("arm64", 14, "3.14"), ("arm64", 15, "3.14"),
]  # fmt: skip


def fault(target: str, python: str, markers: dict[str, str], macos: str) -> str:
    # uv knows no kernel's version for another computer, so the markers are evaluated here.
    listed = map(Requirement, PROJECT["project"]["dependencies"])
    wanted = [
        f"{each.name}{each.specifier}"
        for each in listed
        if not each.marker or each.marker.evaluate(markers | {"python_version": python})
    ]
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-annotate"]
    command += ["--python-platform", target, "--python-version", python]
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {})
    text = "\n".join(wanted)
    for options in ([], ["--no-deps", "--only-binary", ":all:", "--no-binary", PURE_PYTHON]):
        done = subprocess.run(
            command + options, input=text, env=environment, capture_output=True, text=True
        )
        if done.returncode:
            return f"{target} {macos}, Python {python}:\n{done.stderr}"
        text = done.stdout
    return ""


computers = [("windows", "3.14", {"sys_platform": "win32", "platform_version": ""}, "")]
for machine, macos, python in MACS:
    kernel = f"Darwin Kernel Version {macos + 9}.6.0"
    markers = {"sys_platform": "darwin", "platform_machine": machine, "platform_version": kernel}
    target = f"{machine.replace('arm64', 'aarch64')}-apple-darwin"
    computers.append((target, python, markers, f"{macos}.0"))

with ThreadPoolExecutor(len(computers)) as pool:
    faults = [each for each in pool.map(lambda computer: fault(*computer), computers) if each]
if faults:
    sys.exit(
        "\n".join(["Cap these in pyproject.toml at their last version with a wheel.", *faults])
    )
print(f"every dependency has a wheel, for {len(computers)} pairs of computer and Python")
