import re

import pytest

from tests.support.quiz import answer, follow, key_for, start_quiz, take_quiz
from tests.support.together import press_many_times


def miss_first_question(learner):
    asked = start_quiz(learner)
    answer(learner, right=False)
    return asked


def test_missed_questions_come_back_at_once_with_new_numbers(learner, clock):
    assert learner.visit("/review").text("h1") == "Nothing to review yet"
    result = take_quiz(learner, 3)
    figures = {figure.text for figure in result.select(".question-figure")}
    follow(learner, "Review 3 questions")
    reviewed = set()
    for way_on in ("Next question", "Next question", "Finish"):
        reviewed |= {figure.text for figure in learner.page.select(".question-figure")}
        assert answer(learner, right=True).verdict == "correct"
        follow(learner, way_on)
    assert len(reviewed) == 2
    assert reviewed.isdisjoint(figures)
    assert learner.page.text("h1") == "Nothing to review just now"
    assert learner.page.text("[data-xp]") == "25"


def test_gaps_grow_with_right_answers_and_shrink_with_a_wrong_one(learner, clock):
    prompt = miss_first_question(learner).text(".prompt")
    gaps = []
    for _ in range(4):
        assert learner.visit("/review").text(".prompt") == prompt
        gaps.append(int(re.search(r"in (\d+) day", answer(learner, right=True).text())[1]))
        clock.advance(days=gaps[-1], seconds=-60)
        assert "due in 1 minute" in learner.visit("/review").text()
        clock.advance(seconds=61)
    assert gaps[0] == 1
    assert gaps == sorted(set(gaps))
    learner.visit("/review")
    assert "again in 10 minutes" in answer(learner, right=False).text("[data-returns]")


@pytest.mark.both_databases
def test_copies_of_an_answer_count_once(app, learner, clock):
    miss_first_question(learner)
    asked = learner.visit("/review")
    press_many_times(app, learner, "Check", answer=key_for(asked, right=False))
    clock.advance(days=1)
    again = learner.press("Check", asked, answer=key_for(asked, right=True))
    assert again.verdict == "wrong"
    assert "was not saved" in again.text("[data-stale]")
    (card,) = learner.client.get("/progress/download").json["review_cards"]
    assert card["reviews"] == 1
    assert ["right" in question for question in card["questions"]] == [True, False]


def test_a_card_shows_no_key_before_its_first_review(learner, new_learner):
    miss_first_question(learner)
    address = learner.visit("/review").select_one("#answering")["action"]
    assert learner.visit(address).verdict is None
    assert learner.press("Check").status == 422
    assert new_learner().visit(address).status == 404
