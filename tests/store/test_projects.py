import errno
import io
import json
import subprocess
import sys
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

from core import ROOT
from core.errors import InputError
from core.store.project import Project
from core.store.workspace import Workspace


def filled(owner="ann"):
    project = Workspace(owner).open()
    project.set("upload", {"digest": project.put_file(b"well,depth")})
    project.set("depth_m", 2500)
    return project


def test_work_comes_back_and_is_nobody_elses():
    project = filled()
    assert Workspace("ann").open().get("depth_m") == 2500
    assert Workspace("bob").open(project.id).get("depth_m") is None
    assert Workspace("bob").open(f"../{project.folder.parent.name}/{project.id}").get("depth_m") is None


def test_two_tabs_keep_each_others_changes():
    first, second = filled(), Workspace("ann").open()
    first.set("a", 1)
    second.set("b", 2)
    assert [Workspace("ann").open().get(key) for key in "ab"] == [1, 2]


def test_a_download_opens_elsewhere_as_a_new_project():
    other = filled("bob")
    opened = Workspace("bob").open_archive(filled().to_archive(), "a.hotrock")
    assert opened.read_file(opened.get("upload")["digest"]) == b"well,depth"
    assert {project.id for project in Workspace("bob").projects()} == {other.id, opened.id}
    Workspace("bob").delete(opened)
    assert Workspace("bob").open().id == other.id


def test_a_newer_format_is_refused_by_name():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(
            "project.json", json.dumps({"format": "hotrock-project", "version": 99, "state": {}})
        )
    with pytest.raises(InputError, match="newer Hotrock"):
        Workspace("ann").open_archive(packed.getvalue(), "a.hotrock")
    assert not Workspace("ann").projects()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(some.integers(0, 600), some.integers(0, 30), some.binary(max_size=8))
def test_a_damaged_download_opens_whole_or_is_refused(start, length, junk):
    data = filled().to_archive()
    try:
        opened = Workspace("bob").open_archive(data[:start] + junk + data[start + length :], "a.hotrock")
    except InputError:
        return
    assert opened.read_file(opened.get("upload")["digest"]) == b"well,depth"


def test_a_kill_in_mid_write_leaves_the_last_save():
    project = filled()
    script = (
        "import os, sys, pathlib; from core.store.project import Project\n"
        "os.fsync = lambda _: os._exit(9)\n"
        "Project(pathlib.Path(sys.argv[1])).set('depth_m', 1)"
    )
    assert subprocess.call([sys.executable, "-c", script, project.folder], cwd=ROOT) == 9
    assert Project(project.folder).get("depth_m") == 2500
    project.set("depth_m", 3)
    assert Project(project.folder).get("depth_m") == 3


def test_a_full_disk_is_said_and_loses_nothing(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    project = filled()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        project.set("depth_m", 1)
    assert project.get("depth_m") == Project(project.folder).get("depth_m") == 2500


def test_a_removed_upload_leaves_the_disk(monkeypatch):
    monkeypatch.setattr("core.store.project.UNREFERENCED_GRACE_S", -1)
    project = filled()
    project.set("upload", None)
    assert not list((project.folder / "files").iterdir())
