"""For tests that need real tokenizers. Each is loaded once a run."""

from functools import cache

import pytest

from bpe.files.tokenizers.opened import load_tokenizer
from bpe.pretrained.hub import TokenizerUnavailableError, tokenizer_file
from bpe.web.lab.real_tokenizers import FIRST_COMPARED, TokenizerSource, tokenizer_cache
from tests.support.missing import skip_or_fail


def file_or_skip(name):
    try:
        return tokenizer_file(name)
    except TokenizerUnavailableError as error:
        (skip_or_fail if name in FIRST_COMPARED else pytest.skip)(str(error))


def download_or_skip():
    """The files of GPT-2, BERT and T5, ready for a page in this process or in a server."""
    load_or_skip(*FIRST_COMPARED)
    return {name: file_or_skip(name) for name in FIRST_COMPARED}


def load_or_skip(*keys):
    """Wait until this process's pages can use these entries of the catalogue."""
    for key in keys:
        file_or_skip(key)
    for process in [tokenizer_cache.start(TokenizerSource(key, key, key)) for key in keys]:
        assert process.settled.wait(120)
        process.ready()


@cache
def opened(name):
    return load_tokenizer(file_or_skip(name))
