"""The model and the area to map. Other pages use what is chosen here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from core.progress import Progress
from core.render.style import for_markdown
from core.render.validation import search_table
from core.temperature.footprint import DEFAULT_TIGHTNESS
from core.temperature.gis_inputs import read_outline
from core.temperature.mapping import Extent, ModelChoice, TemperatureMap, map_temperatures
from core.temperature.models import MAPPING_MODELS, MODEL_TITLES, model_class
from core.temperature.predictors import reason_to_keep_out
from core.temperature.validation import search_settings
from core.wells.study import WellData

from .. import controls, messages
from ..exports import show_table
from ..jobs import run_job, start_early
from ..state import project, units
from ..uploads import file_input

MOST_READINGS_AHEAD = 50_000
_MODEL_HELP = (
    "Auto is a regional geotherm with local kriging: it keeps warming with depth and needs no tuning. "
    "Ridge, forest, XGBoost and the network are the published models; "
    "the two tree models go flat below their data."
)
_PREDICTOR_NAMES = {"elevation_m": "Ground elevation", "surface_temperature_c": "Surface temperature"}


def _map_job(wells: WellData) -> tuple[object, Callable[[Progress], TemperatureMap]]:
    """Its inputs and its work. A map started ahead is found again only if the inputs are the same."""
    choice, extent = ModelChoice.saved_in(project(), wells), Extent.saved_in(project())
    return (wells.key, choice, extent), partial(map_temperatures, wells, choice, extent)


def project_map(wells: WellData) -> TemperatureMap | None:
    return run_job("maps.fit", "Mapping", *_map_job(wells))


def map_ahead(wells: WellData) -> None:
    """While the user looks at the readings, so that their map is waiting. Only where that is quick."""
    if (
        ModelChoice.saved_in(project(), wells).name == "auto"
        and not wells.synthetic
        and len(wells.readings) <= MOST_READINGS_AHEAD
    ):
        start_early("maps.fit", *_map_job(wells))


def model_control() -> None:
    controls.choice(
        "Model", "maps.model", {name: MODEL_TITLES[name] for name in MAPPING_MODELS}, help=_MODEL_HELP
    )


def area_controls() -> None:
    with st.expander("Mapped area"):
        help_text = (
            "A tighter hull follows the wells more closely. Places far from any well are always blank."
        )
        controls.number(
            "Tightness of the hull",
            "maps.tightness",
            DEFAULT_TIGHTNESS,
            0.0,
            1.0,
            0.1,
            slider=True,
            help=help_text,
        )
        file_input(
            "Or your own outline",
            "maps.outline",
            read_outline,
            help="GeoJSON, GeoPackage or a zipped shapefile.",
        )


def tuning_controls(wells: WellData) -> None:
    with st.expander("Predictors and settings", key="maps.tuning", on_change="rerun") as expander:
        if not expander.open:
            return
        _predictor_controls(wells)
        choice = ModelChoice.saved_in(project(), wells)
        settings = {
            key: each for key, each in model_class(choice.name).SETTINGS.items() if key != "conductivity_w_mk"
        }
        for key, setting in settings.items():
            controls.number(
                setting.label, f"maps.{choice.name}.{key}", setting.default, setting.low, setting.high
            )
        if settings:
            with messages.explained():
                _search(wells, choice)


def _predictor_controls(wells: WellData) -> None:
    def screen(_: object) -> dict[str, str]:
        readings = wells.with_columns(tuple(wells.further_columns))
        return {
            name: reason_to_keep_out(name, readings[name].to_numpy(float), readings)
            for name in wells.further_columns
        }

    reasons = run_job("maps.predictors", "Checking the columns", wells.key, screen) or {}
    allowed = {name: _PREDICTOR_NAMES.get(name, name) for name, reason in reasons.items() if not reason}
    help_text = (
        "Carried from the wells to the map by Gaussian-weighted nearest neighbours, "
        "whose number and width are cross-validated."
    )
    controls.several("Further predictors", "maps.predictors", allowed, help=help_text)
    if wells.gathered.formations is not None:
        controls.toggle("Use the stratigraphy", "maps.stratigraphy", True)
    if len(allowed) < len(reasons):
        with st.popover(f"{len(reasons) - len(allowed)} columns kept out", type="tertiary"):
            st.markdown(
                "\n".join(
                    f"- **{for_markdown(name)}**: {reason}" for name, reason in reasons.items() if reason
                )
            )


def _search(wells: WellData, choice: ModelChoice) -> None:
    settings = model_class(choice.name).SETTINGS
    held = {key: value for key, value in choice.settings.items() if not settings[key].candidates}
    inputs = (wells.key, replace(choice, settings=held))  # so that "Use the best" leaves the table
    found = run_job(
        "maps.search",
        "Searching",
        inputs,
        partial(search_settings, wells, choice),
        start_label="Search for better settings",
    )
    if found is None:
        return
    show_table(search_table(found, choice.name, units()), "Settings searched", wells.synthetic, height=180)

    def adopt() -> None:
        for key in settings.keys() & set(found):
            project().set(f"maps.{choice.name}.{key}", found[key].iloc[0].item())

    st.button("Use the best", on_click=messages.callback(adopt))
