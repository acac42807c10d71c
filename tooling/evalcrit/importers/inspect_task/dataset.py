"""Where a task's samples come from, and what they bring with them."""

import os
import re
from functools import cache
from importlib import resources
from pathlib import Path

from evalcrit.files.text import read_bytes
from evalcrit.formats.python_source.modules import Module
from evalcrit.formats.python_source.values import (
    NONE,
    Call,
    Function,
    Known,
    Origins,
    Unknown,
    Value,
    contents,
    origins,
    text,
)
from evalcrit.formats.wheel_record import is_shipped
from evalcrit.importers.base import Imported
from evalcrit.importers.inspect_task import vocabulary as words
from evalcrit.importers.inspect_task.parts import Parts, Samples
from evalcrit.importers.inspect_task.scorers import TARGET
from evalcrit.importers.inspect_task.vocabulary import calls_in, has_path, inspect_name
from evalcrit.model.findings import InputError
from evalcrit.rules.evaluations import MISSING_FILE

_PUBLISHED_PACKAGE = "inspect_evals"
_HUB_LOADERS = frozenset({"hf_dataset", "load_dataset"})
_HUB_FILES = frozenset({"snapshot_download", "hf_hub_download"})
_FILE_LOADERS = frozenset({"json_dataset", "csv_dataset", "load_json_dataset", "load_csv_dataset"})
_LOADERS = _FILE_LOADERS | {"hf_dataset", "example_dataset"}
_DATA_SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".parquet")
_GENERATING = re.compile(
    r"(secrets|uuid|subprocess)\.|.*\.(randint|randrange|getrandbits|urandom)$"
)
_SANDBOX_FIELD = re.compile(
    rb"""["'](sandbox|files|setup)["']\s*:|\A[^\n{]*\b(sandbox|files|setup)\b"""
)


def _last_name(call: Call) -> str:
    return call.name.rpartition(".")[2] if call.receiver is None else ""


def read_samples(imported: Imported, task: Call, built: list[Call], module: Module) -> Samples:
    """`built` holds every call that is made while the task is put together."""
    source = origins(task.argument("dataset", 0))
    made = [call for call in built if inspect_name(call) == "Sample"]
    loaders = [call for call in calls_in(source) if _last_name(call) in _LOADERS]
    samples = Samples()
    for call in made:
        samples.sandboxes.append((call.argument("sandbox"), call.line_of("sandbox")))
        samples.bring_files |= any(call.argument(name) != NONE for name in ("files", "setup"))
    for call in built:
        if call.name == ".sandbox=" and call.receiver not in (*made, task):
            samples.sandboxes.append((Unknown(), call.at))
        samples.bring_files |= call.name in (".files=", ".setup=")
    samples.lack_targets = bool(made) and all(call.argument("target", 2) == NONE for call in made)
    if (
        len(made) == 1
        and _fields(made[0].argument("input", 0))
        and made[0].argument("choices", 1) == NONE
    ):
        # One constant for every record is a placeholder, unless it marks a choice to be shuffled.
        samples.lack_targets |= isinstance(made[0].argument("target", 2), Known)
    if any(text(call.argument("target", 2)) for call in made) and not samples.lack_targets:
        samples.holders += [module.path] if any(c.at.path == module.shown for c in made) else []
    samples.lack_targets &= not any(call.name == ".target=" for call in built)
    for loader in loaders:
        is_mapped = any(
            isinstance(e, Function) for e in contents(*loader.args, *loader.kwargs.values())
        )
        samples.lack_targets &= is_mapped
        if inspect_name(loader) in _FILE_LOADERS:
            _read_data_file(imported, loader, is_mapped, samples, module)
        elif not is_mapped:
            samples.bring_files = True  # a column may hold them
    foreign = [
        c
        for c in calls_in(source)
        if c.receiver is None and c not in loaders and words.is_unread(c)
    ]
    is_taken_whole = task.argument("dataset", 0) in foreign or not (made or loaders)
    if is_taken_whole and task.argument("dataset", 0) != NONE:
        samples.unread = foreign[0].at if foreign else task.line_of("dataset")
    return samples


def _read_data_file(
    imported: Imported, loader: Call, is_mapped: bool, samples: Samples, module: Module
) -> None:
    """Without a function to map them, records may name their own sandbox and files."""
    name = text([*loader.args, loader.argument("json_file"), NONE][0]) or text(
        loader.argument("csv_file")
    )
    path = module.path.parent / name
    is_local = bool(name) and "://" not in name
    samples.holders += [Path(os.path.normpath(path))] if is_local else []
    if is_mapped:
        return
    try:
        content = read_bytes(path, "") if is_local and os.path.isfile(path) else None  # noqa: PTH113
    except InputError:
        content = None
    if content is None and is_local and not os.path.lexists(path):
        message = "the data file is missing, so any sandbox that its samples name is unknown"
        imported.find(MISSING_FILE, loader.at, message, "Check the path.")
    fields = {a or b for a, b in _SANDBOX_FIELD.findall((content or b"").replace(b"\0", b""))}
    renames = any(
        inspect_name(c) == "FieldSpec" and "sandbox" in c.kwargs for c in calls_in(loader.inputs)
    )
    samples.bring_files |= bool(fields)
    if content is None or b"sandbox" in fields or renames:
        samples.unread = loader.at


