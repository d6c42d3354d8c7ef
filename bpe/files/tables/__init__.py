"""The reader that corpora and rosters share.

`decoding` turns a file's bytes into text, and `workbooks` gives it a sheet as tab-separated text.
`rows` cuts that text into cells.

In the patterns here and in `corpora`, a possessive group ends in `|(?!)`, which matches nothing.
Without it, Python before 3.11.5 lets the group keep what its last, failed try had read.
"""
