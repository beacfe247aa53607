"""Notebooks as students hand them in, and a way to mark them."""

import csv
import json
import re

from helpers import cli
from tests.kit import ROOT


def lesson_file(lesson, folder=ROOT / "notebooks"):
    return next(folder.glob(f"0{lesson}*.ipynb"))


def cells_of(path):
    cells = json.loads(path.read_bytes())["cells"]
    return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]


def code(text):
    return "code", text


def defined(cell):
    found = re.match(r"def (\w+)", cell[1])
    return found[1] if found and cell[0] == "code" else None


def filled(lesson=1, number="", words=None, folder=ROOT / "notebooks", report=False, **own):
    """Return a student edition, with right answers except for `own`. None leaves one blank.

    `own` gives an exercise's cell, or a list of cells. `words` gives answers by their label.
    """
    worked = {defined(c): c[1] for c in cells_of(lesson_file(lesson, folder)) if "SOLUTION" in c[1]}
    cells = []
    for kind, text in cells_of(lesson_file(lesson, folder / "student")):
        name = defined((kind, text))
        if name in own:
            given = own[name] or text
            cells += map(code, [given] if isinstance(given, str) else given)
            continue
        if name in worked and (report or not name.endswith("_report")):
            text = (
                worked[name].replace("# BEGIN SOLUTION", "mine = 1").replace("# END SOLUTION", "")
            )
        for label, answer in (words or {}).items():
            if text.startswith(f"<!-- ANSWER {label} "):
                text = text.replace("*double-click here and write it.*", answer)
        cells.append((kind, text.replace('NUMBER = ""', f'NUMBER = "{number}"')))
    return cells


def content(cells, **metadata):
    """Return a notebook with no ids, outputs or cell metadata."""
    listed = [{"cell_type": kind, "source": text} for kind, text in cells]
    return json.dumps({"cells": listed, "metadata": metadata, "nbformat": 4}).encode()


def mark(path, out, *options):
    return cli.main(["mark", str(path), "--out", str(out), *map(str, options)])


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
