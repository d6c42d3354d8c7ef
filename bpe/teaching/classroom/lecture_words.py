"""What the lecture says at each step, under the step's key. Texts are inline Markdown.

Classes store these keys. So a step that leaves the lecture keeps its entry for as long as a class
is kept, and a step that asks something else gets a new key.
"""

from typing import NamedTuple

from bpe.engine.errors import translatable


class StepWords(NamedTuple):
    part: str
    minutes: int
    title: str
    # This is for the instructor alone.
    note: str
    # A slide says this under its figure and on the phones. A vote says it on the projector alone.
    says: str = ""


_BPE = translatable("Byte-pair encoding")
_OTHERS = translatable("WordPiece and Unigram")
_CHATBOT = translatable("Inside a chatbot’s tokenizer")

WORDS = {
    "welcome": StepWords(
        _BPE,
        minutes=2,
        title=translatable("Be the tokenizer"),
        says=translatable("Join once, and keep the page open: it follows the whole lecture."),
        note=translatable(
            "Wait for most phones. Say that votes carry no names, and that a wrong one is the "
            "most useful kind."
        ),
    ),
    "model-input": StepWords(
        _BPE,
        minutes=2,
        title=translatable("What a model receives"),
        note=translatable(
            "Take a first guess, before any teaching. Ask someone who chose letters what would go "
            "wrong with that."
        ),
    ),
    "ids": StepWords(
        _BPE,
        minutes=2,
        title=translatable("A model sees ids"),
        says=translatable(
            "A list of whole words runs out, and single letters run long. Tokens lie between: "
            "common words stay whole, and rare ones come in pieces."
        ),
        note=translatable(
            "Ask who decided where these cuts fall. Nobody did: they were learned by counting, as "
            "the hall will do now."
        ),
    ),
    "first-merge": StepWords(
        _BPE,
        minutes=4,
        title=translatable("BPE’s first merge"),
        says=translatable(
            "BPE learns its tokens from a corpus, by merging the pair of neighbours that it sees "
            "most. A word marked ×5 counts five times. On your phone, tap the dot in that pair."
        ),
        note=translatable(
            "Show the spread, give a minute in pairs, and vote again. Ask why `w` + `e` loses, "
            "though it is in as many words as the winner."
        ),
    ),
    "second-merge": StepWords(
        _BPE,
        minutes=2,
        title=translatable("BPE’s second merge"),
        note=translatable(
            "Ask what happened to the count of `w` + `e`. A merge makes some pairs and breaks "
            "others, so we count again."
        ),
    ),
    "third-merge": StepWords(
        _BPE,
        minutes=1,
        title=translatable("BPE’s third merge"),
        note=translatable("One quick vote. If nearly all are right, go straight on."),
    ),
    "trained": StepWords(
        _BPE,
        minutes=2,
        title=translatable("Three more merges, and it stops"),
        says=translatable(
            "Each merge adds one token, and shortens the corpus. Training stops at a budget. The "
            "tokenizer is this list of merges, in order."
        ),
        note=translatable(
            "`est` and `low` look meaningful. Ask whether BPE knew that, and what it would have "
            "learned from a corpus in French."
        ),
    ),
    "new-word": StepWords(
        _BPE,
        minutes=2,
        title=translatable("A word that it never saw"),
        says=translatable(
            "To split a new word, count nothing. Start from its letters, and replay the merges in "
            "order."
        ),
        note=translatable(
            "Ask which of the corpus’s words each piece came from. Then ask what would become of "
            "*lowly*."
        ),
    ),
    "order": StepWords(
        _BPE,
        minutes=3,
        title=translatable("BPE splits a word"),
        note=translatable(
            "Expect a divided hall, so vote twice. Ask which merge gets the `e` first, and why "
            "`ne` comes too late."
        ),
    ),
    "scores": StepWords(
        _OTHERS,
        minutes=2,
        title=translatable("WordPiece scores each pair"),
        says=translatable(
            "A pair scores its count ÷ (left count × right count), and each symbol’s count is "
            "under it. `##` marks a symbol inside a word."
        ),
        note=translatable(
            "Work out `h` + `##u` aloud. Ask which symbol is in every word, and what that does to "
            "the score of its pairs."
        ),
    ),
    "top-score": StepWords(
        _OTHERS,
        minutes=3,
        title=translatable("WordPiece’s first merge"),
        note=translatable(
            "Many will pick the most frequent pair. Ask what BPE would merge here, and why the "
            "winner is the one pair without `##u`."
        ),
    ),
    "longest-match": StepWords(
        _OTHERS,
        minutes=1,
        title=translatable("WordPiece keeps only its tokens"),
        says=translatable(
            "It throws its merges away. From the left, it keeps taking the longest token that "
            "fits. BERT splits words like this."
        ),
        note=translatable(
            "Ask how BPE would have gone about the same word. Do not say yet what happens when "
            "nothing fits."
        ),
    ),
    "unknown": StepWords(
        _OTHERS,
        minutes=2,
        title=translatable("WordPiece splits a word"),
        note=translatable(
            "Ask for the difference between `b` and `##b`. Then: what does the model learn of a "
            "word that is `[UNK]`?"
        ),
    ),
    "paths": StepWords(
        _OTHERS,
        minutes=2,
        title=translatable("Unigram prices every piece"),
        says=translatable(
            "A piece costs −ln of its share of all counts: the rarer, the dearer. A word takes "
            "its cheapest path. T5 splits words like this."
        ),
        note=translatable(
            "Have someone call out another path, and add it up together. Ask why adding costs is "
            "the same as multiplying probabilities."
        ),
    ),
    "cheapest": StepWords(
        _OTHERS,
        minutes=2,
        title=translatable("Unigram splits a word"),
        note=translatable(
            "Give them time to add up each option. Ask which path WordPiece’s rule would take."
        ),
    ),
    "pruning": StepWords(
        _OTHERS,
        minutes=4,
        title=translatable("Unigram prunes a piece"),
        says=translatable(
            "Unigram starts with too many pieces, and drops them one by one. Without a piece, its "
            "words take dearer paths, each as often as it was seen. Vote on your phone."
        ),
        note=translatable(
            "Work out aloud what *beam* and *cream* would cost without `eam`, then vote. Ask why "
            "the rarest piece stays."
        ),
    ),
    "three-ways": StepWords(
        _OTHERS,
        minutes=1,
        title=translatable("One corpus, three tokenizers"),
        says=translatable(
            "All three were given low, lower, newest and widest. They differ in how they learn, "
            "and in how they split."
        ),
        note=translatable(
            "Ask whether a model trained with one of them could read the ids of another."
        ),
    ),
    "strawberry": StepWords(
        _CHATBOT,
        minutes=2,
        title=translatable("Counting letters"),
        note=translatable("Ask who has seen a chatbot miscount the letters of a word."),
    ),
    "letters": StepWords(
        _CHATBOT,
        minutes=1,
        title=translatable("The letters are hidden"),
        says=translatable(
            "The model gets only the numbers. Spelled out, each letter becomes a token that it "
            "can see."
        ),
        note=translatable("Ask how to word a prompt so that a model counts letters well."),
    ),
    "spaces": StepWords(
        _CHATBOT,
        minutes=2,
        title=translatable("Spaces and capitals"),
        says=translatable(
            "A space or a capital changes the ids. The model must learn that these all mean the "
            "same thing."
        ),
        note=translatable(
            "The space belongs to the word after it. Ask what a prompt that ends in a space does "
            "to the next token."
        ),
    ),
    "digits": StepWords(
        _CHATBOT,
        minutes=1,
        title=translatable("Why numbers split oddly"),
        says=translatable(
            "Digits merge as letters do, by how often they were seen. The cuts know nothing of "
            "tens and hundreds."
        ),
        note=translatable("Ask how to add two numbers in columns when their cuts do not line up."),
    ),
    "bytes": StepWords(
        _CHATBOT,
        minutes=2,
        title=translatable("Starting from bytes"),
        note=translatable(
            "Recall WordPiece’s `[UNK]`. Ask what an emoji becomes if no merge has ever touched it."
        ),
    ),
    "languages": StepWords(
        _CHATBOT,
        minutes=2,
        title=translatable("The same sentence, twice"),
        says=translatable(
            "A script that was rare in the corpus wins few merges. Nothing is unknown to bytes, "
            "but the text takes many more tokens."
        ),
        note=translatable(
            "Ask who pays for that, in money and in context length, and how they would mend it."
        ),
    ),
    "token-bill": StepWords(
        _CHATBOT,
        minutes=2,
        title=translatable("Tokens are the bill"),
        note=translatable("Ask for a message of ten words that would cost the most."),
    ),
    "takeaways": StepWords(
        _CHATBOT,
        minutes=1,
        title=translatable("What to take away"),
        says=translatable(
            "To go on: play the lesson’s levels, then train a tokenizer on a text of your own in "
            "the lab."
        ),
        note=translatable(
            "The next press shows the results. Read out the commonest misconception, and hand out "
            "a worksheet."
        ),
    ),
}
