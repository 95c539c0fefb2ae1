"""Counts how many one-line changes to the code the tests catch. Run it with `make mutants`.

docs/development.md gives the method. It forks, so it does not run on Windows.
"""

import argparse
import ast
import copy
import multiprocessing
import os
import pickle
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import coverage
import pytest

ROOT = Path(__file__).resolve().parents[1]
COPY = ROOT / "build" / "mutants"
AREAS = {  # each one's share of a sample, and its files
    "engine": (0.6, r"firmware/picoslope/engine/"),
    "rules": (0.2, r"firmware/picoslope/game/rules/"),
    "saves": (0.2, r".*(game/storage/|kit/(save_file|saved|values)\.|picoslope_sim/saves/)"),
}
TESTS = "tests/firmware tests/host_sim tests/tools/solve tests/tools/commands/test_copying_saves.py"
OPTIONS = ["-m", "not (micropython or pico or older_pico or browser)", "--hypothesis-seed=0"]
OPTIONS += ["--assert=plain", "--tb=no", "-p", "no:cacheprovider"]
SLOW = 3  # CPU seconds. A slower test is left out, and one that a change makes twice as slow hangs
PAIRS: list[tuple[type, type]] = [
    (ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn), (ast.And, ast.Or), (ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv),
    (ast.LShift, ast.RShift), (ast.BitAnd, ast.BitOr),
]  # fmt: skip
SWAPS = dict(PAIRS) | {new: old for old, new in PAIRS}


class Mutant(NamedTuple):
    path: str
    line: int
    old: str
    new: str


def changes(node: ast.AST) -> Iterator[str]:
    """What could be written in this node's place."""
    match node:
        case ast.Compare(ops=operators):
            for at, operator in enumerate(operators):
                changed = [*operators[:at], SWAPS[type(operator)](), *operators[at + 1 :]]
                yield f"({ast.unparse(ast.Compare(node.left, changed, node.comparators))})"
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign() if type(node.op) in SWAPS:
            other = copy.copy(node)
            other.op = SWAPS[type(node.op)]()
            yield ast.unparse(other) if isinstance(node, ast.stmt) else f"({ast.unparse(other)})"
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value)):
            yield str(value + 1)
    match node:
        case ast.Expr(ast.Call()) | ast.AugAssign() | ast.Break() | ast.Continue() | ast.Raise():
            yield "pass"
        case ast.Assign([ast.Attribute() | ast.Subscript(), *_]) | ast.Return(None):
            yield "pass"


def mutants_of(path: str) -> Iterator[Mutant]:
    text = Path(path).read_bytes()
    lines, nodes = text.splitlines(), list(ast.walk(ast.parse(text)))
    tests = {it.test for it in nodes if isinstance(it, ast.If | ast.IfExp | ast.While)}
    hints = [getattr(it, name, None) for it in nodes for name in ("annotation", "returns")]
    hints += [it for it in nodes if isinstance(it, ast.If) and "TYPE_CH" in ast.unparse(it.test)]
    never_run = {inner for it in hints if it for inner in ast.walk(it)}
    for node in (it for it in nodes if isinstance(it, ast.expr | ast.stmt)):
        if node not in never_run and node.lineno == node.end_lineno:
            old = lines[node.lineno - 1]
            for change in [*changes(node), *[f"(not ({ast.unparse(node)}))"] * (node in tests)]:
                new = old[: node.col_offset] + change.encode() + old[node.end_col_offset :]
                yield Mutant(path, node.lineno, old.decode(), new.decode())


class Survey:
    """A pytest plugin that finds how long each test takes, and which lines it reaches."""

    def __init__(self, paths: list[str]) -> None:
        self.seconds: dict[str, float] = {}  # of the tests that pass
        self.tracer = coverage.Coverage(None, include=paths, config_file=False)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.tracer.switch_context(nodeid)
        self._began = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, SLOW)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" or not report.passed:
            signal.setitimer(signal.ITIMER_PROF, 0)
        if report.when == "call" and report.passed:
            self.seconds[report.nodeid] = time.process_time() - self._began


def survey(paths: list[str]) -> None:
    data = import_module("picoslope_tools.build.assets").game_data()
    plugin = Survey(paths)
    signal.signal(signal.SIGPROF, lambda *_: pytest.skip("too slow"))
    with plugin.tracer.collect():
        status = pytest.main(
            [*OPTIONS, "--continue-on-collection-errors", *TESTS.split()], [plugin]
        )
    if status > pytest.ExitCode.TESTS_FAILED:
        sys.exit(status)
    reached = {
        path: plugin.tracer.get_data().contexts_by_lineno(str(COPY / path)) for path in paths
    }
    Path("survey").write_bytes(pickle.dumps((data, plugin.seconds, reached)))


