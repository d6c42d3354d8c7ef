"""A table of cells: which of its columns matter, and the corpus that its rows add up to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from bpe import limits
from bpe.engine.errors import InputError
from bpe.engine.messages import Key, Message, message_of, paragraph
from bpe.files.corpora.lists import THOUSANDS, UNIQ, entry_rows, is_number, read_count
from bpe.files.tables.rows import (
    COMMENT,
    SEPARATORS,
    TOTAL,
    LineError,
    TableRow,
    check_quotes,
    excerpt,
)

SAMPLE_ROWS = 300
# A column's name must be fit to type after --columns, and must not look like a number.
_NAME = re.compile(r"(?!\d+$)[^,\x00-\x1f]+")

# A header may call the two columns by these names. The surest names come first.
_WORD_NAMES = (
    "word words wort wörter mot mots palabra palavra parola woord ord słowo слово "
    "词 单词 単語 단어",
    "token tokens term terms type form lemma string text item name key entry wordform unigram",
)
_COUNT_NAMES = (
    "count counts",
    "freq freqs frequency frequencies seen times occurrence occurrences occurences occurs often tf "
    "total weight qty quantity value cnt tally amount hits anzahl häufigkeit fréquence frequence "
    "nombre compte effectif frecuencia conteo cantidad veces frequência contagem frequenza "
    "conteggio aantal frequentie antal liczba частота количество 次数 频率 词频 頻度 回数 빈도",
    "n number num",
    "#",
)


@dataclass
class Table:
    """A text and its separator, or the rows of some JSON. Titles and a header are `skipped`.

    A list, with just a word and a count on each line, has an `order`: the places of the two.
    """

    source: str | list[TableRow]
    separator: str
    sample: list[TableRow]
    order: tuple[int, int] | None = None
    names: Sequence[str] = ()
    skipped: int = 0

    def rows(self) -> Iterable[TableRow]:
        if isinstance(self.source, list):
            return self.source
        return islice(entry_rows(self.source, self.separator), self.skipped, None)

    def texts(self, place: int) -> Iterator[str]:
        for row in self.rows():
            if self.separator in (",", ";"):
                check_quotes(row, self.separator)
            yield row.cell(place)

    @property
    def form(self) -> str:
        return Message(Key.TABLE, layout=self.layout) if self.separator else "JSON"

    @property
    def layout(self) -> Message:
        return Message(SEPARATORS[self.separator] if self.separator else Key.IN_PAIRS)

    @property
    def labels(self) -> list[str]:
        """Each column's name, or its number if it has no name of its own."""
        width = max(len(row.cells) for row in self.sample[self.skipped :] or self.sample)
        names = [*self.names, *[""] * (width - len(self.names))]
        own = {name for name in names if names.count(name) == 1 and _NAME.fullmatch(name)}
        return [name if name in own else str(at) for at, name in enumerate(names, 1)]

    @property
    def listing(self) -> str:
        return ", ".join(map(excerpt, self.labels[:12])) + ", …" * (len(self.labels) > 12)

    def place(self, column: str | int) -> int:
        """Where a column is, given its name or its number from 1."""
        wanted, labels = str(column).strip(), self.labels
        numbers = [str(at + 1) for at in range(len(labels))]
        for known in (numbers, labels, [label.lower() for label in labels]):
            if wanted in known:
                return known.index(wanted)
        raise InputError(Key.NO_SUCH_COLUMN, wanted=excerpt(wanted), names=self.listing)

    def counts_up(self, column: str) -> bool:
        """Whether a column numbers the rows, as ids and ranks do."""
        place = self.place(column)
        last = [row.cell(place) for row in self.sample[-3:]]
        return all(a.isdecimal() and b == str(int(a[:18]) + 1) for a, b in pairwise(last))

    @property
    def plain_places(self) -> Sequence[int] | None:
        """The columns of the word and the count, or the one of the text, if there is no doubt."""
        return self.order or named_columns(self.names) or ((0,) if len(self.names) == 1 else None)


class ChoiceNeededError(InputError):
    """A table that can be read in several ways. `columns`, or else `field`, is a likely answer."""

    def __init__(self, table: Table) -> None:
        cells = dict(zip(table.labels, table.sample[-1].cells, strict=False))
        numbers = [label for label, cell in cells.items() if is_number(cell)]
        words = [label for label in table.labels if label not in numbers] or numbers[:]
        self.field = max(words, key=lambda label: len(cells.get(label, "")))
        numbers.sort(key=lambda label: table.place(label) <= table.place(words[0]))
        numbers.sort(key=table.counts_up)
        is_list = numbers and len(cells) > 1 and cells.get(self.field, "").count(" ") < 3
        self.columns = (words[0], numbers[0]) if is_list else None
        question = Key.CHOOSE_COLUMNS if is_list else Key.CHOOSE_FIELD
        super().__init__(question, form=table.form, names=table.listing)


