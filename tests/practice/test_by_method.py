import pytest

from bpe.engine.errors import InputError
from bpe.tasks.generated.puzzles import LEVELS_OF, generate, generate_for
from bpe.tasks.generated.words import english
from bpe.tasks.kinds.training import Game
from bpe.tasks.methods import unigram, wordpiece
from bpe.tasks.model import Verdict, solve
from bpe.tasks.stored import setup_from_json, setup_to_json
from bpe.teaching.game import PlayedGame
from tests.support.quiz import follow
from tests.support.tasks import win_turn

METHODS = ("wordpiece", "unigram")
EVERY_LEVEL = [(method, level) for method in METHODS for level in LEVELS_OF[method]]


def mistakes_marked_wrong(puzzle):
    """What the game names, over every choice of every board."""
    boards = [turn.opening for turn in solve(Game(puzzle.setup))]
    lured = {name for board in boards if board.kind == "split" for name in board.splitter.lures}
    verdicts = (Verdict(board, move) for board in boards for move in board.choices)
    return lured | {verdict.diagnosis.mistake for verdict in verdicts if verdict.diagnosis}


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
    words = [turn.board.word for turn in solve(Game(setup)) if turn.board.kind == "split"]
    assert tuple(words[-len(setup.new_words) :]) == setup.new_words
    assert puzzle.new_word in set(setup.new_words) - set(setup.corpus)
    assert setup_from_json(setup_to_json(setup)) == setup


def test_every_misconception_is_some_levels_trap():
    traps = {trap for method, level in EVERY_LEVEL for trap in LEVELS_OF[method][level].traps}
    assert traps == {
        *wordpiece.MISTAKES,
        *unigram.MISTAKES,
        "replays-merges",
        "keeps-good-part",
        "longest-first",
        "fewest-pieces",
    }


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


@pytest.mark.parametrize("method", METHODS)
def test_a_practice_ends_with_the_learner_splitting_the_new_word(learner, method):
    puzzle, address = generate_for(method, 5, 1), f"/practice?seed=5&level=1&method={method}"
    game, asked = PlayedGame.of(puzzle.setup), []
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
    game = PlayedGame.of(generate_for("unigram", seed, 1).setup)
    address = learner.visit(f"/practice?seed={seed}&level=1&method=unigram").url
    while not game.round.previous:
        game = win_turn(learner, game)
        learner.visit(address)
    assert learner.page.verdict == "correct"
    assert learner.page.select("[data-was]")
