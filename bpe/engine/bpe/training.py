"""From a corpus to a tokenizer."""

from collections.abc import Callable, Iterable
from itertools import islice

from bpe import limits
from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.bpe.trainer import Trainer
from bpe.engine.budget import Budget
from bpe.engine.conventions import Conventions
from bpe.engine.corpus import Corpus, check_corpus
from bpe.engine.errors import InputError
from bpe.engine.messages import Key
from bpe.engine.symbols import Pair, alphabet_of


def check_trainable(corpus: Corpus, conventions: Conventions, budget: Budget) -> None:
    """Refuse, without training, a run that `train` would refuse to start."""
    if len(corpus) > limits.DIFFERENT_WORDS:
        raise InputError(Key.TOO_MANY_WORDS, words=len(corpus), most=limits.DIFFERENT_WORDS)
    check_corpus(corpus)
    if budget.vocab_size is not None:
        budget.check_holds(len(alphabet_of(corpus, conventions)))


def train(
    corpus: Corpus,
    conventions: Conventions,
    budget: Budget,
    *,
    start: Iterable[Pair] = (),
    on_merge: Callable[[int], None] | None = None,
) -> Tokenizer:
    """Learn merges until the budget is spent. `start` fixes the first ones, and counts toward it.

    `on_merge` is told the number of merges so far, and may raise to stop the run.
    """
    check_trainable(corpus, conventions, budget)
    alphabet = alphabet_of(corpus, conventions)
    trainer = Trainer(corpus, conventions, alphabet)
    merges = list(trainer.follow(start))
    allowed = budget.merges_allowed(len(alphabet), chosen=len(merges))
    characters = 0
    for merge in islice(trainer.learn(), None if allowed is None else allowed - len(merges)):
        if merge.frequency < budget.min_count:
            break
        characters += len(merge.left) + len(merge.right)
        if characters > limits.VOCABULARY_CHARACTERS:
            raise InputError(
                Key.TOKENS_TOO_LONG,
                merges=len(merges),
                most=limits.VOCABULARY_CHARACTERS,
                count=merge.frequency + 1,
            )
        merges.append(merge)
        if on_merge:
            on_merge(len(merges))
    return Tokenizer(conventions, alphabet, tuple(merges))
