"""Byte-pair encoding. `merges` is the plain version; `training` and `tokenizer` are fast."""
