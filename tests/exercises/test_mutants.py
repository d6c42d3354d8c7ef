"""The cases let no wrong program through, and lead to no wrong advice."""

import re
from functools import cache

import pytest

from bpe.teaching.exercises.cases import drawn_case
from bpe.teaching.exercises.catalogue import exercises
from bpe.teaching.exercises.programs import Printout, mistakes, solution
from tests.exercises.mutants import mutants, runner
from tests.exercises.variants import BACK_TO_BACK, RIGHT, WRONG, edited

each_exercise = pytest.mark.parametrize("exercise", exercises().values(), ids=exercises())

# Why a mutant may pass, by a pattern of its changed line. Each is also tried on random inputs.
EQUIVALENT = {
    r"for _ in list\(range.*\[::-1\]": "the loop only counts its turns",
    r"list\((zip.*|corpus)\)\[::-1\]": "a sum is the same in any order",
    r"list\(counts\)\[::-1\]": "so is the least of the tied pairs",
    r"in sorted\((zip|corpus|counts|range)": "the order is kept, or makes no difference",
    r"item for item in (range|counts|corpus|merges)": "no item comes twice",
    r">= highest": "no count is above the highest",
    r"while i != len": "i never steps over the end",
    r"2 \+ i|1 \+ len|costs\[piece\] \+ total": "addition commutes",
    r"for (start|end) in list\(range.*\[::-1\]": "the best try is the same in any order",
    r"for end in range\(0,": "no token is empty",
    r"len\(word\) \+ (2|1 \+ 1)\)": "a slice stops at the word's end",
    r"^continue$": "once no pair is left, none ever is",
}


@cache
def random_cases(slug):
    """Of every size, and from other seeds than the exercise's own."""
    return [drawn_case(slug, seed, 2 + seed % 13) for seed in range(100, 230)]


@cache
def mutants_of(exercise):
    return mutants(solution(exercise))


def printouts(program, some_cases):
    run = runner(program)
    return tuple(run(case.input) for case in some_cases)


def passes(program, some_cases):
    run = runner(program)
    return all(run(case.input) == Printout(case.expected) for case in some_cases)


@each_exercise
def test_the_model_solution_agrees_with_the_engine_on_any_input(exercise):
    assert passes(solution(exercise), random_cases(exercise.slug))


@each_exercise
def test_each_mutant_of_the_solution_fails_a_case_or_is_equivalent(exercise):
    assert len(mutants_of(exercise)) > 50
    passing = {
        each: change
        for each, change in mutants_of(exercise).items()
        if passes(each, exercise.cases)
    }
    others = random_cases(exercise.slug)
    assert [change for each, change in passing.items() if not passes(each, others)] == []
    excused = re.compile("|".join(EQUIVALENT))
    assert [
        change for change in passing.values() if not excused.search(change.partition(" -> ")[2])
    ] == []


@pytest.mark.parametrize(
    ("edits", "verdict"), [(WRONG, False), (RIGHT, True)], ids=["wrong", "right"]
)
def test_programs_as_learners_write_them(edits, verdict):
    tried = [
        (name, exercise.slug, passes(program, exercise.cases))
        for exercise in exercises().values()
        for program, name in edited(solution(exercise), edits).items()
    ]
    assert {name for name, _, _ in tried} == set(edits)
    assert [each for each in tried if each[2] != verdict] == []


def named_mistake(exercise, program):
    outcomes = printouts(program, exercise.cases)
    return next((each for each in mistakes(exercise) if each.outcomes == outcomes), None)


@each_exercise
def test_a_program_that_is_told_of_a_mistake_makes_that_mistake_on_any_input(exercise):
    others = random_cases(exercise.slug)[:40]
    programs = mutants_of(exercise) | edited(solution(exercise), WRONG)
    misnamed = [
        (change, mistake.name)
        for program, change in programs.items()
        if (mistake := named_mistake(exercise, program))
        and printouts(program, others) != printouts(mistake.program, others)
    ]
    assert misnamed == []


@pytest.mark.parametrize("slug", ["apply-merge", "train", "split-word"])
def test_missing_back_to_back_pairs_is_told_from_fusing_only_the_first(slug):
    exercise = exercises()[slug]
    programs = edited(solution(exercise), BACK_TO_BACK)
    assert [named_mistake(exercise, each).name for each in programs] == ["back-to-back"] * 2


@pytest.mark.parametrize("slug", ["apply-merge", "split-word"])
def test_merging_wherever_the_joined_text_matches_fails(slug):
    """Training never sets this trap: in its corpus, the same letters are always cut alike."""
    exercise = exercises()[slug]
    program = solution(exercise).replace(
        "[left, right]:", "[left, right] or ''.join(symbols[i:i + 2]) == left + right:"
    )
    assert named_mistake(exercise, program).name == "same-letters"


def test_pairing_a_words_last_letter_with_its_first_fails():
    first = exercises()["first-merge"]
    wrapped = "((word[i - 1], word[i]) for i in range(len(word)))"
    run = runner(solution(first).replace("zip(word, word[1:])", wrapped))
    [case] = [case for case in first.cases if case.input == "1\nto 2\n"]
    assert (case.expected, run(case.input).output) == ("t o: 2\n", "o t: 2\n")
