"""The tasks of the lesson's levels and of Practice's drills."""
