import re
import shlex

import pytest

from core import ROOT
from core.wells.synthetic import SyntheticBasin
from tests.conductivity.laws import example_las, geometric, lab_table, rocks

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
WITH_EXAMPLES = [page.name for page in sorted(ROOT.glob("docs/*.md")) if "```python" in page.read_text()]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab_table(rocks(geometric, 0)).to_csv("lab.csv", index=False)
    (tmp_path / "well.las").write_bytes(example_las())
    source = "\n".join(blocks(page, "python"))
    exec(
        source.replace("from hotrock.core", "from core"), names := {}
    )  # the examples hold their own assertions
    assert len(names) > 3


def test_the_command_examples_run(hotrock, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SyntheticBasin(wells=100).readings.to_csv("wells.csv", index=False)
    for line in "".join(blocks("reference.md", "sh")).splitlines():
        code, _, errors = hotrock(*shlex.split(line)[1:])
        assert code == 0, errors
    assert (tmp_path / "temperature.png").stat().st_size > 100_000


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
