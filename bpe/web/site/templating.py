"""What every template can use."""

from flask import Flask
from flask_babel import Babel

from bpe import limits
from bpe.engine.conventions import PRESETS
from bpe.tasks.direction import direction, shared_direction
from bpe.web.site.cells import cell, dir_attribute, row, row_with_seams
from bpe.web.site.charts import line_chart
from bpe.web.site.replies import is_swap
from bpe.web.site.services import settings
from bpe.web.site.wording import CONVENTION_WORDING, counted, error_text, listing, number


def install(app: Flask) -> None:
    Babel(app)
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        cell=cell,
        row=row,
        row_with_seams=row_with_seams,
        is_swap=is_swap,
        limits=limits,
        line_chart=line_chart,
        presets=PRESETS,
        settings=settings,
        convention_wording=CONVENTION_WORDING,
    )
    app.jinja_env.filters.update(
        counted=counted,
        dir_attribute=dir_attribute,
        direction=direction,
        error_text=error_text,
        listing=listing,
        number=number,
        shared_direction=shared_direction,
    )
