"""/lab: training on a text of one's own, and looking inside real tokenizers."""

from flask import Blueprint

blueprint = Blueprint("lab", __name__)
