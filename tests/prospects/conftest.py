import pytest

from core.prospects import Target, assess, find_prospects
from tests.prospects.basins import RoughBasin, map_of


@pytest.fixture(scope="package")
def basin():
    return RoughBasin(seed=3)


@pytest.fixture(scope="package")
def atlas(basin, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOTROCK_HOME", str(tmp_path_factory.mktemp("home")))
        return map_of(basin.readings)


@pytest.fixture(scope="package")
def assessment(atlas):
    return assess(find_prospects(atlas, Target(102, 3000)))
