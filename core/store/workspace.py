"""One person's projects."""

import contextlib
import hashlib
import secrets
import shutil

from ..errors import InputError
from .archives import check_file_size, open_zip
from .files import private_folder, write_atomically
from .project import DIGEST, MANIFEST, Project, parse_manifest

FIRST_PROJECT = "first"


class Workspace:
    def __init__(self, owner: str) -> None:
        """`owner` is a secret or a signed-in identity; only its hash reaches the disk."""
        self.folder = private_folder("projects") / hashlib.sha256(owner.encode()).hexdigest()[:32]

    def projects(self) -> list[Project]:
        """Most recently changed first. A damaged project is left on the disk, and out of the list."""
        found = []
        for manifest in sorted(self.folder.glob(f"*/{MANIFEST}"), key=lambda path: -path.stat().st_mtime):
            with contextlib.suppress(InputError):
                found.append(Project(manifest.parent))
        return found

    def open(self, project_id: str | None = None) -> Project:
        """The project asked for, else the one last chosen. Nothing is written until it changes."""
        chosen = self.folder / "current"
        for wanted in (project_id, chosen.read_text() if chosen.exists() else None):
            if wanted and wanted.isalnum() and (self.folder / wanted / MANIFEST).exists():
                with contextlib.suppress(InputError):
                    return Project(self.folder / wanted)
        if projects := self.projects():
            return projects[0]
        damaged = (self.folder / FIRST_PROJECT / MANIFEST).exists()
        return self.create("Untitled project") if damaged else Project(self.folder / FIRST_PROJECT)

    def choose(self, project: Project) -> Project:
        write_atomically(self.folder / "current", project.id.encode())
        return project

    def create(self, name: str) -> Project:
        project = Project(self.folder / secrets.token_hex(8))
        project.set("name", name)
        return self.choose(project)

    def delete(self, project: Project) -> None:
        shutil.rmtree(self.folder / project.id, ignore_errors=True)

    def open_archive(self, data: bytes, name: str) -> Project:
        """Add a downloaded project as a new one; no other project is touched."""
        project = Project(self.folder / secrets.token_hex(8))
        try:
            with open_zip(data, name) as archive:
                manifest = b""
                for member in archive.infolist():
                    check_file_size(f"A file in {name}", member.file_size)
                    leaf = member.filename.rpartition("/")[2]
                    if leaf == MANIFEST:
                        manifest = archive.read(member)
                    elif DIGEST.fullmatch(leaf) and project.put_file(archive.read(member)) != leaf:
                        raise InputError(f"{name} is damaged; download the project again.")
            project.replace_state(parse_manifest(manifest, name))
        except InputError:
            self.delete(project)
            raise
        return self.choose(project)
