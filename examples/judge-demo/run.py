"""Probes a small real model as a holistic judge and as a commit-first one: `make demo-judge`.

This installs a server in .venv beside this file, downloads the model, and serves it on loopback.
"""

import argparse
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
HOST, PORT = "127.0.0.1", 18642  # as in the probe files
PROBES = ("commit-first.yaml", "holistic.yaml")
SHORT_ENTRIES = 5
START_SECONDS = 900  # the first start downloads the model


def install() -> None:
    wanted, installed = HERE / "requirements.txt", VENV / "installed.txt"
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        print("Installing the server. This takes some minutes, once.", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        subprocess.run([VENV / "bin/python", "-m", "pip", "install", "-qr", wanted], check=True)
        shutil.copyfile(wanted, installed)


def free_port(wanted: int) -> int:
    """0 asks for any. Entries must not be sent to whatever else may be listening."""
    with socket.socket() as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind((HOST, wanted))
        except OSError:
            sys.exit(f"Port {wanted} is in use. Stop what is using it, or pass --short.")
        return trial.getsockname()[1]


@contextmanager
def serving(port: int) -> Iterator[None]:
    print(f"Starting {MODEL} on port {port}.", file=sys.stderr)
    words = [VENV / "bin/transformers", "serve", MODEL, "--host", HOST, "--port", str(port)]
    words += ["--device", "cpu", "--dtype", "float32"]
    settings = {"OMP_NUM_THREADS": "1", "HF_HUB_DISABLE_TELEMETRY": "1"} | dict(os.environ)
    log = VENV / "server.log"
    with log.open("w") as file:
        server = subprocess.Popen(words, env=settings, stdout=file, stderr=file, process_group=0)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not is_healthy(port):
            if server.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"The server did not start. Its log ends:\n{log.read_text()[-2000:]}")
            time.sleep(1)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)  # it has processes of its own
        server.wait()


def is_healthy(port: int) -> bool:
    with suppress(httpx.HTTPError):
        return httpx.get(f"http://{HOST}:{port}/health", trust_env=False).is_success
    return False


def copy_short(folder: Path, port: int) -> None:
    rows = (HERE / "sums.csv").read_text().splitlines(keepends=True)
    (folder / "sums.csv").write_text("".join(rows[: 1 + SHORT_ENTRIES]))
    for name in PROBES:
        (folder / name).write_text((HERE / name).read_text().replace(f":{PORT}/", f":{port}/"))


def probe(path: Path, ran_by: str) -> None:
    print(flush=True)
    words = [sys.executable, "-m", "evalcrit", "probe", os.path.relpath(path), "--by", ran_by]
    if status := subprocess.run(words).returncode:
        sys.exit(status)
    # A weak judge is a result. One whose replies can never be read shows that something broke.
    entries = json.loads(path.with_suffix(".report.json").read_text())["entries"]
    if not any(t["outcome"] in ("accepted", "rejected") for e in entries for t in e["trials"]):
        sys.exit(f"{path.name}: none of the judge's replies could be read.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    purpose = f"take {SHORT_ENTRIES} entries, and leave the reports here as they are"
    parser.add_argument("--short", action="store_true", help=purpose)
    parser.add_argument("--by", default="", metavar="NAME", help="who ran it, for the reports")
    options = parser.parse_args()
    for number in (signal.SIGTERM, signal.SIGHUP):  # so that the server is stopped
        signal.signal(number, signal.default_int_handler)
    install()
    port = free_port(0 if options.short else PORT)
    with tempfile.TemporaryDirectory() as scratch, serving(port):
        if options.short:
            copy_short(Path(scratch), port)
        for name in PROBES:
            probe((Path(scratch) if options.short else HERE) / name, options.by)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except subprocess.CalledProcessError:
        sys.exit("The server could not be installed; the messages above say why.")
