"""One text as several tokenizers split it, and what each split would cost."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from bpe.engine.labels import visible
from bpe.engine.methods import AnyTokenizer
from bpe.engine.symbols import Symbol
from bpe.pretrained.loss import Loss, loss_of
from bpe.pretrained.tokenizer import Token
from bpe.tasks.cells import Cell, cells
from bpe.teaching.lab import spelling

TOKENS_A_PRICE_BUYS = 1_000_000
_LISTED_CHARACTERS = 20

# A ‹ of the text's own, and not the start of a hex code.
_QUOTATION_MARK = re.compile(r"‹(?!(?:U\+)?[0-9A-F]+›)")


@dataclass(frozen=True)
class Tokenized:
    """A text's tokens. `signs` names what a reader will need explained, such as "##"."""

    key: str
    cells: list[Cell]
    signs: tuple[str, ...] = ()
    # What each token spells, which may be only part of a character.
    data: tuple[bytes, ...] = ()
    # What was left out, with no unknown token to show for it.
    loss: Loss = field(default_factory=Loss)

    @property
    def is_lossy(self) -> bool:
        """Whether the count hides text that the model never gets."""
        return bool(self.unknowns or self.loss)

    @property
    def dropped_label(self) -> str:
        return " ".join(map(visible, self.loss.characters[:_LISTED_CHARACTERS]))

    def groups(self, most: int | None = None) -> list[spelling.Group]:
        """The tokens, or the first few, grouped under the characters that they spell."""
        return spelling.groups(self.data[:most])

    @property
    def unknowns(self) -> int:
        return sum(cell.unknown for cell in self.cells)

    @property
    def ids(self) -> list[int]:
        return [cell.id for cell in self.cells]

    @property
    def written(self) -> str:
        """The tokens as the tokenizer's own file spells them."""
        return json.dumps([cell.token for cell in self.cells], ensure_ascii=False)

    def cost(self, price: Decimal, times: int = 1) -> str:
        """What sending the text costs, at a price for a million tokens. Nothing is rounded."""
        amount = (price * len(self.cells) * times / TOKENS_A_PRICE_BUYS).normalize()
        return f"{amount:,.2f}" if amount == round(amount, 2) else f"{amount:,f}"


def tokenized(key: str, symbols: Sequence[Symbol], tokenizer: AnyTokenizer) -> Tokenized:
    """What one of our own tokenizers made of a text."""
    different = list(set(symbols))
    drawn = cells(different, tokenizer)
    signs = _signs_in(drawn, "␣", "↵", "‹") + ("##",) * any(cell.is_inside for cell in drawn)
    cell_of = dict(zip(different, drawn, strict=True))
    data = {symbol: tokenizer.bytes_of(symbol) for symbol in different}
    return Tokenized(key, [cell_of[s] for s in symbols], signs, tuple(data[s] for s in symbols))


def with_loss(result: Tokenized, text: str) -> Tokenized:
    """What one of our own tokenizers made of `text`, with what its tokens no longer spell."""
    return replace(result, loss=loss_of(text, b"".join(result.data).decode(errors="ignore")))


def from_real_tokens(key: str, tokens: list[Token], loss: Loss) -> Tokenized:
    shown = [Cell(each.token, each.label, each.id, False, each.unknown) for each in tokens]
    signs = list(_signs_in(shown, "␣", "↵", "‹"))
    if any(each.token.startswith("Ġ") and each.data.startswith(b" ") for each in tokens):
        signs[signs.index("␣")] = "Ġ"
    if any(each.token.startswith("▁") for each in tokens):
        signs.append("▁")
    # In other vocabularies, ## is just text: it then stands for itself and no less.
    if any(
        each.token.startswith("##") and each.end - each.start < len(each.token) - 1
        for each in tokens
    ):
        signs.append("##")
    return Tokenized(key, shown, tuple(signs), tuple(each.data for each in tokens), loss)


def cheapest(results: list[Tokenized]) -> set[str]:
    """The keys of those that keep the whole text in the fewest tokens. Empty if all those tie."""
    whole = {result.key: len(result.cells) for result in results if not result.is_lossy}
    lowest = min(whole.values(), default=0)
    if lowest == max(whole.values(), default=0):
        return set()
    return {key for key, count in whole.items() if count == lowest}


def _signs_in(shown: list[Cell], *signs: str) -> tuple[str, ...]:
    labels = _QUOTATION_MARK.sub("", " ".join(cell.label for cell in shown))
    return tuple(sign for sign in signs if sign in labels)
