"""Times `agree`, `outcomes` and `compare` on 100,000 constructed rows, with their peak memory.

Run it on Linux with the project's environment: .venv/bin/python benchmarks/labels.py
"""

import json
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROWS, TRIALS, ROUNDS = 100_000, 10_000, 3
CAUSES = ["timeout.stuck_loop", "timeout.tool_hang", "verifier_fail.logic_error", "infra.network"]
# Each command, with the count in its JSON that shows that it read everything.
COMMANDS = {
    "agree labels.csv": ("cases", ROWS),
    "agree labels.csv --diagnoses diagnoses.jsonl": ("cases", ROWS),
    "outcomes before.csv": ("trials", ROWS),
    "outcomes log.json": ("trials", ROWS),
    "outcomes log.eval": ("trials", ROWS),
    "outcomes job": ("trials", TRIALS),
    "compare before.csv after.csv --target stuck_loop": ("trials", ROWS),
    "compare repeats.csv more-repeats.csv --target stuck_loop": ("trials", ROWS),
}


def write_tables(folder: Path, chance: random.Random) -> None:
    with (
        (folder / "labels.csv").open("w") as table,
        (folder / "diagnoses.jsonl").open("w") as lines,
    ):
        table.write("id,reference,primary,secondary\n")
        for row in range(ROWS):
            reference, primary, secondary = chance.choices(CAUSES, k=3)
            table.write(f"case-{row},{reference},{primary},{secondary}\n")
            diagnosis = {
                "run_id": f"case-{row}",
                "l2_primary": primary,
                "evidence": ["Seen. " * 40],
            }
            lines.write(json.dumps(diagnosis) + "\n")
    for name, runs in {"before": 1, "after": 1, "repeats": 5, "more-repeats": 5}.items():
        with (folder / f"{name}.csv").open("w") as table:
            table.write("task,run,split,outcome,diagnosis\n")
            for row in range(ROWS):
                label = chance.choice(["success"] * 4 + CAUSES)
                table.write(f"task-{row // runs},{row % runs},test,{label.split('.')[0]},{label}\n")


def write_runs(folder: Path, chance: random.Random) -> None:
    header = json.dumps({"status": "success", "eval": {"task": "sums", "model": "none"}})
    with (
        (folder / "log.json").open("w") as log,
        zipfile.ZipFile(folder / "log.eval", "w") as archive,
    ):
        archive.writestr("header.json", header)
        log.write(header[:-1] + ', "samples": [')
        for row in range(ROWS):
            scores = {"match": {"value": chance.choice("CI")}}
            sample = json.dumps({"id": row, "epoch": 1, "scores": scores, "input": "Add. " * 200})
            log.write("," * bool(row) + sample)
            archive.writestr(f"samples/{row}_epoch_1.json", sample, zipfile.ZIP_DEFLATED)
        log.write("]}")
    for number in range(TRIALS):
        (trial := folder / "job" / f"task-{number}__a").mkdir(parents=True)
        rewards = {"rewards": {"reward": chance.randint(0, 1)}}
        result = {"task_name": f"task-{number}", "verifier_result": rewards, "config": "x" * 4000}
        (trial / "result.json").write_text(json.dumps(result))


def prepare(folder: Path) -> None:
    write_tables(folder, random.Random(1))
    write_runs(folder, random.Random(2))


def measure(folder: Path, arguments: str) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes, writing the report included."""
    command = [sys.executable, "-m", "evalcrit", *arguments.split(), "--report", "a.report.json"]
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    report = json.loads((folder / "a.report.json").read_text())
    key, count = COMMANDS[arguments]
    assert status == 0
    assert (report if key in report else report["groups"][0]["after"])[key] == count
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        # In a process of its own, since a child's peak starts at its parent's size.
        with multiprocessing.Pool(1) as pool:
            pool.apply(prepare, (Path(temporary),))
        for arguments in COMMANDS:
            rounds = [measure(Path(temporary), arguments) for _ in range(ROUNDS)]
            wall, cpu, peak = zip(*rounds, strict=True)
            times = f"{statistics.median(wall):.1f} s ({statistics.median(cpu):.1f} s of CPU)"
            print(f"{arguments}: {times}, {max(peak):.0f} MB", flush=True)


if __name__ == "__main__":
    main()
