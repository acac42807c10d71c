"""The pytest plugin behind mutation.py: each of mutmut's mutants, in a fork of one test session.

mutmut's own runner leaves out decorated functions and module constants, which here include the
tree compiler, the opening of history and the operator tables. So only its operators are used.
"""

import difflib
import gc
import importlib
import inspect
import json
import os
import re
import resource
import shutil
import signal
import sys
import time
from collections import defaultdict
from pathlib import Path

import libcst as cst
from _pytest.runner import runtestprotocol
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

PACKAGE = Path("tooling/evalcrit").resolve()
CPU_SECONDS_PER_TEST, MOST_BYTES = 3, 2 * 1024**3
SEEDS = 8
_NOT_RUN = (cst.Annotation, cst.Decorator, cst.Import, cst.ImportFrom)
_code = cst.Module([]).code_for_node


def pytest_addoption(parser):
    parser.addoption("--mutate")
    parser.addoption("--results", type=Path)


def pytest_collection_modifyitems(items):
    """A survivor sits through every test, so a random one keeps only its first seeds."""
    seeds = {item: getattr(item, "callspec", None) for item in items}
    items[:] = [
        item for item, call in seeds.items() if not call or call.params.get("seed", 0) < SEEDS
    ]
    for item in items:  # nobody reads a failure's report, and it is slow to make
        item.repr_failure = item._repr_failure_py = lambda *_, **__: "failed"


def pytest_runtestloop(session):
    options = session.config.option
    assert not session.testsfailed, "the tests cannot be collected"
    paths = sorted(path for each in options.mutate.split() for path in PACKAGE.glob(each))
    modules = [_imported(path) for path in paths if path.stem != "__init__"]
    reached, took = {}, {}
    for item in session.items:
        start = time.process_time()
        reached[item] = _lines_run_by(item, modules)
        took[item] = time.process_time() - start
    gc.freeze()
    # The control: were applying a mutant to break tests by itself, every mutant would seem killed.
    control, _ = _trial(session.items, lambda: _apply_unchanged(modules), options)
    assert control == "survived", "the tests fail with no mutant"
    earlier = options.results.read_text("utf-8").splitlines() if options.results.exists() else []
    dead = {_key(each): each for each in map(json.loads, earlier) if each["outcome"] != "survived"}
    order = sorted(session.items, key=took.get)
    with options.results.open("w", encoding="utf-8") as results:
        for module in modules:
            for mutant, statement, lines in _mutants(module):
                if mutant["is_prose"]:
                    outcome = "wording"
                elif _key(mutant) in dead:
                    outcome = dead[_key(mutant)]["outcome"]
                else:
                    tests = [t for t in order if not lines or lines & reached[t][module.__file__]]
                    outcome, killer = _trial(
                        tests, lambda m=module, s=statement: _apply(m, s), options
                    )
                    if killer:  # neighbouring mutants tend to die by the same test
                        order.insert(0, order.pop(order.index(killer)))
                print(json.dumps(mutant | {"outcome": outcome}), file=results, flush=True)
    return True


def _key(mutant):
    return mutant["file"], mutant["name"], mutant["nth"], mutant["change"]


def _imported(path):
    name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    module = importlib.import_module(name.removesuffix(".__init__"))
    assert Path(module.__file__) == path, f"{name} was imported from outside the copy"
    return module


def _lines_run_by(item, modules):
    lines = {module.__file__: set() for module in modules}

    def trace(frame, *_):
        if frame.f_code.co_filename in lines:
            lines[frame.f_code.co_filename].add(frame.f_lineno)
            return trace
        return None

    sys.settrace(trace)
    passed = _passes(item)
    sys.settrace(None)
    assert passed, f"{item.nodeid} fails with no mutant"
    for module in modules:  # a cached answer would hide a line from a test, and later a mutant
        for value in vars(module).values():
            getattr(value, "cache_clear", lambda: None)()
    return lines


def _passes(item):
    return not any(report.failed for report in runtestprotocol(item, log=False))


