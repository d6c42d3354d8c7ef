"""The fields in which an assignment is set."""

from bpe import limits
from bpe.durations import DAY
from bpe.engine.errors import InputError
from bpe.files.rosters import one_line
from bpe.tasks.generated.puzzles import LEVELS
from bpe.teaching.courses.attempts import Plan
from bpe.teaching.courses.drawing import KINDS
from bpe.teaching.progress.standing import time_zones
from bpe.web.courses.times import read_time, typed_time
from bpe.web.site.fields import Fields, whole_number
from bpe.web.site.services import now

_USUAL_POINTS = {"train": 10, "split": 4, "quiz": 6}
_USUAL_KINDS = ("train-bpe", "split-bpe", "quiz")


def usual_fields(zone: str) -> dict[str, str]:
    """Part 1 of the lesson, for a week from now."""
    closes = typed_time(now() + 7 * DAY, zone).partition("T")[0] + "T23:59"
    points = {f"points-{kind}": str(_USUAL_POINTS[kind.partition("-")[0]]) for kind in KINDS}
    chosen = dict.fromkeys(_USUAL_KINDS, "on")
    return {"level": "2", "attempts": "2", "closes": closes, "zone": zone} | points | chosen


def fields_of(plan: Plan) -> dict[str, str]:
    """Those that can be changed later."""
    return {
        "title": plan.title,
        "attempts": str(plan.attempts),
        "opens": typed_time(plan.opens_at, plan.time_zone),
        "closes": typed_time(plan.closes_at, plan.time_zone),
        "zone": plan.time_zone,
    }


def new_plan(fields: Fields) -> Plan:
    most = limits.ASSIGNMENT_POINTS
    points = {
        kind: whole_number(fields.get(f"points-{kind}"), "A task’s points", 1, most, None)
        for kind in KINDS
        if fields.get(kind)
    }
    if not points:
        raise InputError("Tick at least one task.")
    if (total := sum(points.values())) > most:
        raise InputError(f"The tasks add up to {total} points. The limit is {most}.")
    level = whole_number(fields.get("level"), "The level", 1, len(LEVELS), None)
    plan = plan_from(fields, points, level)
    if plan.closes_at <= now():
        raise InputError("The closing time has already passed. Check it, and the time zone.")
    return plan


def plan_from(fields: Fields, points: dict[str, int], level: int) -> Plan:
    title = one_line(fields.get("title", ""), "The title", limits.TITLE_CHARACTERS)
    if not title:
        raise InputError("Give the assignment a title.")
    attempts = whole_number(fields.get("attempts"), "Attempts", 1, limits.ATTEMPTS, None)
    zone, opens = fields.get("zone", ""), fields.get("opens", "").strip()
    if zone not in time_zones():
        raise InputError("That is not a time zone that we know. Choose one from the list.")
    opens_at = read_time(opens, zone, "The opening time") if opens else now()
    closes_at = read_time(fields.get("closes", ""), zone, "The closing time")
    # Once it has opened, it may be closed within the same minute.
    if opens_at > now() and closes_at <= opens_at:
        raise InputError("The closing time must come after the opening time.")
    if closes_at > now() + limits.ASSIGNMENT_DAYS_AHEAD * DAY:
        raise InputError(f"The closing time can be up to {limits.ASSIGNMENT_DAYS_AHEAD} days away.")
    return Plan(title, points, level, attempts, opens_at, closes_at, zone)
