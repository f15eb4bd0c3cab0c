"""Runs the programs that a key prints."""

import subprocess

import numpy as np

from dashpot.documents.tree import Listing

# Octave is asked for the numbers, not for a window.
NO_WINDOW = "function plot(varargin), end; function xlabel(x), end; function legend(varargin), end"


def files(blocks):
    return {block.filename: block.code for block in blocks if isinstance(block, Listing)}


def run_in_octave(listings, octave, folder):
    """The times, and then each state."""
    for name, code in listings.items():
        (folder / name).write_text(code + "\n", encoding="utf-8")
    script = f"{NO_WINDOW}; simulate; dlmwrite('run.csv', [t y], 'precision', 10)"
    subprocess.run([octave, "--norc", "--eval", script], cwd=folder, check=True, timeout=120)
    return np.loadtxt(folder / "run.csv", delimiter=",").T


def run_python(code, monkeypatch):
    import matplotlib.pyplot as plt

    for name in ("plot", "xlabel", "legend", "show"):
        monkeypatch.setattr(plt, name, lambda *arguments: None)
    found = {}
    exec(code, found)
    return found["run"]