def _trial(tests, apply, options):
    """The outcome, and the test that decided it."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        survived = False
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
            apply()
            for test in tests:
                os.write(writing, b".")
                signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_PER_TEST)
                if not _passes(test):
                    break
            else:
                survived = True
        finally:
            os._exit(0 if survived else 1)
    os.close(writing)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    started = len(os.read(reading, len(tests) + 1))
    os.close(reading)
    for left in Path(options.basetemp).iterdir():
        shutil.rmtree(left, ignore_errors=True)
    outcome = {0: "survived", -signal.SIGPROF: "timed out"}.get(status, "killed")
    return outcome, tests[started - 1] if status and started else None


def _mutants(module):
    """Each mutant, its top-level statement, and the lines that reach it (none for a constant)."""
    path = Path(module.__file__)
    wrapper = MetadataWrapper(cst.parse_module(path.read_bytes()))
    places = wrapper.resolve(PositionProvider)
    for top in _definitions(wrapper.module):
        before, seen = _code(top), defaultdict(int)
        is_constant = isinstance(top, cst.SimpleStatementLine)
        for node, statement in _nodes(top, top):
            span = range(places[statement].start.line, places[statement].end.line + 1)
            lines = set() if is_constant else set(span)
            for kind, name, operator in mutation_operators:
                for changed in operator(node) if isinstance(node, kind) else ():
                    after = _code(top.deep_replace(node, changed))
                    change = _change(before, after)
                    seen[change] += 1
                    mutant = {
                        "file": path.relative_to(PACKAGE).as_posix(),
                        "line": places[node].start.line,
                        "name": "" if is_constant else top.name.value,
                        "nth": seen[change],
                        "change": change,
                        "is_prose": name.startswith("string.")
                        and isinstance(node, cst.SimpleString)
                        and bool(re.search(r"\w`? `?\w|[a-z] `", node.value)),
                    }
                    if _compiles(after):
                        yield mutant, after, lines


def _definitions(tree):
    """Functions, classes and constants."""
    return [
        top for top in tree.body if re.search(r"^(def |class |[A-Z_]+(:| =))", _code(top), re.M)
    ]


def _nodes(node, statement):
    if isinstance(node, cst.BaseStatement):
        statement = node
    if isinstance(node, cst.ClassDef):  # its fields are fixed once it is made
        children = [each for each in node.body.body if isinstance(each, cst.FunctionDef)]
    elif isinstance(node, _NOT_RUN):
        return
    else:
        children = node.children
        yield node, statement
    for child in children:
        yield from _nodes(child, statement)


def _compiles(source):
    try:
        compile(source, "mutant", "exec")
    except SyntaxError:
        return False
    return True


def _change(before, after):
    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), n=0))[2:]
    old, new = (" ".join(x[1:].strip() for x in lines if x[0] == sign) for sign in "-+")
    return f"{old}  =>  {new}"


def _apply(module, source):
    """Changes the loaded objects themselves, so that those who imported them see the mutant."""
    made = {}
    exec(source, vars(module), made)
    for name, new in made.items():
        old = getattr(module, name)
        if inspect.isclass(old):
            for key, method in vars(old).items():
                _transplant(method, vars(new).get(key))
        elif not _transplant(old, new):
            for imported, each in list(sys.modules.items()):
                if imported.startswith(("evalcrit", "tests")) and vars(each).get(name) is old:
                    setattr(each, name, new)


def _apply_unchanged(modules):
    for module in modules:
        for top in _definitions(cst.parse_module(Path(module.__file__).read_bytes())):
            _apply(module, _code(top))


def _transplant(old, new):
    old, new = (inspect.unwrap(getattr(each, "fget", each)) for each in (old, new))
    is_ours = inspect.isfunction(old) and old.__code__.co_filename.startswith(str(PACKAGE))
    if is_ours:
        old.__code__, old.__defaults__ = new.__code__, new.__defaults__
        old.__kwdefaults__ = new.__kwdefaults__
    return is_ours
