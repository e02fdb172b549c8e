"""Which boreholes the page uses, the depths that it learns, and the terrain over them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import streamlit as st

from core.errors import counted
from core.render.display import UnitSystem
from core.render.shallow.boreholes import borehole_table, sampling_notes, shortcomings
from core.render.style import for_markdown
from core.tables import Table, csv_text, label_synthetic
from core.temperature.gis_inputs import sample_raster
from core.temperature.mapping import Extent
from core.temperature.shallow.example import SyntheticRegion
from core.temperature.shallow.samples import MOST_DEPTHS, SURFACE_LAYER_M, checked_depths_m
from core.temperature.shallow.saved import RASTER_UNITS, parse_list, save_survey, saved_raster
from core.temperature.shallow.survey import DEFAULT_DEPTHS_M, make_survey
from core.temperature.shallow.table import SLIPPED
from core.temperature.shallow.terrain import Terrain, with_elevations
from core.wells.gather import Gathered
from core.wells.saved import saved_files

from .. import controls, messages
from ..exports import show_table
from ..jobs import run_job
from ..readings import project_wells, show_data_line
from ..state import project, units
from ..uploads import ask, file_input, table_input
from .table import TABLE_KEY, table_boreholes

_TABLE_HELP = (
    "One row for each borehole, with its position, elevation, surface temperature and columns such as "
    "'T at 50 m (C)'; or one row for each reading. CSV, text or Excel."
)
_SIGNS_OF_WORK = (
    "model",
    "level",
    "depths_m",
    "surfaces_m",
    "depth_m",
    "threshold_c",
    "searched",
    "exaggeration",
)


@dataclass(frozen=True)
class Boreholes:
    readings: pd.DataFrame
    label: str
    synthetic: bool = False
    usual_depths_m: tuple[float, ...] = DEFAULT_DEPTHS_M
    gathered: Gathered | None = field(default=None, compare=False)
    built_in: bool = False


@st.cache_resource(show_spinner=False)
def _example() -> Boreholes:
    return Boreholes(
        SyntheticRegion().readings(), "Synthetic region (not measured data)", synthetic=True, built_in=True
    )


def source_controls() -> tuple[str, Table | None]:
    top, table = st.container(), None
    with st.expander(
        "Your borehole table", expanded=not project().get(TABLE_KEY), icon=":material/upload_file:"
    ):
        with messages.explained():
            table = table_input("Borehole table", TABLE_KEY, help=_TABLE_HELP)
        st.download_button(
            "Example table",
            lambda: csv_text(label_synthetic(SyntheticRegion().table())),
            "synthetic-boreholes.csv",
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )
    sources = {
        **({"table": table.name} if table else {}),
        **({"wells": "The Wells page"} if saved_files(project()) else {}),
        "example": "Synthetic example",
    }
    # The choice is kept with the table, so that a new upload comes into view at once.
    saved = project().get(TABLE_KEY, {}).get("source") if table else project().get("shallow.source")
    source = saved if saved in sources else next(iter(sources))

    def choose(chosen: str) -> None:
        if table:
            project().change(TABLE_KEY, lambda file: {**file, "source": chosen})
        else:
            project().set("shallow.source", chosen)

    if len(sources) > 1:
        with top:
            ask("Boreholes", "shallow.source", sources, source, choose)
    return source, table


def chosen_boreholes(source: str, table: Table | None) -> Boreholes | None:
    """None while they are being read, or wait for an answer."""
    if source == "wells":
        if wells := project_wells():
            show_data_line(wells)
            st.caption("These are the Wells page's readings. Choose others under Boreholes, on the left.")
        return Boreholes(wells.readings, wells.label, wells.synthetic) if wells else None
    if source == "example" or table is None:
        messages.synthetic_badge(
            "A made-up region from mountains to a coast. Bring your own table on the left."
        )
        return _example()
    if not (gathered := table_boreholes(table)):
        return None
    readings, label = gathered.readings, table.name
    if table.synthetic:
        messages.synthetic_badge("The uploaded table is labelled synthetic.")
        label += " (synthetic, not measured)"
    if len(gathered.rejected):
        messages.caption(
            f"{counted(len(gathered.rejected), 'value')} of {table.name} cannot be used; see Boreholes."
        )
    for note in gathered.notes:
        if note.startswith(SLIPPED):
            messages.warning(note)
    if (readings["kind"] == "bht").any():
        messages.warning(
            "These are uncorrected bottom-hole temperatures, which run cold; "
            "add the file on the Wells page to correct them."
        )
    own_m = np.unique(readings["depth_m"][readings["depth_m"] > SURFACE_LAYER_M]).tolist()
    usual_m = tuple(own_m) if 0 < len(own_m) <= MOST_DEPTHS else DEFAULT_DEPTHS_M
    return Boreholes(readings, label, table.synthetic, usual_m, gathered)


def depths_input(
    label: str, key: str, current_m: Sequence[float], check: Callable[[list[float]], object], help_text: str
) -> None:
    """A list of depths, typed in the units shown and saved in metres. An empty box gives back the default."""
    length = units().length

    def to_saved(text: str) -> list[float] | None:
        if not text.strip():
            return None
        # Depths that were only rounded for display keep their exact value.
        exact_m = {float(f"{length(each):.4g}"): each for each in current_m}
        depths_m = sorted({exact_m.get(each, length.to_metric(each)) for each in parse_list(text, "50, 150")})
        check(depths_m)
        return depths_m

    shown = ", ".join(f"{float(f'{length(each):.4g}'):g}" for each in current_m)
    st.text_input(length.label(label), help=help_text, **controls.bound(key, shown, to_saved))


def learned_depths_control(boreholes: Boreholes) -> list[float]:
    depths_m = project().get("shallow.depths_m", list(boreholes.usual_depths_m))
    help_text = "Logs are sampled at these depths; a borehole that lacks one still teaches the others."
    depths_input("Depths to learn", "shallow.depths_m", depths_m, checked_depths_m, help_text)
    return depths_m


def terrain_controls() -> None:
    key = "shallow.terrain"
    with st.expander("Terrain", expanded=bool(project().get(key)) and "unit" not in project().get(key)):
        help_text = "Ground elevations. Without one, they are interpolated between the boreholes."
        origin = np.zeros(1)
        if file_input(
            "Elevation model (GeoTIFF)",
            key,
            lambda data, name: sample_raster(data, name, origin, origin),
            help=help_text,
        ):
            unit = project().get(key).get("unit")
            ask(
                "Its elevations are in",
                f"{key}.unit",
                list(RASTER_UNITS),
                unit,
                lambda new: project().change(key, lambda file: {**file, "unit": new}),
                placeholder="Unit?",
            )
            if not unit:
                messages.warning("It is not used until you say its unit.")


def project_terrain(boreholes: Boreholes, depths_m: list[float]) -> Terrain | None:
    raster, extent = saved_raster(project()), Extent.saved_in(project())

    def prepare(_: object) -> Terrain:
        readings = with_elevations(boreholes.readings, raster) if raster else boreholes.readings
        terrain = Terrain.around(
            make_survey(readings, depths_m, boreholes.label, boreholes.synthetic), extent, raster
        )
        assert terrain.elevation_m.size  # worked out here, off the page's thread, and remembered
        return terrain

    terrain = run_job(
        "shallow.terrain", "Sampling the boreholes", (boreholes, depths_m, raster, extent), prepare
    )
    if terrain:
        if sentences := shortcomings(terrain.survey, units()):
            messages.warning(" ".join(sentences))
        if boreholes.built_in and all(project().get(f"shallow.{name}") is None for name in _SIGNS_OF_WORK):
            project().set("shallow.survey", None)
        else:
            save_survey(project(), terrain.survey)
    return terrain


def boreholes_view(boreholes: Boreholes, terrain: Terrain, shown: UnitSystem) -> None:
    gathered, survey = boreholes.gathered, terrain.survey
    reading_notes = [*gathered.parts[0].notes, *gathered.notes] if gathered else []
    st.markdown(
        "\n".join(f"- {for_markdown(note)}" for note in [*sampling_notes(survey, shown), *reading_notes])
    )
    show_table(borehole_table(survey, shown), "Boreholes", survey.synthetic, height=360)
    if gathered and len(gathered.rejected):
        st.markdown("**Values that cannot be used**")
        show_table(
            gathered.rejected.drop(columns="file").rename(columns=str.capitalize),
            "Rejected values",
            survey.synthetic,
            height=220 if len(gathered.rejected) > 5 else "auto",
        )