def named_columns(header: Sequence[str]) -> tuple[int, int] | None:
    """The places of the word and the count, if the header leaves no doubt about them."""
    names = [set(re.findall(r"[^\W_]+|#", cell[:100].lower())[-3:]) for cell in header]
    found: list[int] = []
    for ranks in (_COUNT_NAMES, _WORD_NAMES):
        free = [at for at in range(len(names)) if at not in found]
        matches = ([at for at in free if names[at].intersection(rank.split())] for rank in ranks)
        if len(best := next(filter(None, matches), [])) != 1 or any(map(is_number, header)):
            return None
        found += best
    return found[1], found[0]


def add_up(
    table: Table, places: Sequence[int], notes: dict[str, Message], *, keeps_spaces: bool
) -> dict[str, int]:
    """Add the rows up to a corpus.

    `notes` gains a sentence for each kind of row that was special.
    """
    first = table.sample[table.skipped :]
    is_list = places is table.order and bool(table.separator)
    is_uniq = is_list and places[0] == 1 and any(UNIQ.match(row.line) for row in first)
    keeps_spaces &= is_list and not all(row.line[0] == " " for row in first)
    in_quotes = is_list and all(row.line[0] in "'“‘" for row in first)
    corpus: dict[str, int] = {}
    for row in table.rows():
        cells = row.line.strip().split(" ", 1) if is_uniq else row.filled if is_list else row.cells
        try:
            word, count = _entry(row, cells, places, is_list)
        except InputError as error:
            counts_blanks = is_uniq and row.line.strip().isdecimal()
            if counts_blanks or COMMENT.match(row.line) or row.cells == table.names:
                notes.setdefault("skipped", Message(Key.SKIPPED_WORDLESS, number=str(row.number)))
                continue
            looks_like_title = row.line.startswith("#") or not re.search(r"\d", row.line)
            may_be_header = table.separator and not (corpus or table.names)
            fault = message_of(error)
            if looks_like_title and may_be_header:
                fault = paragraph(fault, Message(Key.MAY_BE_HEADER))
            place = Key.ON_LINE if table.separator else Key.IN_ENTRY
            raise LineError(fault, row.number, place) from None
        if in_quotes and word[-1] in "'”’" and word[1:-1]:
            word = word[1:-1]
        elif keeps_spaces and row.line.startswith(" " + word):
            word, notes["space"] = " " + word, Message(Key.SPACE_KEPT)
        elif word[-1] in ",;:" and "mark" not in notes:
            notes["mark"] = Message(Key.PUNCTUATION_KEPT, word=excerpt(word))
        if word in corpus and "repeat" not in notes:
            notes["repeat"] = Message(Key.REPEATS_ADDED, word=excerpt(word))
        corpus[word] = corpus.get(word, 0) + count
        if corpus[word] > limits.WORD_COUNT:
            raise LineError(Message(Key.COUNTS_TOO_LARGE, word=excerpt(word)), row.number)
    if table.skipped and not corpus:
        raise LineError(Message(Key.ONLY_A_HEADER))
    # A spreadsheet's sum comes last. `write_counts` quotes the real word.
    is_total = len(corpus) > 2 and TOTAL.fullmatch(word) and f'"{word}" ' not in row.line
    if is_total and 2 * corpus[word] == sum(corpus.values()):
        del corpus[word]
        notes["total"] = Message(Key.SKIPPED_TOTAL, number=str(row.number))
    return corpus


def _entry(
    row: TableRow, cells: list[str], places: Sequence[int], is_list: bool
) -> tuple[str, int]:
    word, count = (cells[at] if at < len(cells) else "" for at in places)
    if word and count and not (is_list and cells[2:]):
        return word, read_count(count.strip(), word)
    if row.line.count('"') % 2:
        fault = Key.QUOTE_NOT_CLOSED
    elif is_list and THOUSANDS.search(row.line[-40:]):
        fault = Key.COMMA_IN_DOUBT
    elif word and count:
        fault = Key.TOO_MANY_CELLS
    else:
        has_word = not all(map(is_number, filter(None, (word, count))))
        fault = Key.NO_COUNT if has_word else Key.NO_WORD
    raise InputError(fault, line=excerpt(row.line.strip()))
