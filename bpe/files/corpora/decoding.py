"""The error by which the lab knows that another encoding may read a corpus."""

from bpe.files.tables.decoding import EncodingError

__all__ = ["EncodingError"]
