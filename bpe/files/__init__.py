"""Reading corpora and rosters, and reading and writing tokenizer files."""
