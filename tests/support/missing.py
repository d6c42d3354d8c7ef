import os

import pytest


def skip_or_fail(reason):
    """For a part that a developer's machine may lack, and CI's must have."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
