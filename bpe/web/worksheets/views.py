"""/handout: worksheets to print, and their key. All that they show is in the address."""

import secrets
from functools import partial
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from bpe import limits
from bpe.engine.budget import Budget
from bpe.engine.errors import InputError
from bpe.engine.methods import METHODS, Method
from bpe.tasks.generated.puzzles import LEVELS
from bpe.tasks.setup import CLASSIC_SETUP, Setup, playable_setup
from bpe.teaching.worksheets.sheet import ROUNDS_PER_GRID, Sheet
from bpe.teaching.worksheets.sheets import generated_sheets, worksheet
from bpe.web.game.corpus_form import CorpusForm
from bpe.web.game.setup_links import (
    address,
    setup_form_fields,
    setup_from_query,
    setup_query,
)
from bpe.web.site.fields import Fields, whole_number
from bpe.web.worksheets.papers import Sheets, draw, draw_apart

blueprint = Blueprint("worksheets", __name__, url_prefix="/handout")

_SET_FIELDS = {"sheets": "4", "level": "2", "seed": ""}
# An offered seed is one of so many that a student cannot find it by trying them.
_SEEDS_OFFERED = 10**12
_CORPUS_FIELDS = ("words", "corpus", "word", "budget", "min_count", "start_pieces")
# More than this is drawn apart from the worker.
_FEW_COUNTS_IN_A_KEY = 2_000


class Handout(NamedTuple):
    first: Sheet
    how_many: int
    sheets: Sheets
    # What asks for the same sheets again.
    query: dict[str, str]
    # What the two forms show.
    fields: dict[str, str]
    # Fields of the link that these sheets have no use for.
    unused: tuple[str, ...] = ()


@blueprint.get("")
def sheets() -> ResponseReturnValue:
    if _lacks_seed(request.args):
        # The seed goes into the address, so that a reload and the key give the same sheets.
        return redirect(address(".sheets", request.args.to_dict() | {"seed": _random_seed()}))
    return _show("sheets")


@blueprint.get("/key")
def key() -> ResponseReturnValue:
    if _lacks_seed(request.args):
        reason = (
            "This address has no seed, so it does not say which sheets the key is for. "
            "Open the address of your sheets, and press “Answer key” there."
        )
        return _refuse(request.args.to_dict() | {"seed": _random_seed()}, InputError(reason))
    return _show("key")


@blueprint.post("")
def from_corpus() -> ResponseReturnValue:
    """A POST only because it may carry a file. Nothing is stored."""
    fields, form = request.form.to_dict(), CorpusForm()
    try:
        handout = _for_corpus(form.submitted_setup()[0], fields)
    except InputError as error:
        return _refuse(fields, error, form)
    return redirect(address(".sheets", handout.query), 303)


def _show(page: str) -> ResponseReturnValue:
    fields = request.args.to_dict()
    try:
        if _asks_for_set(fields):
            handout = _generated(fields)
        else:
            handout = _for_corpus(setup_from_query(fields), fields)
    except InputError as error:
        return _refuse(fields, error)
    first = handout.first
    counts = len(first.rounds) * len(first.rounds[0].choices) if page == "key" else 0
    is_short = handout.how_many <= first.few and counts <= _FEW_COUNTS_IN_A_KEY
    return render_template(
        f"worksheets/{page}.html",
        handout=handout,
        papers=(draw if is_short else draw_apart)(f"worksheets/papers/{page}.html", handout.sheets),
        fields=_blank_forms() | handout.fields,
        form=CorpusForm(_blank_forms() | handout.fields),
        conventions=setup_query(Setup(CLASSIC_SETUP.words, handout.first.setup.conventions)),
        method_links=_by_method(f".{page}", handout),
        sheets_url=address(".sheets", handout.query),
        key_url=address(".key", handout.query),
    )


def _by_method(endpoint: str, handout: Handout) -> dict[Method, str]:
    """The same set, or the same words, under each method."""
    setup = handout.first.setup
    if asked := {name: handout.query[name] for name in _SET_FIELDS if name in handout.query}:
        links = {method: address(endpoint, asked | {"method": method}) for method in METHODS}
    else:
        links = {
            method: address(endpoint, setup_query(Setup(setup.words, method=method)))
            for method in METHODS
        }
    return links | {setup.method: address(endpoint, handout.query)}


def _asks_for_set(fields: Fields) -> bool:
    return not _SET_FIELDS.keys().isdisjoint(fields)


def _lacks_seed(fields: Fields) -> bool:
    return _asks_for_set(fields) and not fields.get("seed", "").strip()


def _random_seed() -> str:
    return str(secrets.randbelow(_SEEDS_OFFERED))


def _generated(fields: Fields) -> Handout:
    def number(name: str, wording: str, low: int, high: int) -> int:
        return whole_number(fields.get(name), wording, low, high, int(_SET_FIELDS[name]))

    how_many = number("sheets", "The number of sheets", 1, limits.HANDOUT_SHEETS)
    level = number("level", "The level", 1, len(LEVELS))
    seed = whole_number(fields["seed"], "The seed", 0, limits.HIGHEST_SEED, None)
    query = {"sheets": str(how_many), "level": str(level), "seed": str(seed)}
    form = CorpusForm(fields)
    method, _start_pieces = form.chosen_method()
    classic = playable_setup(CLASSIC_SETUP.corpus, form.linked_conventions(), Budget(), method)
    make = partial(generated_sheets, seed, level, conventions=classic.conventions, method=method)
    shown = setup_form_fields(classic) | query
    unused = tuple(name for name in _CORPUS_FIELDS if fields.get(name))
    query |= setup_query(classic)
    [first] = make(1)
    shown["budget"] = _usual_budget(first)
    return Handout(first, how_many, partial(make, how_many), query, shown, unused)


def _for_corpus(setup: Setup, fields: Fields) -> Handout:
    word = fields.get("word", "")
    sheet = worksheet(setup, word)
    chosen = {"word": word} if word.strip() else {}
    shown = setup_form_fields(setup)
    shown["budget"] = shown["budget"] or _usual_budget(sheet)
    return Handout(sheet, 1, partial(list, [sheet]), setup_query(setup) | chosen, shown | chosen)


def _usual_budget(sheet: Sheet) -> str:
    return str(min(ROUNDS_PER_GRID, sheet.most_rounds))


def _refuse(
    fields: dict[str, str], error: InputError, form: CorpusForm | None = None
) -> tuple[str, int]:
    form = form or CorpusForm(_blank_forms() | fields)
    form.refuse(error)
    page = render_template(
        "worksheets/refused.html",
        fields=_blank_forms() | fields,
        form=form,
        opened="set" if _asks_for_set(fields) else "corpus",
    )
    return page, 422


def _blank_forms() -> dict[str, str]:
    offered = {"budget": str(ROUNDS_PER_GRID), "seed": _random_seed()}
    return _SET_FIELDS | setup_form_fields(CLASSIC_SETUP) | offered
