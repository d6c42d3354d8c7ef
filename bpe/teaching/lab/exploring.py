"""Looking into a result: its vocabulary, a text's tokens, and a game on its words."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from bpe.engine.budget import Budget
from bpe.engine.errors import InputError
from bpe.engine.labels import label
from bpe.engine.methods import Method
from bpe.engine.symbols import INSIDE, INSIDE_SIGN, Symbol
from bpe.tasks.cells import MergeLine
from bpe.tasks.setup import Setup, playable_setup
from bpe.teaching.lab.comparison import Tokenized, tokenized
from bpe.teaching.lab.result import Result
from bpe.teaching.lab.search import folded, holding

# A token can be a whole passage, and pages show 60 characters of it. One takes up to four bytes.
SIGNS_LABELLED = 4 * 61
GAME_ROUNDS = 10


class Moment(NamedTuple):
    """A text after some merges. `earlier` and `later` are the nearest at which it differs."""

    merges: int
    newest: MergeLine | None
    tokens: Tokenized
    earlier: int | None
    later: MergeLine | None


class Entry(NamedTuple):
    """A token in the vocabulary. One of the alphabet has no merge."""

    id: int
    label: str
    written: str
    merge: MergeLine | None
    uses: int
    cost: float | None = None


R = TypeVar("R", bound=Result)


class Explorer(Generic[R]):
    """What the pages ask of any result. `merges` and `listed` each have a subclass.

    An answer touches only the tokens that it needs, as a result may hold 30,000.
    """

    # The name of its templates' file in templates/lab/kinds/.
    kind: str
    exports: Mapping[str, Callable[[Any], str]]

    def __init__(self, result: R, special_tokens: Sequence[str] = ()) -> None:
        self.result, self.special_tokens = result, special_tokens

    @property
    def method(self) -> Method:
        return "bpe"

    @property
    def tokenizer(self) -> Any:
        return self.result.tokenizer

    @property
    def export_refusals(self) -> dict[str, str]:
        return {}

    def entry(self, token_id: int) -> Entry:
        raise NotImplementedError

    def built_on(self, token_id: int) -> list[int]:
        raise NotImplementedError

    def tokens(self, key: str, *texts: str) -> list[Tokenized]:
        return [tokenized(key, self.tokenizer.split(text), self.tokenizer) for text in texts]

    def moment(self, text: str, merges: int) -> Moment:
        """With no merges to go through, a text has one moment."""
        return Moment(0, None, self.tokens("own", text)[0], None, None)

    def search(self, query: str, sought_id: int | None = None) -> list[int]:
        """The ids of the tokens that hold the query, in either case. Exact hits first.

        A space around the query counts only if some token has it: phones add one after each word.
        """
        first, size = len(self.result.alphabet), len(self.result.vocabulary)
        if not query:
            # What training found is what a learner came to see.
            return [*range(first, size), *range(first)]
        tries = filter(None, dict.fromkeys((query, query.rstrip(), query.strip())))
        texts, marker = self._texts(), self.result.conventions.marker
        hits = (holding(each, self.result.vocabulary, texts, marker) for each in tries)
        found = next(filter(None, hits), [])
        by_id = [sought_id] if sought_id is not None and 0 <= sought_id < size else []
        return list(dict.fromkeys(by_id + found))

    @property
    def fits_a_board(self) -> bool:
        return len(self.result.board_words) == self.result.different_words

    def game(self) -> Setup | None:
        """A game on this corpus, or on its commonest words. None if there is nothing to play."""
        result, budget = self.result, Budget(merges=self._game_rounds())
        with suppress(InputError):
            return playable_setup(result.board_words, result.conventions, budget, self.method)
        return None

    def _game_rounds(self) -> int:
        return GAME_ROUNDS

    def _texts(self) -> list[str]:
        """Each token as the text that a search compares."""
        return [folded(symbol.replace(INSIDE, INSIDE_SIGN)) for symbol in self.result.vocabulary]

    def _label(self, symbol: Symbol) -> str:
        return label(symbol[:SIGNS_LABELLED], self.result.conventions)
