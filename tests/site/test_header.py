"""The header marks the section that a page belongs to, even where a feature spans two."""

from tests.support.learner import text_of


def test_each_page_marks_its_own_section(learner):
    sections = {
        "Lesson": ("/", "/steps", "/quiz"),
        "Play": ("/play", "/play/classic", "/play/new"),
        "Lab": ("/lab", "/lab/tokenizers"),
        "Teach": ("/teach", "/lecture", "/present/corpus", "/rooms", "/handout"),
        "": ("/join", "/progress"),
    }
    for section, paths in sections.items():
        for path in paths:
            marked = learner.visit(path).select(".site-header nav [aria-current]")
            assert "".join(text_of(link) for link in marked) == section, path
