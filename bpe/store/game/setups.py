"""Setups as the discussion still imports them."""

from bpe.tasks.stored import setup_from_json, setup_to_json

__all__ = ["setup_from_json", "setup_to_json"]
