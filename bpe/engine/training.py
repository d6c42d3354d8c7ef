"""The type of a tokenizer that any of the three methods has trained."""

from bpe.engine.bpe.tokenizer import BpeTokenizer
from bpe.engine.unigram.tokenizer import UnigramTokenizer
from bpe.engine.wordpiece.tokenizer import WordPieceTokenizer

AnyTokenizer = BpeTokenizer | WordPieceTokenizer | UnigramTokenizer
