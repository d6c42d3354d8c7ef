"""Small corpora of real words, which a seed generates. A seed gives the same corpus for good."""