def tests_for(
    mutant: Mutant, seconds: dict[str, float], reached: dict[str, dict[int, list[str]]]
) -> list[str]:
    """The quickest first, but with a test's later cases put back to let other tests in."""
    found = set(reached[mutant.path].get(mutant.line, []))
    if constant := re.match(r"\w+(?= =|:)", mutant.old):  # it is reached wherever it is used
        for path, by_line in reached.items():
            for number, line in enumerate(Path(path).read_text("utf-8").splitlines(), 1):
                if re.search(rf"\b{constant[0]}\b", line):
                    found.update(by_line.get(number, []))
    if not found & seconds.keys():  # perhaps it runs on import
        found = {test for tests in reached[mutant.path].values() for test in tests} or set(seconds)
    cases: Counter[str] = Counter()
    costs = {}
    for test in sorted(found & seconds.keys(), key=seconds.__getitem__):
        cases[name := test.partition("[")[0]] += 1
        costs[test] = seconds[test] * cases[name]
    return sorted(costs, key=costs.__getitem__)


class Trial:
    """A pytest plugin that runs these tests in order, and notes which one it has come to."""

    def __init__(self, tests: list[str]) -> None:
        self._tests = tests

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[test] for test in self._tests if test in by_name]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        Path("last").write_text(nodeid, "utf-8")
        signal.setitimer(signal.ITIMER_PROF, 2 * SLOW)


def trial(tests: list[str], data: dict[str, bytes]) -> None:
    sys.dont_write_bytecode = True
    Path("last").write_text("an import")
    signal.setitimer(signal.ITIMER_PROF, 4 * SLOW)
    files = sorted({test.partition("::")[0] for test in tests})
    # Or each change would compile all the levels again.
    with mock.patch("picoslope_tools.build.assets.game_data", data.copy):
        sys.exit(pytest.main([*OPTIONS, "-x", *files], [Trial(tests)]))


def succeeds(work: Callable[[], None]) -> bool:
    """In a process of its own, which imports the project afresh but not the libraries."""

    def quietly() -> None:
        with open("log", "w") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        work()

    process = multiprocessing.get_context("fork").Process(target=quietly)
    process.start()
    process.join()
    return process.exitcode == 0


def survives(mutant: Mutant, tests: list[str], data: dict[str, bytes]) -> bool:
    path = Path(mutant.path)
    lines = path.read_text("utf-8").split("\n")
    lines[mutant.line - 1] = mutant.new
    original = path.rename("original")  # with its date, so that its bytecode stays good
    try:
        path.write_text("\n".join(lines), "utf-8")
        return succeeds(lambda: trial(tests, data))
    finally:
        original.replace(path)


def enter_copy() -> None:
    folders = [str(COPY / name) for name in ("firmware", "host_sim", "tools")]
    sys.path[:0] = folders
    os.environ["PYTHONPATH"] = os.pathsep.join(folders)
    os.chdir(COPY)
    for library in ("numpy", "PIL.Image", "hypothesis.strategies", "playwright.sync_api"):
        import_module(library)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=15, help="of tests for each change")
    parser.add_argument("--skip", default="$^", help="a pattern for files to leave unchanged")
    options = parser.parse_args()
    files = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    shutil.rmtree(COPY, ignore_errors=True)
    for file in files:
        (COPY / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / file, COPY / file)
    enter_copy()
    code = [it for it in files if it.endswith(".py") and not it.startswith("tests/")]
    paths = {area: [it for it in code if re.match(AREAS[area][1], it)] for area in AREAS}
    if not succeeds(lambda: survey([it for area in AREAS for it in paths[area]])):
        sys.exit(f"the tests could not be run: see {COPY / 'log'}")
    data, seconds, reached = pickle.loads(Path("survey").read_bytes())
    print(f"{len(seconds)} tests pass, in {sum(seconds.values()):.0f} s", flush=True)
    for area, (share, _) in AREAS.items():
        kept = [path for path in paths[area] if not re.search(options.skip, path)]
        possible = [mutant for path in kept for mutant in mutants_of(path)]
        sample = random.Random(options.seed).sample(possible, round(options.count * share))
        caught = 0
        for mutant in sorted(sample):
            tests, spent = tests_for(mutant, seconds, reached), 0.0
            run = [test for test in tests if (spent := spent + seconds[test]) <= options.seconds]
            if not run or survives(mutant, run, data):
                verdict = f"SURVIVED {len(run)} of the {len(tests)} tests that reach it"
            else:
                verdict = f"caught by {Path('last').read_text('utf-8')}"
                caught += 1
            print(f"{mutant.path}:{mutant.line} {verdict}")
            print(f"  - {mutant.old.strip()}\n  + {mutant.new.strip()}", flush=True)
        print(f"{area}: caught {caught} of {len(sample)}, drawn from {len(possible)}", flush=True)


if __name__ == "__main__":
    main()
