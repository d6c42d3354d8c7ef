"""Importing each of these modules adds its routes to the blueprint."""

from flask.blueprints import BlueprintSetupState

from bpe.web.courses import (
    assignments,
    blueprint,
    gradebook,
    home,
    homework,
    joining,
    roster,
    student,
)

__all__ = [
    "assignments",
    "blueprint",
    "gradebook",
    "home",
    "homework",
    "joining",
    "roster",
    "student",
]


@blueprint.record_once
def _add_aliases(state: BlueprintSetupState) -> None:
    """Other features link to these two pages under longer names."""
    state.app.add_url_rule("/teach", "courses.home.show", build_only=True)
    state.app.add_url_rule(
        "/teach/assignments/<assignment_id>", "courses.gradebook.show", build_only=True
    )
