"""Adding up a list's or a table's rows, or saying what is wrong with one."""

import re
from collections.abc import Sequence

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.corpora.counts import is_number, read_count
from bpe.files.corpora.lists import THOUSANDS, UNIQ
from bpe.files.corpora.table import Table
from bpe.files.tables.rows import COMMENT, TOTAL, LineError, Row, excerpt

_MAY_BE_HEADER = " If this line is a title or a header, delete it, or choose the columns."


def add_up(
    table: Table, places: Sequence[int], notes: dict[str, str], *, keeps_spaces: bool
) -> dict[str, int]:
    """The corpus. `notes` gains a sentence on each kind of thing that was skipped or added up."""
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
                notes.setdefault("skipped", f"Skipped lines without a word, such as {row.number}.")
                continue
            looks_like_title = row.line.startswith("#") or not re.search(r"\d", row.line)
            may_be_header = table.separator and not (corpus or table.names)
            advice = _MAY_BE_HEADER if looks_like_title and may_be_header else ""
            unit = "Line" if table.separator else "Entry"
            raise LineError(f"{error}{advice}", row.number, unit) from None
        if in_quotes and word[-1] in "'”’" and word[1:-1]:
            word = word[1:-1]
        elif keeps_spaces and row.line.startswith(" " + word):
            word, notes["space"] = " " + word, "A space before a word is part of the word."
        elif word[-1] in ",;:" and "mark" not in notes:
            notes["mark"] = f"Punctuation after a word, as in {excerpt(word)}, is part of the word."
        if word in corpus and "repeat" not in notes:
            notes["repeat"] = f"Repeated words, such as {excerpt(word)}, were added up."
        corpus[word] = corpus.get(word, 0) + count
        if corpus[word] > limits.WORD_COUNT:
            raise LineError(f"the counts of {excerpt(word)} add up to too many.", row.number)
    if table.skipped and not corpus:
        raise LineError("The corpus is empty: there are no words below its header.")
    # A spreadsheet's sum comes last. `write_counts` quotes the real word.
    is_total = len(corpus) > 2 and TOTAL.fullmatch(word) and f'"{word}" ' not in row.line
    if is_total and 2 * corpus[word] == sum(corpus.values()):
        del corpus[word]
        notes["total"] = f"Skipped line {row.number}, the total of the others."
    return corpus


def _entry(row: Row, cells: list[str], places: Sequence[int], is_list: bool) -> tuple[str, int]:
    word, count = (cells[at] if at < len(cells) else "" for at in places)
    if word and count and not (is_list and cells[2:]):
        return word, read_count(count.strip(), word)
    if row.line.count('"') % 2:
        fault = "opens a quote and never closes it"
    elif is_list and THOUSANDS.search(row.line[-40:]):
        fault = "has a comma that could part two fields or mark thousands. Leave that one out"
    elif word and count:
        fault = "has more than a word and a count. Put a phrase in double quotes"
    else:
        has_word = not all(map(is_number, filter(None, (word, count))))
        fault = "has no count, or another separator than the rest" if has_word else "has no word"
    raise InputError(f"{excerpt(row.line.strip())} {fault}.")
