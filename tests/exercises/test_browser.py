"""Learners' programs, in real Pyodide."""

import json

import pytest
from playwright.sync_api import expect

from bpe import limits
from bpe.downloads import PYODIDE
from bpe.teaching.exercises.catalogue import exercises
from bpe.teaching.exercises.programs import mistakes, solution
from tests.support.browser import script_faults
from tests.support.html import parse
from tests.support.looks import assert_accessible
from tests.support.workbench import FIRST_SOLUTION, PYTHON_STARTS_MS, Workbench

ENDLESS = "print('so far')\nwhile True:\n    pass"
# What is said of the cases that a program does not pass.
ADVICE = """async ([exercise, program]) => {
  const { Python } = await import("/static/exercises/python.js");
  const { mark } = await import("/static/exercises/marking.js");
  window.python ??= new Python(exercise.python, () => {});
  const results = await python.run(program, exercise.cases.map(({ input }) => input), () => {});
  const unpassed = mark(exercise, results).filter(({ status }) => status !== "passed");
  return [...new Set(unpassed.map(({ advice, status }) => advice ?? status))];
}"""


@pytest.fixture(scope="module")
def bench(browser, browser_context_args):
    """One page for many programs, since Python takes seconds to start."""
    context = browser.new_context(**browser_context_args)
    context.clock.install()
    yield Workbench(context.new_page())
    context.close()


def reading(how):
    """The model solution, with its input read in another way."""
    return f"import sys\ninput = iter({how}).__next__\n{FIRST_SOLUTION}"


def test_each_mistake_is_named_and_each_solution_passes(bench):
    """By the pages' own scripts and data, but in one Python for all the exercises.

    That Python is left running: while it is, the bench restarts its own without compiling it.
    """
    page, faults = bench.page, script_faults(bench.page)
    for exercise in exercises().values():
        html = page.request.get(f"/exercises/{exercise.slug}").text()
        data = json.loads(parse(html).select_one("#exercise-data").text)
        for mistake in mistakes(exercise):
            assert page.evaluate(ADVICE, [data, mistake.program]) == [mistake.advice], mistake.name
        assert page.evaluate(ADVICE, [data, solution(exercise)]) == []
    assert faults == []


def test_a_named_mistake_is_the_verdict(bench):
    mistake = mistakes(exercises()["first-merge"])[0]
    assert bench.run(mistake.program) == "wrong"
    assert mistake.advice in bench.verdict.inner_text()


@pytest.mark.parametrize(
    "program",
    [
        reading("sys.stdin"),
        reading("sys.stdin.read().splitlines()"),
        reading("sys.stdin.buffer.read().decode().splitlines()"),
        f"file = open(0)\n{reading('file')}",
        f"def main():\n    exec({FIRST_SOLUTION!r})\nif __name__ == '__main__':\n    main()",
        f"{FIRST_SOLUTION}exit()\nprint('never')",
        f"{FIRST_SOLUTION}import sys\nsys.exit(0)",
        f"{FIRST_SOLUTION}print('  ')\nimport sys\nprint('debugging', file=sys.stderr)",
        f"print = lambda text, show=print: show(text, end='')\n{FIRST_SOLUTION}",
        f"print = open(1, 'w').write\n{FIRST_SOLUTION}",
        f"from dataclasses import dataclass\n@dataclass\nclass A:\n    b: 'int'\n{FIRST_SOLUTION}",
    ],
    ids=lambda program: program.replace(FIRST_SOLUTION, "")[:70],
)
def test_a_right_program_passes_however_it_reads_prints_and_ends(bench, program):
    assert bench.run(program) == "correct"


@pytest.mark.parametrize(
    "damage",
    [
        "import builtins\nvars(builtins).clear()",
        "import sys\nsys.stdout = None",
        "import sys, os\nsys.stdout.close()\nos.close(0)\nos.close(1)",
        "Counter.values = None\nimport collections\ndel collections.Counter",
        "import json, sys\njson.dumps = None\nsys.modules.clear()",
        "import sys\nsys.setrecursionlimit(15)",
        "assert 'left_over' not in globals()\nleft_over = 1",
    ],
)
def test_a_case_cannot_spoil_the_next(bench, damage):
    assert bench.run(FIRST_SOLUTION + damage) == "correct"


@pytest.mark.parametrize(
    ("program", "advice"),
    [
        ("", "printed nothing"),
        (FIRST_SOLUTION.replace("}: {", "} {"), "spaces and punctuation"),
        (FIRST_SOLUTION.replace("int(input())", "int(input('N? '))"), "no prompt"),
        (f"{FIRST_SOLUTION}print(counts)", "more lines follow"),
        ("print('z z: 1')", "not the expected one"),
        ("[][0]", "IndexError"),
        ("print(1", "SyntaxError"),
        ("while True: input()", "more lines than the input has"),
        ("exit(3)", "SystemExit"),
        ("import numpy", "standard library"),
        ("def again(): again()\nagain()", "call itself"),
        ("bytearray(10**9)", "MemoryError"),
        ("import os\nos._exit(1)", "crashed"),
    ],
)
def test_a_failure_is_explained_and_the_page_still_works(bench, program, advice):
    assert bench.run(program) == "wrong"
    assert advice in bench.verdict.inner_text()
    assert bench.run(FIRST_SOLUTION) == "correct"


def test_the_tests_can_be_run_from_the_editor(bench):
    bench.run("")
    bench.code.fill(FIRST_SOLUTION)
    bench.code.press("ControlOrMeta+Enter")
    expect(bench.verdict).to_have_attribute("data-verdict", "correct")


