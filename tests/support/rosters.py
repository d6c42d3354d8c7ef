"""Giving an assignment a roster, through the pages."""

from bpe.files.rosters import find_class_list, roster_of

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Quiz (12),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,(read only)
"Lovelace, Ada",51,007,ada,,Lab 1,9.00,90
"Hopper, Grace",52,,grace@example.edu,,Lab 2,,
"Student, Test",53,,4f1c9a,,Lab 1,,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address","Course total (Real)"
Ada,Lovelace,007,,,ada@example.edu,-
Grace,Hopper,{},,,grace@example.edu,-
"""


def add_roster(instructor, gradebook, **fields):
    """From the text `roster`, or from a `file`. Gives the gradebook's page."""
    instructor.visit(f"{gradebook}/roster")
    instructor.press("Preview", **fields)
    page = instructor.press("Use this roster")
    assert page.status == 200, page.refusal
    return page


def read_roster(text):
    """The roster of a list's likely columns."""
    table = find_class_list(text)
    return roster_of(table, table.likely_columns())
