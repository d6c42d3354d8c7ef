"""Counting a day of study, in the learner's own time zone."""

from flask import g, request
from sqlalchemy import Connection

from bpe.store.progress.streaks import load_streak, save_streak
from bpe.teaching.progress import time_zones
from bpe.web.site.learner import learner_id
from bpe.web.site.services import now

# Set by static/progress/time-zone.js. A cookie tells us the zone without a write on reading a page.
ZONE_COOKIE = "bpe_zone"


def time_zone(stored: str | None) -> str:
    """The browser's time zone, or else the one last stored."""
    told = request.cookies.get(ZONE_COOKIE)
    return next((zone for zone in (told, stored) if zone and zone in time_zones()), "UTC")


def count_study(connection: Connection) -> None:
    """Count today toward the streak, within `learner_writing`."""
    streak, stored = load_streak(connection, learner_id())
    zone = time_zone(stored)
    if zone != stored or streak.days_ago(now(), zone):
        save_streak(connection, learner_id(), streak.after_study(now(), zone), zone)
        g.progress_changed = True
