"""Part 3: real tokenizers. Each prediction's right answer is read from what the tokenizer did."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from bpe.pretrained.hub import TokenizerUnavailableError
from bpe.tasks.kinds.choice import MultipleChoice
from bpe.teaching.lab.comparison import Tokenized
from bpe.teaching.lesson import examples
from bpe.teaching.lesson.examples import guess_the_number
from bpe.web.lab import real_tokenizers as real
from bpe.web.lesson.levels import Level, Part, Scene
from bpe.web.lesson.toys import Experiment, as_chat, staged

_A_FEW_TOKENS = 5


def _level(
    slug: str,
    title: str,
    trials: Mapping[str, str],
    keys: Sequence[str],
    ask: Callable[[str, str], Any] = real.tokenized_by,
) -> Callable[[Callable[[], Scene]], Level]:
    """A function that sets the predictions becomes a level, with an Experiment after them.

    Without the tokenizer that marks the predictions, the level offers to skip them.
    """

    def scene(predictions: Callable[[], Scene]) -> Scene:
        try:
            found = predictions()
        except TokenizerUnavailableError as error:
            found = Scene(MultipleChoice(("skip",), right=("skip",)), missing=error)
        experiment = Experiment(trials, keys, ask)
        return Scene(*found.series.tasks, **found.figures, experiment=experiment, texts=examples)

    return lambda predictions: Level(slug, title, partial(scene, predictions))


@_level("before-merges", "Before the merges", examples.STAGE_TRIALS, ("bert", "gpt2"), staged)
def _before_merges() -> Scene:
    spellings = _each("bert", examples.SPELLINGS)
    words = real.xray("bert", examples.EXCLAMATION).words
    spaced = len(examples.EXCLAMATION.split())
    return Scene(
        examples.how_many_differ(result.ids for result in spellings.values()),
        guess_the_number(len(words), spaced, spaced + 1, len(examples.EXCLAMATION)),
        spellings=spellings,
        normalized=real.xray("bert", examples.SPELLINGS[0]).normalized,
        words=words,
        spaced=spaced,
    )


@_level("spaces", "Spaces and capitals", examples.SPACE_TRIALS, ("gpt2", "smollm2", "bert"))
def _spaces() -> Scene:
    eggs, prompts = (
        _each("gpt2", examples.EGGS),
        _each("gpt2", (examples.SENTENCE, examples.PROMPT)),
    )
    return Scene(
        examples.how_many_differ(result.ids for result in eggs.values()),
        examples.fate_of_last_space(prompts[examples.PROMPT].data),
        eggs=eggs,
        prompts=prompts,
    )


@_level("digits", "Why numbers split oddly", examples.NUMBER_TRIALS, ("gpt2", "smollm2", "o200k"))
def _digits() -> Scene:
    numbers = _each("gpt2", examples.NUMBERS)
    cheapest = min(numbers, key=lambda number: len(numbers[number].cells))
    return Scene(MultipleChoice(tuple(numbers), right=(cheapest,)), numbers=numbers)


@_level("languages", "Why Hindi costs more", examples.LANGUAGE_TRIALS, ("xlm-r", "gpt2", "o200k"))
def _languages() -> Scene:
    english, hindi = _each("gpt2", (examples.ENGLISH, examples.HINDI)).values()
    text = examples.HINDI
    sizes = {"words": len(text.split()), "characters": len(text), "bytes": len(text.encode())}
    return Scene(
        guess_the_number(len(hindi.cells), *sizes.values()),
        english=english,
        hindi=hindi,
        sizes=sizes,
    )


@_level("code", "Why code got cheaper", examples.CODE_TRIALS, ("gpt2", "smollm2", "qwen3"))
def _code() -> Scene:
    text = examples.CODE_LINE
    line, bare = _each("gpt2", (text, text.lstrip())).values()
    unindented = len(bare.cells)
    return Scene(
        guess_the_number(len(line.cells), unindented, unindented + 1, len(text)),
        line=line,
        unindented=unindented,
        indentation=len(text) - len(text.lstrip()),
    )


@_level("chat", "What the model really gets", examples.CHAT_TRIALS, ("smollm2", "qwen3"), as_chat)
def _chat() -> Scene:
    chat = as_chat("smollm2", examples.GREETING)
    overhead = "many" if chat.overhead > _A_FEW_TOKENS else "few" if chat.overhead else "none"
    return Scene(
        MultipleChoice(("none", "few", "many"), right=(overhead,)),
        chat=chat,
        few=_A_FEW_TOKENS,
        template=real.about("smollm2").chat_template,
    )


@_level("glitch", "A glitch token", examples.GLITCH_TRIALS, ("gpt2", "smollm2", "o200k"))
def _glitch() -> Scene:
    words = _each("gpt2", (examples.ANIMAL, examples.GLITCH))
    return Scene(guess_the_number(len(words[examples.GLITCH].cells), 1, 3, 5), words=words)


def _each(key: str, texts: Iterable[str]) -> dict[str, Tokenized]:
    return {text: real.tokenized_by(key, text) for text in texts}


PART = Part(
    "chatbot",
    "Inside a chatbot’s tokenizer",
    (_before_merges, _spaces, _digits, _languages, _code, _chat, _glitch),
    closing=Level("takeaways", "Why chatbots are odd"),
)