@pytest.mark.parametrize(
    "program",
    [
        FIRST_SOLUTION.replace("+= int(seen)", "+= 1").replace("min(tied)", "tied[0]"),
        FIRST_SOLUTION.replace("zip(word, word[1:])", "zip(word[:2], word[1:])"),
        "print('e s 9')",
    ],
    ids=["two mistakes at once", "an unforeseen one", "a slip that fits one case"],
)
def test_a_mistake_that_explains_only_some_cases_is_not_named(bench, program):
    assert bench.run(program) == "wrong"
    assert "Work this case by hand" in bench.verdict.inner_text()
    assert "It looks" not in bench.page.locator("#results").text_content()


def test_a_flood_of_output_is_cut_off_even_if_errors_are_caught(bench):
    assert bench.run("while True:\n  try: print('é', end='')\n  except: pass") == "wrong"
    assert "stopped after printing" in bench.verdict.inner_text()
    assert bench.shown("output") == "é" * limits.EXERCISE_OUTPUT_CHARACTERS
    assert_accessible(bench.page)
    assert bench.run(FIRST_SOLUTION) == "correct"


def test_a_case_shows_its_texts_and_a_traceback_of_the_learners_lines(bench):
    bench.run("import json\nprint('<b>hi</b>')\ndef read():\n    json.loads('x')\nread()")
    assert bench.shown("input").startswith("4\nlow 5\n")
    assert bench.shown("expected") == "e s: 9\n"
    assert bench.shown("output") == "<b>hi</b>\n"
    traceback = bench.shown("traceback")
    assert [line.strip() for line in traceback.splitlines() if "File" in line] == [
        'File "your_code.py", line 5, in <module>',
        'File "your_code.py", line 4, in read',
    ]
    assert "json.loads('x')" in traceback
    assert "JSONDecodeError" in traceback
    expect(bench.page.locator("#announcer")).to_contain_text("0 of 18 cases pass")
    assert_accessible(bench.page)


def test_a_program_runs_on_the_learners_own_input(bench):
    bench.code.fill(FIRST_SOLUTION)
    bench.page.get_by_text("Try an input of your own").click()
    bench.page.get_by_label("Your input").fill("2\nçaça 3\n猫猫 7")
    bench.press("Run on this input")
    output = bench.page.locator('#own-result [data-part="output"]')
    expect(output).to_have_text("猫 猫: 7", timeout=PYTHON_STARTS_MS)


def test_a_program_reaches_pyodides_folder_but_not_the_apps_routes(bench):
    folder = f"/vendor/{PYODIDE.folder}"
    paths = [f"{folder}/pyodide-lock.json", "/healthz", "/play", f"{folder}/../../healthz"]
    bench.run(f"""
from js import XMLHttpRequest
for path in {paths}:
    request = XMLHttpRequest.new()
    try:
        request.open("GET", path, False)
        request.send()
        print(request.status)
    except Exception:
        print("refused")
""")
    assert bench.shown("output").split() == ["200", "refused", "refused", "refused"]


def test_an_endless_loop_ends_by_stop_or_by_the_time_limit(bench):
    page = bench.page
    bench.start(ENDLESS)
    bench.wait_for_status("Running")
    bench.press("Stop")
    assert bench.outcome() == "wrong"
    assert "You stopped" in bench.verdict.inner_text()

    bench.start(ENDLESS)
    bench.wait_for_status("Running")
    page.clock.fast_forward((limits.EXERCISE_SECONDS - 10) * 1000)
    page.wait_for_timeout(1000)
    assert bench.verdict.count() == 0
    page.clock.fast_forward(10_000)
    assert bench.outcome() == "wrong"
    assert "60 seconds" in bench.verdict.inner_text()
    assert bench.shown("output") == "so far\n"
    assert bench.run(FIRST_SOLUTION) == "correct"


def test_a_start_that_hangs_or_fails_is_tried_again_and_so_is_noting_the_pass(new_page):
    page = new_page(fresh=True)
    page.clock.install()
    page.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    bench = Workbench(page)
    bench.start(FIRST_SOLUTION)
    bench.wait_for_status("as soon as Python has started")
    bench.press("Stop")
    bench.wait_for_status("Python is starting")
    bench.press("Run tests")
    page.clock.fast_forward(limits.EXERCISE_START_SECONDS * 1000)
    bench.wait_for_status("did not start")
    page.unroute("**/worker.js")

    for file in ("pyodide.mjs", "pyodide.asm.wasm"):
        page.context.route(f"**/{file}", lambda route: route.fulfill(status=503))
        bench.press("Run tests")
        bench.wait_for_status("could not be loaded")
        page.context.unroute(f"**/{file}")
    assert bench.verdict.count() == 0

    posts = []
    page.on("request", lambda request: request.method != "GET" and posts.append(request))
    assert bench.run("print(1)") == "wrong"
    assert posts == []
    page.route("**/passed", lambda route: route.abort(), times=1)
    assert bench.run(FIRST_SOLUTION) == "correct"
    expect(bench.verdict).to_contain_text("could not note this pass")
    tick = page.locator(".exercise-nav [aria-current]").get_by_role("img", name="passed")
    expect(tick).to_be_hidden()
    assert bench.run(FIRST_SOLUTION) == "correct"
    expect(tick).to_be_visible()
    assert [list(post.post_data_json) for post in posts] == [["csrf_token"]] * 2
    page.reload()
    expect(tick).to_be_visible()
