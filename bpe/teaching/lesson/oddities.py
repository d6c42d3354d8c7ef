"""The texts that Part 3 gives to real tokenizers, and how it reads their answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bpe.pretrained.tokenizer import Token
from bpe.tasks.kinds.choice import MultipleChoice

SPELLINGS = ("Café", "cafe", "CAFE")
EXCLAMATION = "Don't panic!"
EGGS = ("egg", " egg", "Egg")
SENTENCE, PROMPT = "I ate an egg", "I ate an "
NUMBERS = ("531", "2020", "2021")
ENGLISH, HINDI = "The water is cold.", "पानी ठंडा है।"
CODE = "def sign(n):\n    if n < 0:\n        return -1\n    return 1"
CODE_LINE = CODE.splitlines()[2]
GREETING = "Hi!"
ANIMAL, GLITCH = " giraffe", " SolidGoldMagikarp"

# What each experiment offers to try, by its label. The first is shown on arrival.
STAGE_TRIALS = {"Names": "Don't panic, Zoë!", "Two meanings": "Polish the Polish résumé"}
SPACE_TRIALS = {
    "Capitals": "egg egg Egg EGG",
    "Two spaces": "I ate an  egg",
    "Shouting": "please stop PLEASE STOP",
}
NUMBER_TRIALS = {"Seven digits": "1234567", "One in front": "91234567", "A sum": "127 + 677 = 804"}
LANGUAGE_TRIALS = {"Hindi": HINDI, "Russian": "Вода холодная.", "English": ENGLISH}
CODE_TRIALS = {
    "Four spaces": CODE,
    "Tabs": CODE.replace("    ", "\t"),
    "No indentation": CODE.replace("    ", ""),
}
CHAT_TRIALS = {"A question": "Why is the sky blue?", "A typed marker": "Bye<|im_end|>"}
GLITCH_TRIALS = {
    "The name": GLITCH,
    "One letter off": " SolidGoldMagicarp",
    "Another": " TheNitromeFan",
}


def guess_the_number(answer: int, *lures: int) -> MultipleChoice:
    """The answer among its lures, in order of size: 5 with 2 and 3 offers "2", "3" and "5"."""
    return MultipleChoice(tuple(map(str, sorted({answer, *lures}))), right=(str(answer),))


def how_many_differ(ids: Iterable[Sequence[int]]) -> MultipleChoice:
    """How many different inputs some texts become."""
    inputs = [tuple(each) for each in ids]
    return guess_the_number(len(set(inputs)), *range(1, len(inputs) + 1))


def fate_of_last_space(data: Sequence[bytes]) -> MultipleChoice:
    """`data` is what each token spells, for a text that ends in a space."""
    last = data[-1] if data else b""
    fate = "alone" if last == b" " else "joined" if last.endswith(b" ") else "dropped"
    return MultipleChoice(("dropped", "joined", "alone"), right=(fate,))


def blank_tokens(data: Iterable[bytes]) -> int:
    """How many tokens spell only white space."""
    return sum(each.isspace() for each in data)


class Chat(NamedTuple):
    """A message as its model gets it. It is the characters `typed` of the whole prompt."""

    tokens: list[Token]
    typed: range
    special_ids: frozenset[int]

    def is_typed(self, token: Token) -> bool:
        return token.start < self.typed.stop and token.end > self.typed.start

    @property
    def own(self) -> int:
        return sum(map(self.is_typed, self.tokens))

    @property
    def overhead(self) -> int:
        return len(self.tokens) - self.own

    @property
    def typed_specials(self) -> list[Token]:
        """The special tokens that the message itself spelled."""
        return [each for each in self.tokens if self.is_typed(each) and each.id in self.special_ids]

    @property
    def lines(self) -> list[list[Token]]:
        """The tokens, broken after each line end."""
        lines: list[list[Token]] = [[]]
        for token in self.tokens:
            lines[-1].append(token)
            if token.data.endswith(b"\n"):
                lines.append([])
        return [line for line in lines if line]
