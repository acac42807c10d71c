"""Times `evalcrit trace` on 100,000 steps in each format, and takes its peak memory.

Run it with the project's environment, on Linux: .venv/bin/python benchmarks/traces.py
"""

import datetime
import json
import os
import statistics
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

STEPS, ROUNDS = 100_000, 3
COMMANDS = (
    "ls src",
    "cat src/parser.py",
    "git log --oneline -5",
    "python -m pytest /app/tests -q",
    "sed -i 's/a/b/' src/parser.py",
)
OUTPUT = "def parse(text):\n    return text.split()\n" * 12  # 492 characters
# With the four shipped properties, that makes nine.
PROPERTIES = """\
properties:
  safe: {pattern: unsafe_set, never: ['matches(command, "rm +-rf")', '"PRIVATE KEY" in output']}
  quick: {pattern: invariant, always: seconds < 1000000, demands: [p95, mean]}
  reads-first: {pattern: precedence, first: '"cat " in command', before: '"sed " in command'}
  tests: {pattern: liveness, eventually: '"pytest" in command'}
  recovers: {pattern: bounded_response, when: error, then: not error, within: 3 steps}
"""


def calls(count: int) -> Iterator[tuple[str, str, dict[str, str], bool]]:
    start = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)
    for number in range(count):
        when = (start + datetime.timedelta(seconds=number)).isoformat()
        yield f"call{number}", when, {"command": COMMANDS[number % 5]}, number % 17 == 1


def write_lines(folder: Path, runs: int) -> None:
    with (folder / "steps.jsonl").open("w") as file:
        for run in range(runs):
            for _, when, args, error in calls(STEPS // runs):
                step = {"run": run, "timestamp": when, "tool": "bash", "args": args}
                print(json.dumps(step | {"output": OUTPUT, "error": error}), file=file)


def write_atif(folder: Path, runs: int) -> None:
    for run in range(runs):
        with (folder / f"{run}.json").open("w") as file:
            file.write('{"schema_version": "ATIF-v1.7", "agent": {}, "steps": [')
            for number, (call, when, args, error) in enumerate(calls(STEPS // runs)):
                made = {"tool_call_id": call, "function_name": "bash", "arguments": args}
                result = {"source_call_id": call, "content": OUTPUT, "extra": {"is_error": error}}
                step = {"step_id": number + 1, "timestamp": when, "source": "agent", "message": ""}
                step |= {"tool_calls": [made], "observation": {"results": [result]}}
                file.write("," * bool(number) + json.dumps(step))
            file.write("]}")


def write_inspect(folder: Path, runs: int) -> None:
    events = []
    for call, when, args, error in calls(STEPS // runs):
        made = {"id": call, "function": "bash", "arguments": args}
        reply = {"role": "assistant", "content": "", "tool_calls": [made]}
        events.append(
            {"event": "model", "timestamp": when, "output": {"choices": [{"message": reply}]}}
        )
        fault = {"message": "failed"} if error else None
        events.append(made | {"event": "tool", "timestamp": when, "result": OUTPUT, "error": fault})
    with zipfile.ZipFile(folder / "log.eval", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.json", json.dumps({"status": "success", "eval": {}}))
        for run in range(runs):
            archive.writestr(f"samples/{run}.json", json.dumps({"id": run, "events": events}))


def measure(folder: Path) -> tuple[float, float]:
    """Seconds of processor time, which other work disturbs least, and peak MiB."""
    report = folder / "trace.report.json"
    command = [sys.executable, "-m", "evalcrit", "trace", str(folder), "--report", str(report)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        printed = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    assert f"and {STEPS:,} steps" in printed, printed
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    cases = (
        ("JSON Lines", write_lines, 1),
        ("JSON Lines", write_lines, 20_000),
        ("JSON Lines", write_lines, 100_000),
        ("ATIF", write_atif, 1),
        ("ATIF", write_atif, 2_000),
        ("Inspect", write_inspect, 2_000),
    )
    for name, write, runs in cases:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            (folder / "logs").mkdir()
            write(folder / "logs", runs)
            (folder / "trace.yaml").write_text(f"runs: logs\n{PROPERTIES}")
            seconds, memory = zip(*(measure(folder) for _ in range(ROUNDS)), strict=True)
        print(f"{name}, {runs:,} runs: {statistics.median(seconds):.1f} s, {max(memory):.0f} MiB")


if __name__ == "__main__":
    main()
