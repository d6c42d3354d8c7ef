"""Part 1: BPE by hand. Each function sets the scene for a template in templates/lesson/bpe/."""

from dataclasses import replace

from flask import request

from bpe.engine.bpe import merges
from bpe.engine.methods import Budget
from bpe.tasks.cells import board_rows, cells, merge_lines, text_cells
from bpe.tasks.kinds.choice import MultipleChoice
from bpe.tasks.kinds.figure import Figure
from bpe.tasks.kinds.replay import Replay
from bpe.tasks.kinds.tally import Tally
from bpe.tasks.kinds.training import Training
from bpe.tasks.methods.bpe import count_table, working
from bpe.tasks.methods.merge_order import longest_match
from bpe.tasks.setup import (
    CLASSIC_CORPUS,
    CLASSIC_SETUP,
    Setup,
    classic_rounds,
    classic_tokenizer,
    first_round,
)
from bpe.teaching.lesson import english, examples
from bpe.teaching.lesson.english import Cutting, tail, three_ways, words_of
from bpe.teaching.lesson.examples import classic_on_bytes, pairs_as_met, spelling
from bpe.teaching.practice import train_with_counts
from bpe.web.game.stepping import stepper_from_request
from bpe.web.lesson.levels import Level, Part, Scene, listing
from bpe.web.lesson.toys import gpt2_or_ours, text_toy
from bpe.web.site.forms import clamped

_TWICE = Setup(tuple(examples.TWICE_CORPUS.items()), budget=Budget(merges=1))


def _classic(merges: int) -> Setup:
    return replace(CLASSIC_SETUP, budget=Budget(merges=merges))


def _ids() -> Scene:
    tokenizer, toy = gpt2_or_ours(), text_toy("text")
    word, letter = examples.SPELLED_WORD, examples.COUNTED_LETTER
    return Scene(
        MultipleChoice(("in-sight", "in-word", "cannot"), right=("cannot",)),
        tokenizer=tokenizer,
        word=spelling(word, letter, tokenizer.cut),
        spaced=spelling(f" {word}", letter, tokenizer.cut),
        toy=toy,
        tried=tokenizer.cut(toy.text),
    )


def _extremes() -> Scene:
    tokenizer, toy = gpt2_or_ours(), text_toy("sentence")
    sizes = english.sizes()
    size = english.nearest_size(
        clamped(request.values.get("budget"), sizes[0], sizes[-1], sizes[0])
    )
    return Scene(
        MultipleChoice(("nearest", "new", "unknown"), right=("unknown",)),
        tokenizer=tokenizer,
        toy=toy,
        ways={
            text: three_ways(text, Cutting(tokenizer.cut(text), tokenizer.vocabulary_size))
            for text in (examples.RARE_SENTENCE, toy.text)
        },
        tail=tail(),
        sizes=sizes,
        size=size,
        curve=english.tokens_per_word(),
        sample=text_cells(examples.RARE_SENTENCE, english.tokenizer_of_size(size)),
    )


def _counting() -> Scene:
    first = classic_rounds()[0]
    return Scene(
        Tally(CLASSIC_SETUP, first.choice),
        Figure(CLASSIC_SETUP, examples.STALE_PAIR),
        Tally(_TWICE, first_round(_TWICE).choice),
        counts=count_table(first),
    )


def _fusing() -> Scene:
    rounds = classic_rounds()
    return Scene(
        Figure(CLASSIC_SETUP, rounds[0].winners[-1]),
        Training(_classic(1)),
        rows=board_rows(rounds[0]),
        listed=pairs_as_met(rounds[0]),
        counts=count_table(rounds[0]),
        ties=sum(len(current.winners) > 1 for current in rounds),
        rounds=len(rounds) - 1,
    )


def _recounting() -> Scene:
    first, second = classic_rounds()[:2]
    (other_way,) = (first.after(pair) for pair in first.winners if pair != first.choice)
    return Scene(
        MultipleChoice(("same", "lower", "none"), right=("lower",)),
        Training(_classic(2), second.chosen),
        rows=board_rows(second),
        merge=merge_lines(second.tokenizer)[0],
        other_merge=merge_lines(other_way.tokenizer)[0],
        before=working(first, examples.STALE_PAIR),
        after=working(second, examples.STALE_PAIR),
        counts=count_table(second),
        code=listing(merges.count_pairs, merges.learn),
    )


