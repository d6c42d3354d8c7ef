"""/practice: endless small corpora. The address alone decides which."""

import secrets
from collections import Counter
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from bpe import limits
from bpe.engine.errors import InputError
from bpe.engine.methods import METHODS, Method
from bpe.store.game.games import load_games
from bpe.store.practice.work import FINISHED, PRACTICE, WORK, load_work
from bpe.store.quiz.cards import load_cards
from bpe.tasks.generated.puzzles import LEVELS, Puzzle, generate, generate_for
from bpe.tasks.generated.traps import Trap
from bpe.teaching.game.rules import Game
from bpe.teaching.practice.apply import Apply
from bpe.teaching.practice.drills import DRILLS, traps_sprung
from bpe.teaching.practice.work import Step
from bpe.teaching.quiz.review import due_cards
from bpe.teaching.quiz.topics import TRAPS
from bpe.web.game.board import Board, Seat
from bpe.web.game.playing import board_at, take_move
from bpe.web.practice.desk import Desk, desk_at, take_desk_move
from bpe.web.progress.milestones import finish_practice
from bpe.web.site.fields import whole_number
from bpe.web.site.learner import learner_id
from bpe.web.site.services import database, now

blueprint = Blueprint("practice", __name__)

_DRAWN_SEEDS = 1_000_000
_GAMES_LEANED_ON = 3
# The drill that follows a game, on the game's own page.
_SPLIT = "split"


class Address(NamedTuple):
    seed: int
    level: int
    focus: Trap | None
    # None is BPE, whose addresses name no method.
    method: Method | None = None

    @property
    def puzzle(self) -> Puzzle:
        if self.method:
            return generate_for(self.method, self.seed, self.level)
        return generate(self.seed, self.level, self.focus)

    @property
    def query(self) -> dict[str, str]:
        return {name: str(value) for name, value in self._asdict().items() if value is not None}

    def url(self, drill: str | None = None) -> str:
        return url_for("practice.show", **self._asdict(), drill=drill)

    @property
    def slot(self) -> str:
        return f"{PRACTICE}{self.seed}:{self.level}:{self.method or self.focus or ''}"

    @classmethod
    def of_slot(cls, slot: str) -> "Address":
        seed, level, kind = slot.removeprefix(PRACTICE).split(":")
        if kind in METHODS:
            return cls(int(seed), int(level), None, kind)
        return cls(int(seed), int(level), Trap(kind) if kind else None)


@blueprint.get("/practice")
def show() -> ResponseReturnValue:
    drill = _drill()
    if not request.args.get("seed"):
        return redirect(_chosen_for_learner().url(drill))
    address = _asked_for()
    if drill in DRILLS:
        return _render_drill(address, drill, desk_at(*_drill_tasks(address, drill)))
    return _render_game(address, board_at(_seat(address)))


@blueprint.post("/practice")
def move() -> ResponseReturnValue:
    address, drill = _asked_for(), _drill()
    finish = partial(finish_practice, slot=address.slot)
    if drill in DRILLS:
        render = partial(_render_drill, address, drill)
        return take_desk_move(*_drill_tasks(address, drill), render, finish)
    if drill != _SPLIT:
        # After a game of BPE, the new word is still to be split.
        on_over = finish if address.method else None
        return take_move(_seat(address), partial(_render_game, address), on_over)
    board = board_at(_seat(address))
    if not board.game.is_over:
        raise InputError("This game has rounds left to play. Reload the page to finish it.")
    render = partial(_render_game, address, board)
    return take_desk_move(*_split_task(address, board.game), render, finish)


def finished_corpora(
    connection: Connection, games: dict[str, Game], reached: Collection[str]
) -> set[str]:
    """The slots of the corpora that the learner took to their end, in a game or in a drill.

    Work that was stored without the milestone is replayed, since only the rules can judge it.
    """

    def is_done(name: str, steps: list[Step], _url: str) -> bool:
        return WORK + name in reached and load_work(connection, learner_id(), name, steps).is_done

    finished = {name.removeprefix(FINISHED) for name in reached if name.startswith(FINISHED)}
    for slot, game in games.items():
        if slot.startswith(PRACTICE) and slot not in finished and game.is_over:
            address = Address.of_slot(slot)
            if address.method or is_done(*_split_task(address, game)):
                finished.add(slot)
    for name in reached:
        slot, _, drill = name.removeprefix(WORK).rpartition(":")
        is_drill = name.startswith(WORK + PRACTICE) and drill in DRILLS and slot.count(":") == 3
        if (
            is_drill
            and slot not in finished
            and is_done(*_drill_tasks(Address.of_slot(slot), drill))
        ):
            finished.add(slot)
    return finished


