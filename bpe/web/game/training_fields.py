"""The fields that say how to train: the method, the conventions and the budget."""

from bpe import limits
from bpe.engine.budget import Budget
from bpe.engine.conventions import CHOICES, PRESETS, Conventions, choose_conventions
from bpe.engine.methods import Method, method_named
from bpe.engine.unigram.rounds import StartPieces
from bpe.tasks.setup import Setup
from bpe.web.site.fields import Fields, whole_number


def conventions_from(fields: Fields) -> Conventions:
    """A form's. It sends the single choices even while a preset hides them, so the preset wins."""
    preset = fields.get("preset")
    return choose_conventions(preset) if preset else linked_conventions(fields)


def linked_conventions(fields: Fields) -> Conventions:
    """A link's. As on the command line, a choice that it names overrules its preset's."""
    named = {name: fields[name].strip() for name in (*CHOICES, "marker") if fields.get(name)}
    return choose_conventions(fields.get("preset") or None, **named)


def budget_from(fields: Fields, default_merges: int) -> Budget:
    """The fields `budget`, `budget_unit` and `min_count`."""
    min_count = whole_number(fields.get("min_count"), "The minimum count", 1, limits.WORD_COUNT, 1)
    if fields.get("budget_unit") == "vocab_size":
        size = whole_number(fields.get("budget"), "The vocabulary size", 1, 10**6, None)
        return Budget(vocab_size=size, min_count=min_count)
    merges = whole_number(fields.get("budget"), "The budget", 1, limits.MERGES, default_merges)
    return Budget(merges=merges, min_count=min_count)


def method_from(fields: Fields) -> tuple[Method, StartPieces | None]:
    """The fields `method` and `start_pieces`."""
    method = method_named(fields.get("method") or "bpe")
    typed = fields.get("start_pieces", "").strip()
    if typed in ("", "strict"):
        return method, "strict" if typed else None
    return method, whole_number(typed, "The number of start pieces", 1, 10**6, None)


def method_fields(setup: Setup) -> dict[str, str]:
    return {"method": setup.method, "start_pieces": str(setup.start_pieces or "")}


def training_fields(conventions: Conventions, budget: Budget) -> dict[str, str]:
    """The fields that `conventions_from` and `budget_from` would read these back from."""
    return vars(conventions) | {
        "budget": str(budget.vocab_size or budget.merges or ""),
        "budget_unit": "vocab_size" if budget.vocab_size else "merges",
        "min_count": str(budget.min_count),
    }


def form_fields(conventions: Conventions, budget: Budget) -> dict[str, str]:
    """The same for a form to show, which names the preset that these conventions amount to."""
    names = {preset.conventions: name for name, preset in PRESETS.items()}
    # The defaults stay open to single choices.
    preset = "" if conventions == Conventions() else names.get(conventions, "")
    return training_fields(conventions, budget) | {"preset": preset}
