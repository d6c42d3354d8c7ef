"""Byte-pair encoding. `merges` is the plain version; `training` and `encoder` are the fast ones."""
