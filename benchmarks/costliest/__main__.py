"""Prints each route's cost. Give the names of some scenes to play those alone."""

import sys
import tempfile
from pathlib import Path

from benchmarks.costliest.scenes import SCENES, costliest_readings
from benchmarks.costliest.stage import Stage
from benchmarks.measuring import Table

WORTH_A_ROW_SECONDS = 0.05


def main(folder: Path, names: list[str]) -> bool:
    table, stage = Table(), Stage(folder)
    readings = costliest_readings(stage, names or SCENES)
    shown = [reading for reading in readings if reading.seconds >= WORTH_A_ROW_SECONDS]
    for reading in shown:
        table.page(f"`{reading.route}`", reading.seconds)
    if rest := readings[len(shown) :]:
        table.page(f"The costliest of {len(rest)} other routes", rest[0].seconds)
    if not names and (missing := stage.routes() - {reading.route for reading in readings}):
        raise SystemExit("No scene measures these routes:\n" + "\n".join(sorted(missing)))
    return table.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch), sys.argv[1:]))
