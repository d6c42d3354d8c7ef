"""A class is kept for 200 days, where it was kept for 7."""

DAY = 24 * 3600


def apply(tables):
    for room in tables["rooms"]:
        room["expires_at"] += (200 - 7) * DAY
