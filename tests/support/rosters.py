"""Giving an assignment a roster, through the pages."""


def add_roster(instructor, gradebook, **fields):
    """From the text `roster`, or from a `file`. Gives the gradebook's page."""
    instructor.visit(f"{gradebook}/roster")
    page = instructor.press("Use this roster", **fields)
    assert page.status == 200, page.refusal
    return page
