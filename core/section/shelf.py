"""The sections of a project. Opening another one puts the present one back on the shelf, whole."""

import secrets
from dataclasses import dataclass

from ..errors import InputError
from ..store.project import Project
from .catalogue import unused_name
from .document import from_document, to_document
from .logs import Transect
from .model import Section
from .presets import presets

MODELS, CURRENT, TRANSECT = "section.models", "section.current", "section.transect"
FIRST_EXAMPLE = "granite"
BELONGINGS = ("transect", "image", "image_place", "placed")


@dataclass(frozen=True)
class Shelf:
    """An example is stored only once it is edited, under its own id."""

    project: Project

    @property
    def edited(self) -> dict[str, dict]:
        return self.project.get(MODELS, {})

    def names(self) -> dict[str, str]:
        """By id: the user's own sections, then the examples. Names differ, as a list picks by them."""
        edited = {key: document["name"] for key, document in self.edited.items()}
        examples = {
            key: f"{edited[key]} (edited)" if key in edited else example.name
            for key, example in presets().items()
        }
        own: dict[str, str] = {}
        for key, name in edited.items():
            if key not in examples:
                own[key] = unused_name(name, [*own.values(), *examples.values()])
        return own | examples

    @property
    def current_id(self) -> str:
        saved = self.project.get(CURRENT)
        return saved if saved in presets() or saved in self.edited else FIRST_EXAMPLE

    def current(self) -> Section:
        if document := self.edited.get(self.current_id):
            return from_document(document, "The saved section")
        return presets()[self.current_id]

    def key(self, belonging: str) -> str:
        """The project key of something that goes with the present section."""
        return f"section.{belonging}.{self.current_id}"

    def save(self, section: Section) -> None:
        """Refuses, and keeps the old one, if the section could not be read back."""
        self._store(self.current_id, section)

    def add(self, section: Section, transect: Transect | None = None) -> None:
        self._store(new_id := secrets.token_hex(4), section)
        self.open(new_id)
        self.set_transect(transect)

    def open(self, section_id: str) -> None:
        self.project.set(self.key("transect"), self.project.get(TRANSECT))
        self.project.set(CURRENT, section_id)
        self.project.set(TRANSECT, self.project.get(self.key("transect")))

    def delete(self) -> None:
        gone = self.current_id
        self.open(next(key for key in self.names() if key != gone))
        self.project.change(MODELS, lambda saved: {k: v for k, v in (saved or {}).items() if k != gone})
        for belonging in BELONGINGS:
            self.project.set(f"section.{belonging}.{gone}", None)

    def transect(self) -> Transect | None:
        return _transect(self.project.get(TRANSECT))

    def set_transect(self, line: Transect | None) -> None:
        self.project.set(TRANSECT, line and {"start": [*line.start], "end": [*line.end], "name": line.name})

    def drawn_along(self, line: Transect) -> str | None:
        """The id of a section that already follows this line."""
        if self.transect() == line:
            return self.current_id
        others = (key for key in self.names() if key != self.current_id)
        return next((key for key in others if _transect(self.project.get(f"{TRANSECT}.{key}")) == line), None)

    def _store(self, section_id: str, section: Section) -> None:
        checked = from_document(to_document(section))
        document = None if checked == presets().get(section_id) else to_document(checked)

        known = self.edited.get(section_id)

        def put(saved: dict | None) -> dict:
            if (saved or {}).get(section_id) != known:
                raise InputError(
                    "This section was changed in another tab; look it over and repeat your edit."
                )
            return {key: each for key, each in {**(saved or {}), section_id: document}.items() if each}

        self.project.change(MODELS, put)


def _transect(saved: dict | None) -> Transect | None:
    return Transect(tuple(saved["start"]), tuple(saved["end"]), saved.get("name", "")) if saved else None
