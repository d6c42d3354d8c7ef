"""The first rows of a corpus, and the pickers, on every form that takes a file."""

import json

import pytest

from tests.support.lab import state, submit, train, upload, wait_for

TABLE = b"Word\tFREQcount\tCDcount\r\n<b>hug\t10\t3\r\npug\t5\t1\r\n"
MAC = "café 5\nthé 2\n".encode("mac_roman")
FORMS = pytest.mark.parametrize(
    ("url", "button"),
    [
        ("/play/new", "Play this corpus"),
        ("/present/corpus", "Present this corpus"),
        ("/handout", "Make the sheet"),
    ],
)


def first_row(page):
    return [cell.text for cell in page.select("[data-preview] tbody tr:first-child td")]


@FORMS
def test_a_table_is_shown_and_read_without_choosing_the_file_again(learner, url, button):
    learner.visit(url)
    page = learner.press(button, file=upload(TABLE))
    assert "which of these hold the word" in page.refusal
    assert first_row(page) == ["<b>hug", "10", "3"]
    assert learner.request_for(button)[2]["count_column"] == "FREQcount"
    page = learner.press(button, count_column="CDcount")
    assert page.status == 200
    assert page.row("pug") == ["p", "u", "g"] or "pug:1" in page.url


@FORMS
def test_another_encoding_is_tried_on_the_kept_file(learner, url, button):
    learner.visit(url)
    page = learner.press("Preview", file=upload(MAC))
    assert (page.refusal, first_row(page)) == ("", ["café", "5"])
    assert "not valid UTF-8" in learner.press("Preview", encoding="UTF-8").refusal
    assert first_row(learner.press("Preview", encoding="Windows-1252")) == ["cafŽ", "5"]
    assert first_row(learner.press("Preview", corpus="edited 2")) == ["edited", "2"]
    assert learner.press(button).status == 200


def test_the_lab_keeps_a_table_and_remembers_its_columns(learner):
    page = submit(learner, file=upload(TABLE))
    assert (state(page), first_row(page)) == ("refused", ["<b>hug", "10", "3"])
    for _ in range(2):
        page = learner.press("Train again")
        assert page.select_one("[name=corpus]")["value"] == "<b>hug 10\npug 5\n"


def test_the_lab_keeps_a_file_whose_form_was_refused(learner):
    page = submit(learner, file=upload(b'{"id": 1, "text": "a b c d"}\n' * 3000), budget="lots")
    assert "budget must be" in page.refusal
    learner.press("Train again", budget="2")
    assert "from “text” in JSON" in wait_for(learner).text("[data-reading]")


def test_the_lab_exports_the_separator_of_cs336(learner):
    train(learner, "the cat<|endoftext|>the hen<|endoftext|>", preset="cs336", budget="2")
    page = learner.press("Train again", budget="1")
    saved = json.loads(learner.client.get(page.url + "/files/tokenizer.json").data)
    assert [(each["content"], each["id"]) for each in saved["added_tokens"]] == [
        ("<|endoftext|>", 257)
    ]
    assert saved["model"]["merges"] == [["h", "e"]]
