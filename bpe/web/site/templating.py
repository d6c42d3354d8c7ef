"""What every template can use."""

from collections.abc import Mapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from markupsafe import Markup

from bpe import limits
from bpe.engine.conventions import PRESETS
from bpe.teaching.direction import direction
from bpe.web.site.charts import line_chart
from bpe.web.site.replies import is_swap
from bpe.web.site.services import settings
from bpe.web.site.wording import counted, listing, number

# What has no letters of its own follows the nearest data-direction: see static/site/cells.css.
_DIR_ATTRIBUTES = {"ltr": Markup(' dir="ltr"'), "rtl": Markup(' dir="rtl"'), "": Markup()}


class TemplateEnvironment(Environment):
    def make_globals(self, d: Mapping[str, Any] | None) -> dict[str, Any]:
        """A copy, since ours are set at the start: each `import` walks Jinja's ChainMap slowly."""
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        is_swap=is_swap, limits=limits, line_chart=line_chart, presets=PRESETS, settings=settings
    )
    app.jinja_env.filters.update(
        counted=counted,
        dir_attribute=lambda text: _DIR_ATTRIBUTES[direction(text)],
        direction=direction,
        listing=listing,
        number=number,
    )
