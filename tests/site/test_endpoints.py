"""Endpoints are named by strings, so a renamed view breaks a link only when that link is drawn."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
WHOLE_NAME = re.compile(r"""["']([a-z_]+)\.([a-z_.]+)["']""")
SHORT_NAME = re.compile(r"""["'](\.[a-z_]+)["']""")
FILE_ENDINGS = ("css", "csv", "html", "js", "json", "mjs", "txt", "wasm")


def named_endpoints(app, text, feature):
    """The names in a file of this feature, such as "game.play", or ".play" inside the game."""
    whole = [
        f"{owner}.{view}" for owner, view in WHOLE_NAME.findall(text) if owner in app.blueprints
    ]
    short = [feature + view for view in SHORT_NAME.findall(text)]
    return {name for name in whole + short if name.rpartition(".")[2] not in FILE_ENDINGS}


def test_every_endpoint_that_a_template_or_a_module_names_exists(app):
    named = set()
    for folder, pattern in ((ROOT / "templates", "*.html"), (ROOT / "bpe" / "web", "*.py")):
        for file in folder.rglob(pattern):
            feature = file.relative_to(folder).parts[0].removesuffix(".py")
            named |= named_endpoints(app, file.read_text(encoding="utf-8"), feature)
    assert {"classroom.phone_poll", "lab.xray", "progress.offer"} <= named
    assert named - app.view_functions.keys() == set()


def test_no_blueprint_is_inside_another(app):
    assert [name for name in app.blueprints if "." in name] == []
