"""The pages, and the question that each answers."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from core import ROOT


@dataclass(frozen=True)
class Study:
    name: str  # the script's name, and so the URL
    title: str
    icon: str
    answers: str

    def page(self, **settings: Any) -> Any:
        script = ROOT / "pages" / f"{self.name}.py"
        return st.Page(script, title=self.title, icon=f":material/{self.icon}:", **settings)


HOME = Study("home", "Home", "home", "")
STUDIES = (
    Study(
        "wells",
        "Wells",
        "table",
        "What do my tables and LAS files really say? Read, correct and screen them.",
    ),
    Study("temperature_maps", "Temperature maps", "map", "How hot is it at depth, and how sure can I be?"),
    Study("shallow_3d", "Shallow 3D", "landscape", "How warm is the top few hundred metres, for heat pumps?"),
    Study("rock_model", "Rock model", "draw", "How do layers, faults and intrusions bend the isotherms?"),
    Study(
        "reservoirs",
        "Reservoirs",
        "category",
        "Which kinds of reservoir are there, and which kind is this one?",
    ),
    Study(
        "conductivity",
        "Conductivity",
        "science",
        "How well does this rock conduct heat, from a few lab samples?",
    ),
    Study("prospects", "Prospects", "target", "Where should we drill, and how much heat is there?"),
)
WELLS, MAPS = STUDIES[:2]
