from bpe.pretrained.tokenizer import word_steps


def assert_traces_end_on_the_ids(tokenizer, text):
    """Our steps, and the X-ray's stages, against what `tokenizers` gives in one call."""
    plain = tokenizer.library.encode(text, add_special_tokens=False)
    xray = tokenizer.xray(text)
    ends = [token for word in xray.words for token in word_steps(tokenizer, word)[-1].symbols]
    assert ends == plain.tokens, text
    assert [token.id for token in xray.tokens] == plain.ids, text
    assert [token.id for token in xray.sent] == tokenizer.library.encode(text).ids, text
