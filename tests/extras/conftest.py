import pytest


@pytest.fixture(params=["minefield", "minerva"])
def either(request):
    """Starts the one game, and in a second run the other."""
    return request.getfixturevalue(request.param)
