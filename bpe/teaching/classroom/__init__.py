"""Teaching a class: a run on the projector, a live class, and the ready lecture."""
