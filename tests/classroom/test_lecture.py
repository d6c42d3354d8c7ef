import csv

import pytest

from bpe.teaching.classroom.lecture import stops
from bpe.web.lab import real_tokenizers
from tests.support.classroom import poll, reload, table

# Votes are stored by slide and letter, so these must not change while a lecture keeps its name.
ANSWERS = {
    2: (("C",), "One integer id for each token"),
    4: (("e", "s"), "e + s or s + t"),
    5: (("es", "t"), "es + t"),
    6: (("l", "o"), "l + o or o + w"),
    9: (("B",), "n·est"),
    11: (None, "##g + ##s"),
    13: (("C",), "[UNK]"),
    15: (("B",), "w·est"),
    16: (("ea",), "ea"),
    18: (("D",), "It gets ids, which hide the letters"),
    22: (("A",), "Any text is made of the same 256 bytes, and it has them all"),
    24: (("B",), "Ten tokens or more"),
}


def start_lecture(instructor):
    instructor.visit("/teach")
    instructor.visit(instructor.page.link("See the lecture"))
    return instructor.press("Start the lecture").text("[data-room-code]")


def click(instructor, key="next"):
    return instructor.press(instructor.page.select_one(f"[data-keys~={key}]"))


def go_to(instructor, number):
    while not instructor.page.text(".progress").startswith(f"Slide {number} of"):
        click(instructor)


def choose(student, letter):
    return student.press(reload(student).select_one(f"button[data-option={letter}]"))


def test_it_fills_fifty_minutes_and_its_votes_stay_as_they_are_stored():
    assert sum(stop.minutes for stop in stops()) == 50
    votes = {stop.ballot.number: stop.ballot for stop in stops() if stop.ballot.choices}
    assert {n: vote.answer for n, vote in votes.items()} == {n: a for n, (_, a) in ANSWERS.items()}
    assert all(choice in (None, votes[n].choice) for n, (choice, _) in ANSWERS.items())
    assert {vote.kind for vote in votes.values()} == {"round", "split", "question"}


@pytest.mark.both_databases
def test_one_key_runs_it_all_and_a_phone_that_joined_once_follows(learner, new_learner):
    student = new_learner()
    student.visit(f"/join/{start_lecture(learner)}")
    for stop in stops():
        assert student.page.text("[data-round]") == f"Slide {stop.ballot.number}"
        assert stop.note[:20] not in student.page.text()
        if buttons := student.page.select("[name=seam]"):
            student.press(buttons[0])
            assert not student.page.verdict
            assert "% right" in click(learner).text("h1")
            assert reload(student).verdict
        assert bool(buttons) == (stop.ballot.number in ANSWERS)
        click(learner)
        assert poll(student).status_code == 200
        reload(student)
    assert [int(row[0]) for row in table(learner.page, "[data-results]")] == list(ANSWERS)
    assert student.page.text("[data-own-score]").endswith("of 12 votes.")
    assert click(learner, "back").text("h1") == "What to take away"


def test_a_question_is_voted_on_twice_and_reaches_the_results(learner, new_learner):
    code, students = start_lecture(learner), [new_learner(), new_learner()]
    go_to(learner, 9)
    for student in students:
        student.visit(f"/join/{code}")
        assert "Your vote is A." in choose(student, "A").text("[data-vote]")
    assert table(click(learner, "blank"), "[data-spread]") == [["A", "2"]]
    assert not learner.page.select(".lit")
    click(learner)
    choose(students[0], "B")
    choose(students[1], "A")
    assert click(learner).text("h1") == "The answer is B. 0%, then 50% right"
    assert "longest token" in learner.page.text("[data-commonest]")
    assert [reload(student).verdict for student in students] == ["correct", "wrong"]
    click(learner)
    # Longest match and merging from the left both give A, so neither is named.
    assert not learner.press("End the class").select("[data-misconception]")
    text = learner.client.get(f"{learner.page.url}/results.csv").data.decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert [(row["Slide"], row["Answer"], row["Percent right"]) for row in rows] == [
        ("9", "BPE splits a word: n·est", "0"),
        ("9", "BPE splits a word: n·est", "50"),
    ]


@pytest.mark.parametrize(("number", "kind"), [(13, "keeps-good-part"), (15, "longest-first")])
def test_a_split_offers_its_tasks_lure(learner, new_learner, number, kind):
    student = new_learner()
    student.visit(f"/join/{start_lecture(learner)}")
    go_to(learner, number)
    choose(student, "A")
    assert click(learner).select(f"[data-misconception={kind}]")
    assert reload(student).select(f"[data-misconception={kind}]")


def test_going_back_moves_no_phone_and_a_slide_takes_no_vote(learner, new_learner):
    student = new_learner()
    student.visit(f"/join/{start_lecture(learner)}")
    go_to(learner, 2)
    late = reload(student)
    option = late.select_one("[data-option=A]")
    assert "not one of the options" in student.press(option, late, seam="Z").refusal
    go_to(learner, 3)
    assert "Too late" in student.press(option, late).refusal
    assert click(learner, "back").text("h1") == "The answer is C."
    assert click(learner, "back").text("h1") == "Be the tokenizer"
    assert poll(student).status_code == 204
    go_to(learner, 3)
    assert click(learner).text(".progress") == "Slide 4 of 25"


def test_it_is_listed_as_a_lecture_and_only_a_known_one_starts(learner):
    start_lecture(learner)
    assert "The lecture" in learner.visit("/rooms").text("[data-class]")
    assert "no lecture of that name" in learner.post("/rooms", {"lecture": "other"}).refusal


def test_it_does_not_wait_for_gpt2(learner, monkeypatch):
    def loading(*_):
        raise real_tokenizers.NotReadyError("GPT-2 is being downloaded.")

    monkeypatch.setattr(real_tokenizers.processes, "about", loading)
    assert "GPT-2 is being downloaded." in learner.visit("/lecture").text(".notice")
    start_lecture(learner)
    go_to(learner, 3)
    assert "stands in" in learner.page.text("[data-cutter]")
    assert click(learner).text(".progress") == "Slide 4 of 25"


def test_its_slides_introduce_what_they_show(learner):
    start_lecture(learner)
    go_to(learner, 4)
    assert learner.page.text(".caption-bar").startswith("BPE learns its tokens")
    go_to(learner, 12)
    assert learner.page.text(".asked") == "“bugs”"
    go_to(learner, 13)
    assert click(learner).text(".asked") == "“hub”"
