"""The runner of child processes."""

import mmap
import multiprocessing
import os
import pickle
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

import bpe
from bpe import subprocesses
from bpe.files.corpora import ChoiceNeededError
from bpe.subprocesses import Child, OutOfTimeError, StoppedError, run
from tests.support.children import children_of, has_ended, hold_pythons_lock, stay_at_merge_3
from tests.support.lab import until
from tests.support.server import ROOT
from tests.support.together import all_at_once
from tests.support.workbooks import workbook

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and signals")


@pytest.fixture(autouse=True)
def nothing_is_left_behind():
    def state():
        settings = {name for name in os.environ if name.startswith(("PYTHON", "TOKENIZERS"))}
        return children_of(psutil.Process()), settings, sys.modules["__main__"].__spec__

    children, *rest = state()
    yield
    assert state()[0] <= children
    assert list(state()[1:]) == rest


def test_many_threads_each_get_their_own_result():
    jobs = [partial(run, partial(pow, 2, power)) for power in range(4)]
    assert sorted(all_at_once(jobs)) == [1, 2, 4, 8]


def test_a_refusal_arrives_whole():
    with pytest.raises(bpe.InputError, match="1,200") as refusal:
        run(partial(bpe.engine.errors.require_short, "a" * 1200, 5))
    assert refusal.value.values == {"length": 1200, "most": 5}
    with pytest.raises(ChoiceNeededError) as refusal:
        run(partial(bpe.files.corpora.read_corpus, "id,a,b\n1,hug,3\n2,pug,4\n", "words"))
    assert pickle.loads(pickle.dumps(refusal.value)).columns == ("a", "b")


@pytest.mark.parametrize(
    ("work", "report"), [(partial(os._exit, 9), "exit status 9"), (partial(int, "x"), "ValueError")]
)
def test_a_crash_is_reported(work, report, caplog):
    with pytest.raises(StoppedError):
        run(work)
    assert report in caplog.text


def test_the_watcher_sees_progress_and_cancels(caplog):
    with pytest.raises(StoppedError):
        run(stay_at_merge_3, watch=lambda progress: progress != ("merging", 3, 12))
    assert not caplog.text


def test_the_time_limit():
    with pytest.raises(OutOfTimeError):
        run(stay_at_merge_3, seconds=0.2)


def test_a_child_answers_until_it_is_late():
    with Child(partial(subprocesses.answer_questions, time.sleep)) as child:
        assert child.ask(0, seconds=60) is None
        with pytest.raises(OutOfTimeError):
            child.ask(60, seconds=0.5)
        with pytest.raises(StoppedError):
            child.ask(0, seconds=60)


@on_linux
def test_the_memory_limit():
    assert len(run(partial(bytes, 2**20), memory=100 * 2**20)) == 2**20
    with pytest.raises(StoppedError):
        run(partial(bytes, 200 * 2**20), memory=100 * 2**20)


@on_linux
def test_where_the_system_has_no_memory_limit_the_parent_measures(monkeypatch):
    # Linux does not count shared memory against the limit.
    size = 200 * 2**20
    code = f"import mmap, time; kept = mmap.mmap(-1, {size}, {mmap.MAP_SHARED | mmap.MAP_POPULATE})"
    with Child(partial(exec, f"{code}; time.sleep(120)", {}), memory=size // 3) as child:
        monkeypatch.setattr(sys, "platform", "darwin")
        with pytest.raises(StoppedError) as stopped:
            child.ask("anything", seconds=60)
        monkeypatch.undo()
    assert stopped.type is StoppedError


@on_linux
def test_a_child_stuck_in_a_library_ends_when_its_parent_is_killed():
    name = hold_pythons_lock.__name__
    code = f"from tests.support.children import *; subprocesses.run({name})"
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    until(lambda: has_ended(child), seconds=30)


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.xlsx"
    path.write_bytes(workbook([["word", "count"], ["low", 5]]))
    return path


def test_a_script_without_a_main_guard_runs_once(words):
    script = words.parent / "scripts" / "mine.py"
    script.parent.mkdir()
    script.write_text("import bpe\nprint('begun')\nprint(dict(bpe.read_corpus('words.xlsx')))\n")
    # A module in the current folder must not stand in for Python's own.
    (words.parent / "pickle.py").write_text("raise SystemExit('The wrong module was imported.')")
    ended = subprocess.run(
        [sys.executable, script],
        cwd=words.parent,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert (ended.stdout, ended.stderr) == ("begun\n{'low': 5}\n", "")


def test_the_worker_of_a_users_pool_may_start_a_child(words):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(bpe.read_corpus, [words]) == {"low": 5}