def _budget() -> Scene:
    rounds = classic_rounds()
    return Scene(
        MultipleChoice(("fewer", "same", "more"), right=("more",)),
        Training(_classic(examples.EARLY_MERGES), rounds[2].chosen),
        first=rounds[0],
        resumed=rounds[2],
        last=rounds[examples.EARLY_MERGES],
        whole_run=merge_lines(classic_tokenizer()),
    )


def _collapse() -> Scene:
    word, early = examples.COLLAPSING_WORD, classic_tokenizer().after(examples.EARLY_MERGES)
    path = request.script_root + request.path
    return Scene(
        MultipleChoice(("every", "some", "first"), right=("some",)),
        MultipleChoice(("joins", "whole", "last"), right=("whole",)),
        merges=merge_lines(early),
        letters=text_cells(word, early.after(0)),
        part_way=text_cells(word, early),
        view=stepper_from_request(path, classic_tokenizer(), word),
        rarest=min(CLASSIC_CORPUS, key=CLASSIC_CORPUS.__getitem__),
        made_by={line.result: line.rank for line in merge_lines(classic_tokenizer())},
    )


def _new_word() -> Scene:
    return Scene(
        Replay(_classic(examples.REPLAYED_MERGES), examples.NEW_WORD, is_handed=True),
        Replay(_TWICE, examples.TWICE_WORD, is_handed=True),
        code=listing(merges.replay, merges.fuse),
    )


def _order() -> Scene:
    task = Replay(_classic(examples.REPLAYED_MERGES), examples.TRICKY_WORD)
    tokenizer = task.round.tokenizer
    return Scene(task, longest=cells(longest_match(task.word, tokenizer), tokenizer))


def _strangers() -> Scene:
    tokenizer, toy = gpt2_or_ours(), text_toy("stranger")
    return Scene(
        MultipleChoice(("pieces", "unknown", "letters"), right=("pieces",)),
        MultipleChoice(("none", "some", "all"), right=("some",)),
        tokenizer=tokenizer,
        pieces=tokenizer.cut(examples.STRANGER),
        classic_pieces=text_cells(examples.STRANGER, classic_tokenizer()),
        alphabet=classic_tokenizer().alphabet,
        bytes=len(classic_on_bytes().alphabet),
        toy=toy,
        accent=text_cells("é", classic_on_bytes()),
        cuts={
            text: (text_cells(text, classic_tokenizer()), text_cells(text, classic_on_bytes()))
            for text in (examples.ACCENTED_WORD, toy.text)
        },
    )


def _bill() -> Scene:
    tokenizer, texts = gpt2_or_ours(), examples.TRANSLATIONS
    bills = {language: tokenizer.cut(text) for language, text in texts.items()}
    return Scene(
        MultipleChoice(
            (*bills, "same"), right=(max(bills, key=lambda language: len(bills[language])),)
        ),
        tokenizer=tokenizer,
        bills=bills,
        words=len(words_of(texts["english"])),
        odd_cut=tokenizer.cut(examples.SPELLED_WORD),
    )


def _on_your_own() -> Scene:
    setup = Setup(tuple(examples.OWN_CORPUS.items()), budget=Budget(merges=examples.OWN_MERGES))
    return Scene(*train_with_counts(setup, examples.OWN_WORD).tasks)


PART = Part(
    "bpe",
    "BPE by hand",
    (
        Level("ids", "A model sees ids", _ids),
        Level("extremes", "Words run out, letters run long", _extremes),
        Level("counting", "Counting a pair", _counting),
        Level("fusing", "The top pair fuses", _fusing),
        Level("recounting", "Count again", _recounting),
        Level("budget", "A budget", _budget),
        Level("collapse", "A word collapses", _collapse),
        Level("new-word", "A new word", _new_word),
        Level("order", "The list sets the order", _order),
        Level("strangers", "Strangers", _strangers),
        Level("bill", "Tokens are the bill", _bill),
        Level("on-your-own", "On your own", _on_your_own),
    ),
    closing=Level("takeaways", "What to take away"),
)
