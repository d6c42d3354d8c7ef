"""Reading a corpus as people save it: a list of words with counts, a table, JSON or running text.

`tables` turns bytes into text, `lists` cuts that into rows, `layout` finds the table in them, and
`table` adds up its counts. Where its columns are in doubt, the user is asked.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from bpe.engine.conventions import CHOICES, Conventions, Split
from bpe.engine.corpus import check_corpus
from bpe.engine.errors import InputError, require_unicode
from bpe.engine.methods import Method
from bpe.engine.special import count_texts, cut_out_of_words
from bpe.files.corpora.layout import find_records, find_table
from bpe.files.corpora.lists import ESCAPED_SPACE, Ending, join_spaced, quote_spaced, write_counts
from bpe.files.corpora.table import ChoiceNeededError, Table, add_up
from bpe.files.tables.decoding import EncodingError, check_size, decode_text
from bpe.files.tables.rows import BOM, SEPARATORS, LineError, excerpt

__all__ = [
    "ChoiceNeededError",
    "EncodingError",
    "LineError",
    "check_size",
    "decode_text",
    "excerpt",
    "write_counts",
]

InputKind = Literal["auto", "counts", "text"]
INPUT_KINDS: tuple[InputKind, ...] = get_args(InputKind)
# The word's and the count's: each a name, or a number from 1.
Columns = Sequence[str | int]


@dataclass(frozen=True)
class Reading:
    """A corpus, and how it was read. `opening` is the start of its running text."""

    corpus: dict[str, int]
    kind: Literal["counts", "text"]
    description: str
    opening: str
    ending: Ending

    def conventions(self, chosen: Conventions, method: Method) -> Conventions:
        """Those to train by: the chosen ones, and for BPE the word end that the list shows."""
        return self.ending.added_to(chosen) if method == "bpe" else chosen


def read_corpus(
    source: str | bytes,
    split: Split,
    kind: InputKind = "auto",
    *,
    encoding: str | None = None,
    columns: Columns | None = None,
    field: str | None = None,
    special_tokens: Sequence[str] = (),
) -> Reading:
    """Read typed text or a file's bytes. `encoding` overrules the one that the bytes suggest."""
    if kind not in INPUT_KINDS:
        raise InputError(f"The kind of input must be one of: {', '.join(INPUT_KINDS)}.")
    if split not in CHOICES["split"]:
        raise InputError(f"The split must be one of: {', '.join(CHOICES['split'])}.")
    if columns is not None and (isinstance(columns, str) or len(columns) != 2):
        raise InputError("Choose two columns: the word’s, then the count’s.")
    if (columns and (field or kind == "text")) or (field and kind == "counts"):
        raise InputError("Columns give words with counts, and a field running text. Choose one.")
    text, encoding = decode_text(source, encoding) if isinstance(source, bytes) else _typed(source)
    chosen = columns or ([field] if field else [])
    table = survey(text, kind, is_chosen=bool(chosen))
    places = _places(table, chosen) if table else ()
    notes: dict[str, str] = {}
    ending = Ending()
    if table and table.skipped:
        last, role = table.sample[table.skipped - 1], "a header" if table.names else "a title"
        above = " and what is above it," if table.skipped > 1 else ""
        notes["top"] = (
            f"Skipped line {last.number}, {excerpt(last.line.strip())},{above} as {role}."
        )
    if table and len(places) == 2:
        kind, how, opening = "counts", f"words with counts, {_origin(table, places)}", ""
        corpus = add_up(table, places, notes, keeps_spaces=split in ("leading-space", "gpt2"))
        spaced = join_spaced(corpus, words_have_spaces=split == "none")
        if spaced and ESCAPED_SPACE not in text:
            corpus, ending = spaced
            notes["spaced"] = "The words were spaced into symbols, and have been joined."
            if ending.marker:
                notes["end"] = f"The {excerpt(ending.marker)} after each is the word’s end."
        corpus = cut_out_of_words(corpus, special_tokens)
    else:
        texts = list(table.texts(places[0])) if table else [text]
        kind, opening = "text", next(filter(None, texts), "").lstrip()[:1000]
        how = f"running text, {_origin(table, places)}" if table else "running text"
        corpus = count_texts(texts, split, special_tokens)
        if blanks := texts.count(""):
            notes["blank"] = f"Rows with no text there: {blanks:,}."
        if split != "words" and any("\r\n" in each for each in texts):
            notes["line ends"] = "Its Windows line ends (CR LF) are kept as they are."
    check_corpus(corpus)
    if cut := [excerpt(token) for token in special_tokens if token in text]:
        notes["special"] = f"Cut out before counting: {', '.join(cut)}."
    if not unicodedata.is_normalized("NFC", text):
        notes["accents"] = "Some accents or letters are stored in several parts, and are kept so."
    saved_as = f" ({encoding})" if encoding else ""
    size = f"{len(corpus):,} different words" if len(corpus) > 1 else "1 word"
    description = " ".join([f"Read as {how}{saved_as}: {size}.", *notes.values()])
    return Reading(corpus, kind, description, opening, ending)


def survey(text: str, kind: InputKind = "auto", *, is_chosen: bool = False) -> Table | None:
    """The list, table or JSON that a text holds. None is running text."""
    if kind == "text" and not is_chosen:
        return None
    is_counts = kind == "counts"
    return find_records(text) or find_table(
        quote_spaced(text), is_counts=is_counts, is_chosen=is_chosen
    )


def _places(table: Table, chosen: Columns) -> Sequence[int]:
    """The columns of the word and the count, or the one of the text."""
    if not (places := [table.place(column) for column in chosen] or table.plain_places):
        raise ChoiceNeededError(table)
    if len(set(places)) < len(places):
        raise InputError("The word and its count cannot be in the same column.")
    return places


def _origin(table: Table, places: Sequence[int]) -> str:
    if places is not table.order:
        return f"from {' and '.join(excerpt(table.labels[at]) for at in places)} in {table.form}"
    between = f"separated by {SEPARATORS[table.separator]}" if table.separator else "in pairs"
    return f"{'count' if places[0] else 'word'} first, {between}"


def _typed(text: str) -> tuple[str, None]:
    check_size(len(text.encode(errors="replace")))
    require_unicode(text)
    return text.lstrip(BOM), None
