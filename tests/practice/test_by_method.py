import pytest

from bpe.engine.errors import InputError
from bpe.store.game.setups import setup_from_json, setup_to_json
from bpe.tasks.generated.puzzles import LEVELS_OF, generate, generate_for, last_splits
from bpe.tasks.generated.words import english
from bpe.tasks.methods.misconceptions import Misconception
from bpe.tasks.setup import tasks_at
from bpe.teaching.game.rules import Game
from tests.support.quiz import follow

METHODS = ("wordpiece", "unigram")
EVERY_LEVEL = [(method, level) for method in METHODS for level in LEVELS_OF[method]]


def mistakes_marked_wrong(puzzle):
    """What the game names, over every choice and every lure of every task."""
    setup, named = puzzle.setup, set()
    for current in puzzle.rounds:
        for task in tasks_at(setup, current):
            named |= {key for key, lure in getattr(task, "lures", {}).items() if not lure.correct}
        if not setup.is_over(current):
            verdicts = (setup.rules.judge(current, choice) for choice in current.choices)
            named |= {each.diagnosis.misconception for each in verdicts if each.diagnosis}
    return named


@pytest.mark.parametrize(("method", "level"), EVERY_LEVEL)
@pytest.mark.parametrize("seed", range(4))
def test_a_puzzle_sets_its_levels_traps_and_ends_with_a_new_word(method, level, seed):
    puzzle, rules = generate_for(method, seed, level), LEVELS_OF[method][level]
    setup = puzzle.setup
    assert len(setup.corpus) == rules.words
    assert set(setup.corpus) <= set(english())
    assert [len(current.winners) for current in puzzle.rounds[:-1]] == [1] * rules.merges
    assert setup.last_round().rows == puzzle.rounds[-1].rows
    assert mistakes_marked_wrong(puzzle) >= set(rules.traps)
    assert tuple(task.word for task in last_splits(puzzle)) == setup.new_words
    assert puzzle.new_word in set(setup.new_words) - set(setup.corpus)
    assert setup_from_json(setup_to_json(setup)) == setup


def test_every_misconception_is_some_levels_trap():
    traps = {trap for method, level in EVERY_LEVEL for trap in LEVELS_OF[method][level].traps}
    assert traps == set(Misconception)


def test_an_address_keeps_its_corpus():
    assert generate_for("bpe", 7, 2) == generate(7, 2)
    assert generate_for("unigram", 19, 1).setup.corpus == {
        "use": 5,
        "rice": 4,
        "inch": 1,
        "each": 7,
    }


def test_a_level_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="from 1 to 3"):
        generate_for("unigram", 1, 4)


def win_turn(learner, game):
    """Make the right move on the page, and return the game after it."""
    if not game.attempt:
        choice = game.round.choice
        move, after = {"seam": game.setup.rules.key(game.round, choice)}, game.guess(choice)
    elif game.attempt.correct:
        move, after = {"action": "onward"}, game.go_on()
    else:
        key = game.attempt.task.solution.key
        move, after = {"answer": key}, game.answer(key)
    learner.post(learner.page.select_one("#moves")["action"], move | {"revision": game.revision})
    return after


@pytest.mark.parametrize("method", METHODS)
def test_a_practice_ends_with_the_learner_splitting_the_new_word(learner, method):
    puzzle, address = generate_for(method, 5, 1), f"/practice?seed=5&level=1&method={method}"
    game, asked = Game(puzzle.setup), []
    learner.visit(address)
    while not game.is_over:
        asked.append(learner.page.text("#question"))
        game = win_turn(learner, game)
        if not game.is_over:
            assert learner.visit("/practice").url.endswith(address)
    assert f"“{puzzle.setup.new_words[-1]}”" in asked[-1]
    assert follow(learner, "Play another corpus").url.endswith(f"&method={method}")
    assert "method" not in learner.visit("/practice").url


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("method=morfessor", "must be one of: bpe, wordpiece, unigram"),
        ("seed=1&method=unigram&drill=tally", "Only BPE’s practice has a drill"),
        ("method=wordpiece&focus=weights", "Only BPE’s practice has a focus"),
    ],
)
def test_an_address_that_means_nothing_is_refused(learner, query, cause):
    assert cause in learner.visit(f"/practice?{query}").text("main")


@pytest.mark.parametrize("seed", [5, 642882])
def test_the_last_pruning_shows_its_detours_before_a_new_word_is_asked(learner, seed):
    game = Game(generate_for("unigram", seed, 1).setup)
    address = learner.visit(f"/practice?seed={seed}&level=1&method=unigram").url
    while not game.round.previous:
        game = win_turn(learner, game)
        learner.visit(address)
    assert learner.page.verdict == "correct"
    assert learner.page.select("[data-was]")
