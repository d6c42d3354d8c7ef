"""The base form and the macros that draw it, on a page made for the test."""

import pytest
from flask import render_template_string, request
from wtforms import SelectField, TextAreaField

from bpe import limits
from bpe.engine.errors import InputError
from bpe.web.site.forms import Form, WholeNumberField
from tests.support.learner import Learner, fields_of

RANGE = "Give a number from %(low)s to %(high)s."
PAGE = """{% from "site/forms.html" import field, form_errors %}
<main><form method="post">{{ form_errors(form) }}{{ csrf_field() }}
{% for box in form %}{{ field(box) }}{% endfor %}<button>Send</button></form></main>"""


class Order(Form):
    rows = WholeNumberField("Rows", 1, 2000, RANGE, default=4)
    seed = WholeNumberField("Seed", 0, 9, RANGE, optional=True)
    size = SelectField("Size", choices={"s": "Small", "l": "Large"}, default="s")
    note = TextAreaField("Note", default="")


@pytest.fixture
def visitor(make_app):
    app = make_app()

    @app.route("/order", methods=["GET", "POST"])
    def order():
        form = Order(request.args or None)
        if request.args or form.is_submitted():
            try:
                form.check()
                if form.note.data == "no":
                    raise InputError("Only %(most)s are left.", most=1000)
                return f"<main>{form.rows.data} {form.seed.data} {form.size.data}</main>"
            except InputError as error:
                form.refuse(error)
        return render_template_string(PAGE, form=form)

    visitor = Learner(app.test_client())
    visitor.visit("/order")
    return visitor


@pytest.mark.parametrize(("typed", "read"), [("", 4), (" 7 ", 7), ("1,500", 1500)])
def test_a_form_and_a_link_read_alike(visitor, typed, read):
    assert visitor.press("Send", rows=typed, size="l").text() == f"{read} None l"
    assert visitor.visit(f"/order?rows={typed}&seed=0").text() == f"{read} 0 s"


@pytest.mark.parametrize("typed", ["0", "2001", "1,5", "1.5", '"><b>', "9" * 5000])
def test_an_error_stands_by_its_field_and_nothing_typed_is_lost(visitor, typed):
    sent = {"rows": typed, "seed": "3", "size": "l", "note": "\n</textarea>"}
    page = visitor.press("Send", **sent)
    [refused] = page.select("[aria-invalid]")
    assert refused["name"] == "rows"
    assert page.text(f"#{refused['aria-describedby']}") == "Give a number from 1 to 2,000."
    assert len(page.select(".refusal")) == 1
    assert sent.items() <= fields_of(page.select_one("form")).items()


def test_an_error_of_the_whole_form_stands_above_it(visitor):
    assert visitor.press("Send", note="no").text("form > .refusal") == "Only 1,000 are left."


def test_a_script_is_told_how_to_send_a_text_of_many_escapes(learner):
    page = learner.post("/lab", {"corpus": "é" * limits.REQUEST_BYTES})
    assert page.status == 400
    assert "multipart/form-data" in page.refusal


def test_too_many_fields_are_refused_and_the_limit_named(learner):
    page = learner.post("/play/new", {"corpus": ["low 5"] * limits.FORM_FIELDS})
    assert (page.status, page.refusal) == (400, "A form takes up to 1,000 fields.")
