import pytest

from core.temperature.shallow.example import SyntheticRegion


@pytest.fixture(scope="session")
def region():
    return SyntheticRegion(150).readings()
