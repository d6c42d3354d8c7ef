from types import SimpleNamespace

from bpe.teaching.courses.attempts import Plan
from bpe.teaching.courses.sheets import sheet_for


def test_a_seed_gives_the_unigram_sheets_that_were_printed_from_it():
    plan = Plan("t", {"train-unigram": 1, "split-unigram": 1}, 1, 1, 0, 0, "")
    labels = [sheet_for(plan, str(seed), SimpleNamespace(key="k")).label for seed in range(8)]
    assert labels == ["FBA0", "74F1", "B539", "FDD8", "F1D3", "78CE", "3CBA", "1F37"]
