"""The tools that evalcrit is timed beside, each in a virtual environment of its own."""

import random
import subprocess
import sys
from pathlib import Path

from registries import ROOT, commit_all

PINS = {"doorstop": "doorstop==3.2", "strictdoc": "strictdoc==0.33.0"}
_WORDS = "the system shall record each request and reject any input that exceeds its limit".split()  # noqa: SIM905
_PER_DOCUMENT = 50


def installed(name: str) -> str:
    folder = ROOT / ".venv/peers" / PINS[name].replace("==", "-")
    if not (folder / ".installed").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        pip = [folder / "bin/python", "-m", "pip", "install", "--quiet"]
        subprocess.run([*pip, PINS[name]], check=True)
        (folder / ".installed").touch()
    return str(folder / "bin" / name)


def doorstop_project(folder: Path, items: int) -> Path:
    """Half are requirements, and half are tests that each link to one."""
    for prefix, parent in (("REQ", ""), ("TST", "  parent: REQ\n")):
        (folder / prefix).mkdir(parents=True)
        settings = f"settings:\n  digits: 5\n{parent}  prefix: {prefix}\n  sep: ''\n"
        (folder / prefix / ".doorstop.yml").write_text(settings)
        for number in range(1, items // 2 + 1):
            links = f"\n- REQ{number:05}: null" if parent else " []"
            (folder / prefix / f"{prefix}{number:05}.yml").write_text(
                f"active: true\nderived: false\nheader: ''\nlevel: '1.{number}'\nlinks:{links}\n"
                f"normative: true\nref: ''\nreviewed: null\ntext: |\n  {_text(number)}\n"
            )
    commit_all(folder)
    return folder


def strictdoc_project(folder: Path, items: int, one_line: bool) -> Path:
    """StrictDoc reads a statement on one line much faster than one in a block."""
    folder.mkdir(parents=True)
    for prefix in ("REQ", "TST"):
        for first in range(0, items // 2, _PER_DOCUMENT):
            text = f"[DOCUMENT]\nTITLE: {prefix} {first}\n"
            for number in range(first, first + _PER_DOCUMENT):
                statement = _text(number) if one_line else f">>>\n{_text(number)}\n<<<"
                text += f"\n[REQUIREMENT]\nUID: {prefix}-{number}\nSTATEMENT: {statement}\n"
                if prefix == "TST":
                    text += f"RELATIONS:\n- TYPE: Parent\n  VALUE: REQ-{number}\n"
            (folder / f"{prefix}-{first}.sdoc").write_text(text)
    return folder


def material_project(folder: Path, pages: int) -> Path:
    """Pages shaped like a scorecard and shorter than ours, in folders of 50."""
    for number in range(pages):
        path = folder / f"docs/team-{number // _PER_DOCUMENT}/evaluator-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        rows = "".join(f"| C{index} | fail | {_text(number + index)} |\n" for index in range(4))
        facts = "".join(f"## Fact {index}\n\n{_text(number * index)}\n\n" for index in range(4))
        path.write_text(f"# Evaluator {number}\n\n| | Verdict | Why |\n|-|-|-|\n{rows}\n{facts}")
    (folder / "docs/index.md").write_text("# Home\n")
    theme = "theme: {name: material, font: false, features: [navigation.prune]}"
    (folder / "mkdocs.yml").write_text(f"site_name: Peer\n{theme}\n")
    return folder


def _text(seed: int) -> str:
    return " ".join(random.Random(seed).choices(_WORDS, k=40))
