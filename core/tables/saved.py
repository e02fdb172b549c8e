"""Uploaded tables, as a project holds them."""

from ..store.project import Project
from .reader import Table, read_table


def saved_table(project: Project, upload_key: str) -> Table | None:
    file = project.get(upload_key)
    return read_table(project.read_file(file["digest"]), file["name"], file.get("sheet")) if file else None
