"""A folder of a framework's files to scorecards. Each file follows a line `==> NAME <==`."""

import importlib
import pkgutil
import re
import tempfile
from contextlib import suppress
from pathlib import Path

import evalcrit.importers
from evalcrit.model.findings import InputError
from evalcrit.registry.registry import Registry
from evalcrit.workflows.score import Scoring
from evalcrit.workflows.subjects import find_subjects
from tests.support import ROOT

# Now, for only what is imported with the harness is instrumented.
for _module in pkgutil.walk_packages(evalcrit.importers.__path__, "evalcrit.importers."):
    importlib.import_module(_module.name)

_HEADING = re.compile(rb"^==> ((?:\w[\w.-]{0,60}/){0,6}\w[\w.-]{0,60}) <==\n", re.MULTILINE)
_SCORING = Scoring(Registry(None))
SEEDS = [
    b"==> task.py <==\n" + (ROOT / "examples/commit-first/inspect_task.py").read_bytes(),
    b"""==> promptfooconfig.yaml <==
prompts: ['{{q}}']
providers: [openai:small]
tests: file://tests.csv
==> tests.csv <==
q,__expected
Capital of Peru?,llm-rubric: Says Lima
""",
    b"""==> task.toml <==
version = "1.0"
[verifier]
timeout_sec = 60
[environment]
allow_internet = false
==> instruction.md <==
Write hello.txt.
==> environment/Dockerfile <==
FROM python:3.11
COPY . /app
==> tests/test.sh <==
pytest /tests && echo 1 > /logs/verifier/reward.txt
""",
    b"""==> sums.yaml <==
task: sums
dataset_path: gsm8k
output_type: generate_until
doc_to_text: '{{question}}'
metric_list: [{metric: exact_match}]
""",
]


def feed(data):
    """Returns the scorecards."""
    parts = _HEADING.split(data)
    with tempfile.TemporaryDirectory() as folder:
        for name, content in zip(parts[1::2], parts[2::2], strict=True):
            path = Path(folder, name.decode())
            with suppress(OSError):  # a name that is both a file's and a folder's
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        try:
            run = _SCORING.run(find_subjects(_SCORING.registry, [folder]))
        except InputError:
            return []
    for each in (*run.cards, *run.findings):
        each.model_dump_json()
    return run.cards