def state_suite(imported: Imported, parts: Parts, built: list[Call]) -> None:
    at = parts.task.line_of("dataset")
    if parts.task.argument("dataset", 0) == NONE or not parts.scorers:
        imported.leave_unknown("suite.used", "whether acceptance rests on cases of the task's", at)
        return
    imported.state("suite.used", True, "The task supplies samples, and scores them.", at)
    tests = frozenset().union(*(each.tests for each in parts.scorers))
    uses_target = any(
        has_path(each.does.paths, *TARGET)
        or each.does.named(*words.CHECKS, "model_graded_fact")
        or each.matches
        or (each.does.named("model_graded_qa") and _sets_target(built))
        for each in parts.scorers
    )
    uses_target &= not parts.samples.lack_targets
    are_shown = _are_shown(tests, parts, built) if tests else False
    if are_shown and len(parts.scorers) == 1:
        note = "Every field of the tests that are run is also put in the prompt."
        imported.state("suite.exposure", "shown", note, at, parts.scorers[0].at)
    elif are_shown is False and (tests or uses_target) and (published := _published(parts, built)):
        imported.state("suite.exposure", "public", published[1], published[0].at)
    else:
        look_at = "whether what grades a sample is shown, published, private or made anew"
        imported.leave_unknown("suite.exposure", look_at, at)


def _sets_target(built: list[Call]) -> bool:
    made = [call for call in built if inspect_name(call) == "Sample"]
    return all(origins(call.argument("target", 2)) for call in made)


def _fields(value: Value) -> set[str]:
    return {each for each in origins(value) if isinstance(each, str) and each.startswith("record")}


def _whole_field(value: Value) -> str:
    """The record's field that a value is, in full."""
    is_joined = isinstance(value, Call) and value.name == ".join" and value.args
    return getattr(value.args[0] if isinstance(value, Call) and is_joined else value, "path", "")


def _are_shown(tests: Origins, parts: Parts, built: list[Call]) -> bool | None:
    """None if the prompt draws on every field of the tests, but perhaps not on all of each."""
    made = [call for call in built if inspect_name(call) == "Sample"]
    if len(made) != 1:
        return False
    metadata = getattr(made[0].argument("metadata"), "entries", {})
    templates = "".join(
        text(each)
        for call in parts.solving.surely(parts.solving.named("prompt_template", "system_message"))
        for each in call.inputs
        if isinstance(each, Known)
    )
    shown = [made[0].argument("input", 0)]
    shown += [value for key, value in metadata.items() if f"{{{key}}}" in templates]
    used = [
        made[0].argument("target", 2)
        if path.startswith(TARGET)
        else metadata.get(path.removeprefix("state.metadata.").partition(".")[0], NONE)
        for path in map(str, tests)
    ]
    if {_whole_field(each) for each in used} <= {_whole_field(each) for each in shown} - {""}:
        return True
    drawn_on = set().union(*map(_fields, shown))
    return None if all(_fields(each) and _fields(each) <= drawn_on for each in used) else False


@cache
def is_published_on_hub(name: str) -> bool:
    listed = resources.files(__package__).joinpath("published.txt").read_text(encoding="utf-8")
    return bool(name) and name.lower() in listed.split("\n")[1:]


def hub_name(call: Call) -> str:
    return text(call.argument("path", 0)) if _last_name(call) in _HUB_LOADERS else ""


def _published(parts: Parts, built: list[Call]) -> tuple[Call, str] | None:
    dataset = parts.task.argument("dataset", 0)
    if parts.module and is_shipped(parts.module.path, _PUBLISHED_PACKAGE):
        for call in built:
            is_on_hub = _last_name(call) in _HUB_LOADERS | _HUB_FILES
            if is_on_hub or (_has_address(call) and _fetches(call)):
                return call, "A published task downloads its data from a public host."
        if any(_GENERATING.match(call.name) for call in built):
            return None
        shipped = (call for call in built if any(map(_is_shipped_data, call.inputs)))
        return next(((call, "The data ships in a published package.") for call in shipped), None)
    sources = [c for c in calls_in(origins(dataset)) if _last_name(c) in _LOADERS | _HUB_LOADERS]
    is_loaded = isinstance(dataset, Call) and (dataset in sources or dataset.receiver in sources)
    if is_loaded and all(
        inspect_name(call) == "example_dataset" or is_published_on_hub(hub_name(call))
        for call in sources
    ):
        return sources[0], "The data set is one that Inspect or its published tasks load openly."
    return None


def _has_address(call: Call) -> bool:
    return any(
        isinstance(each, Known) and text(each).startswith("https://") for each in call.inputs
    )


def _fetches(call: Call) -> bool:
    return words.is_unread(call) or inspect_name(call) in _FILE_LOADERS | {"download"}


def _is_shipped_data(origin: str | Value) -> bool:
    path = origin.value if isinstance(origin, Known) else None
    if not isinstance(path, Path) or not path.is_absolute():
        return False
    return path.suffix in _DATA_SUFFIXES and is_shipped(path, _PUBLISHED_PACKAGE)
