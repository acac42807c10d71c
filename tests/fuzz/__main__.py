"""Fuzzes a reader: `python -m tests.fuzz HARNESS FOLDER [-max_total_time=SECONDS]`.

HARNESS is `yaml_reader`, `predicates` or `importers`. It needs `pip install atheris`. FOLDER keeps
the corpus, to which you may add seeds, and one input for each fault, which does not end the run.
"""

import importlib
import sys
import traceback
from pathlib import Path

import atheris


def main(name, folder, *options):
    with atheris.instrument_imports(include=["evalcrit"]):
        harness = importlib.import_module(f"tests.fuzz.{name}")
    corpus = Path(folder, "corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(harness.SEEDS):
        (corpus / f"seed-{number}").write_bytes(seed)

    def feed(data):
        try:
            harness.feed(data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "tooling" in Path(frame.filename).parts]
            last = (ours or frames)[-1]
            kept = Path(folder, f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}")
            if not kept.exists():
                kept.write_bytes(data)
                print(f"fault: {kept}", *traceback.format_exception(error, limit=-4), flush=True)

    defaults = ["-timeout=20", "-max_len=8000", f"-artifact_prefix={folder}/"]
    atheris.Setup([name, str(corpus), *defaults, *options], feed)
    atheris.Fuzz()


main(*sys.argv[1:])
