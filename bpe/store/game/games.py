"""Games as the discussion still imports them."""

from bpe.store.game import CLASSIC, current_slot, load_games

__all__ = ["CLASSIC", "current_slot", "load_games"]
