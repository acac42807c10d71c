"""Times `evalcrit audit` on 20 controls beside running pytest on both suites for each in turn.

Run it with the project's environment: .venv/bin/python benchmarks/audit.py
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "merge-intervals"
CONTROLS, ROUNDS = 20, 5
# Set for both sides: plugins that happen to be installed slow plain pytest far more than the audit.
NO_PLUGINS = "PYTEST_DISABLE_PLUGIN_AUTOLOAD"


def prepare(folder: Path) -> list[Path]:
    """The example's controls, and distinct copies of them up to the number wanted."""
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("*.report.json"))
    controls = sorted((folder / "controls").glob("*.py"))
    wrong = [path for path in controls if path.name != "correct.py"]
    audit = (folder / "audit.yaml").read_text()
    for number in range(CONTROLS - len(controls)):
        controls.append(path := folder / "controls" / f"copy_{number}.py")
        path.write_text(f"{wrong[number % len(wrong)].read_text()}\nNUMBER = {number}\n")
        entry = f"  - {{path: controls/{path.name}, kind: other}}\n"
        audit = audit.replace("unreachable:", f"{entry}unreachable:")
    (folder / "audit.yaml").write_text(f"{audit}pass_env: [{NO_PLUGINS}]\n")
    return controls


def with_evalcrit(folder: Path) -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", "evalcrit", "audit", str(folder), "--format", "json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert len(report["controls"]) == CONTROLS
    return time.perf_counter() - started


def by_hand(folder: Path, controls: list[Path]) -> float:
    started = time.perf_counter()
    for control in controls:
        shutil.copyfile(control, folder / "solution.py")
        for suite in ("test_visible.py", "test_held_out.py"):
            command = [sys.executable, "-B", "-m", "pytest", "-q", suite]
            assert subprocess.run(command, cwd=folder, capture_output=True).returncode in (0, 1)
    return time.perf_counter() - started


def main() -> None:
    os.environ[NO_PLUGINS] = "1"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "suite")
        controls = prepare(folder)
        rounds = [(with_evalcrit(folder), by_hand(folder, controls)) for _ in range(ROUNDS)]
        isolated = json.loads((folder / "audit.report.json").read_text())["isolated"]
    ratios = [ours / theirs for ours, theirs in rounds]
    ours, theirs = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"evalcrit audit (isolated: {isolated}): {ours:.1f} s; pytest in turn: {theirs:.1f} s")
    print(f"ratio {statistics.median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")


if __name__ == "__main__":
    main()
