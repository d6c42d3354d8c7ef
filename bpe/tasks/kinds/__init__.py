"""The kinds of task. Each is one module here, listed in stored.py."""
