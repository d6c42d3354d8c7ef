import pytest

from bpe import limits
from bpe.teaching.quiz import topics
from bpe.teaching.quiz.concepts import bank
from bpe.web.quiz.wording import question_text
from tests.support.quiz import answer, choice_for, follow, header, plain, start_quiz, take_quiz
from tests.support.together import press_many_times


def stored(learner):
    return learner.client.get("/progress/download").json


def test_four_right_fails_and_five_passes(learner, clock):
    failed = take_quiz(learner, 4)
    assert failed.text("h1") == "Not yet: 4 of 6 right"
    assert header(failed) == ("0%", "33", "1")
    assert len(failed.select("[data-verdict]")) == 6
    passed = take_quiz(learner, 5)
    assert passed.text("h1") == "Passed: 5 of 6 right"
    assert header(passed) == ("100%", "42", "1")


def test_xp_is_the_best_attempts_even_once_it_is_old(learner, monkeypatch):
    monkeypatch.setattr(limits, "QUIZ_ATTEMPTS_KEPT", 1)
    for score in (6, 6, 2):
        assert header(take_quiz(learner, score))[:2] == ("100%", "50")
    assert "you keep your 50 XP" in learner.page.text()
    assert [attempt["number"] for attempt in stored(learner)["quiz_attempts"]] == [3, 1]


@pytest.mark.both_databases
def test_the_key_is_in_neither_page_nor_download_until_the_answer(learner):
    page = start_quiz(learner)
    labels = page.select("[data-question] label")
    assert [(label.attrs, label.select_one("input").attrs) for label in labels] == [
        ({}, {"type": "radio", "name": "choice", "value": str(place), "required": ""})
        for place in range(4)
    ]
    before = learner.client.get("/progress/download").text
    assert "is_right" not in before
    assert "explanation" not in before
    explanation = answer(learner, right=False).feedback.removeprefix("Not that one. ")
    assert len(explanation) > 20
    assert explanation not in page.text()
    questions = stored(learner)["quiz_attempts"][0]["questions"]
    assert ["explanation" in question for question in questions] == [True] + [False] * 5


def test_only_the_first_answer_counts(learner):
    asked = start_quiz(learner)
    answer(learner, right=False)
    again = learner.press("Check", asked, choice=choice_for(asked.html, right=True))
    assert again.verdict == "wrong"


@pytest.mark.both_databases
def test_fifty_copies_start_one_attempt_and_give_one_answer(app, learner):
    learner.visit("/quiz")
    replies = press_many_times(app, learner, "Start the quiz")
    (address,) = {reply.location for reply in replies}
    wrong = choice_for(learner.visit(address).html, right=False)
    replies = press_many_times(app, learner, "Check", choice=wrong)
    assert {reply.status_code for reply in replies} == {303}
    (attempt,) = stored(learner)["quiz_attempts"]
    assert attempt["choices"] == [wrong]


def test_an_attempt_is_taken_up_where_it_was_left(learner):
    start_quiz(learner)
    answer(learner, right=True)
    second = follow(learner, "Next question")
    learner.visit("/quiz")
    assert learner.press("Continue with question 2").text() == second.text()
    attempt = second.url.removesuffix("/2")
    assert learner.visit(attempt).url == learner.visit(f"{attempt}/6").url == second.url
    assert learner.post(f"{attempt}/6", {"choice": "0"}).url == second.url
    assert learner.page.verdict is None


def test_a_bad_choice_costs_nothing(learner):
    start_quiz(learner)
    for choice in ("", "4", "-1", "9" * 40, "<b>"):
        page = learner.press("Check", choice=choice)
        assert (page.status, page.refusal) == (422, "Choose one of the answers first.")
    assert answer(learner, right=True).verdict == "correct"


@pytest.mark.parametrize("number", ["0", "7", "é", "9" * 40])
def test_there_are_six_questions(learner, number):
    address = start_quiz(learner).url.removesuffix("1") + number
    assert learner.visit(address).status == learner.post(address, {"choice": "0"}).status == 404


def test_an_attempt_is_its_learners_alone(learner, new_learner):
    address = start_quiz(learner).url
    other = new_learner()
    assert other.visit(address).status == other.post(address, {"choice": "0"}).status == 404
    assert stored(learner)["quiz_attempts"][0]["choices"] == []


def test_attempts_and_cards_outlive_the_bank_and_the_generators(learner, monkeypatch):
    result = take_quiz(learner, 0)
    monkeypatch.setattr(topics, "bank", dict)
    monkeypatch.setattr(topics, "COMPUTED", {})
    assert learner.visit(result.url).text() == result.text()
    learner.visit("/review")
    assert answer(learner, right=True).verdict == "correct"


def test_every_text_of_the_bank_shows_as_written():
    for question in bank().values():
        options = [text for option in question.options for text in (option.text, option.why)]
        for text in (question.prompt, question.explanation, *options):
            assert question_text(text).striptags() == plain(text)