def _asked_for() -> Address:
    seed = whole_number(request.args.get("seed"), "The seed", 0, limits.HIGHEST_SEED, None)
    return Address(seed, _level(1), _focus(), _method())


def _method() -> Method | None:
    method = request.args.get("method") or "bpe"
    if method not in METHODS:
        raise InputError(f"The method must be one of: {', '.join(METHODS)}.")
    if method == "bpe":
        return None
    for name in ("focus", "drill"):
        if request.args.get(name):
            raise InputError(f"Only BPE’s practice has a {name}. Leave it out of the address.")
    return method


def _level(default: int) -> int:
    return whole_number(request.args.get("level"), "The level", 1, len(LEVELS), default)


def _focus() -> Trap | None:
    focus = request.args.get("focus")
    if focus and focus not in list(Trap):
        raise InputError(f"The focus must be one of: {', '.join(Trap)}.")
    return Trap(focus) if focus else None


def _drill() -> str | None:
    drill = request.args.get("drill")
    if drill and drill not in (*DRILLS, _SPLIT):
        raise InputError(f"The drill must be one of: {', '.join(DRILLS)}.")
    return drill or None


def _chosen_for_learner() -> Address:
    """The game left unfinished, if nothing else was asked for. Otherwise a new corpus."""
    with database().reading() as connection:
        games = load_games(connection, learner_id())
        cards = load_cards(connection, learner_id())
    slot = next((slot for slot in games if slot.startswith(PRACTICE)), None)
    last = Address.of_slot(slot) if slot else None
    if last and not request.args and not games[last.slot].is_over:
        return last
    seed, method = secrets.randbelow(_DRAWN_SEEDS), _method()
    level = _level(last.level if last and last.method == method else 1)
    if method:
        return Address(seed, level, None, method)
    due = [card.topic for card in due_cards(cards, now())]
    of_bpe = [game for game in games.values() if game.setup.method == "bpe"]
    return Address(seed, level, _focus() or _commonest_mistake(of_bpe, due))


def _commonest_mistake(games: list[Game], topics_due: list[str]) -> Trap | None:
    """Of the latest games and the quiz questions still to review. The most recent wins a tie."""
    mistakes = Counter(traps_sprung(games[:_GAMES_LEANED_ON]))
    mistakes.update(TRAPS[topic] for topic in topics_due if topic in TRAPS)
    return max(mistakes, key=mistakes.__getitem__, default=None)


def _seat(address: Address) -> Seat:
    """It names no new word, since the learner is to split that."""
    setup = address.puzzle.setup
    return Seat(address.slot, setup, address.url(), url_for(".show"), address.query)


def _drill_tasks(address: Address, drill: str) -> tuple[str, list[Step], str]:
    """The name, steps and address of a drill's work."""
    return f"{address.slot}:{drill}", DRILLS[drill](address.puzzle), address.url(drill)


def _split_task(address: Address, game: Game) -> tuple[str, list[Step], str]:
    """The same for the word after a game. Other merges, after an Undo, make it other work."""
    tokenizer = game.round.tokenizer
    made = " ".join(merge.symbol for merge in tokenizer.merges)
    task = Apply(tokenizer, address.puzzle.new_word)
    return f"{address.slot}:{_SPLIT}:{made}", [task], address.url(_SPLIT)


def _render_game(address: Address, board: Board, desk: Desk | None = None) -> str:
    # The other methods split their new words on the board, as the last tasks of the game.
    if board.game.is_over and not (desk or address.method):
        desk = desk_at(*_split_task(address, board.game))
    return render_template(
        "practice/play.html", board=board, desk=desk, address=address, levels=LEVELS, drill=None
    )


def _render_drill(address: Address, drill: str, desk: Desk) -> str:
    return render_template(
        f"practice/{drill}.html", desk=desk, address=address, levels=LEVELS, drill=drill
    )
