"""What a project holds of the well files, and of the choices made about them."""

from functools import partial
from typing import Any

import shapely

from ..store.project import Project
from .corrections import CorrectionPlan
from .sources import Source, SourceOptions
from .stratigraphy import DEFAULT_CONDUCTIVITY_W_MK
from .study import Exclusions, WellSettings

FILES_KEY = "wells.files"  # a list of name, digest, las, options and correction
POSITIONS_KEY = "wells.positions"
AREAS_KEY = "wells.areas"  # a list of name, wkt and correction
EXCLUSIONS_KEY = "wells.exclusions"


def saved_files(project: Project) -> list[dict[str, Any]]:
    return project.get(FILES_KEY, [])


def saved_source(project: Project, file: dict[str, Any]) -> Source:
    read = partial(project.read_file, file["digest"])
    return Source(file["name"], file["digest"], read, SourceOptions(**file["options"]))


def saved_conductivity(project: Project) -> dict[str, Any]:
    """`value_w_mk`, and where the Conductivity page set it, its `source` and whether that is `synthetic`."""
    return project.get("conduction.conductivity", {"value_w_mk": DEFAULT_CONDUCTIVITY_W_MK})


def saved_settings(project: Project) -> WellSettings:
    defaults = CorrectionPlan()
    plan = CorrectionPlan(
        by_source={file["name"]: file["correction"] for file in saved_files(project)},
        by_area=tuple(
            (shapely.from_wkt(area["wkt"]), area["correction"])
            for area in project.get(AREAS_KEY, [])
            if area["correction"]
        ),
        air_share=project.get("wells.air_share", defaults.air_share),
        circulation_h=project.get("wells.circulation_h", defaults.circulation_h),
    )
    surface_c = project.get("wells.surface_c", 10.0) if project.get("wells.surface_given") else None
    conductivity = saved_conductivity(project)
    return WellSettings(plan, surface_c, conductivity["value_w_mk"], bool(conductivity.get("synthetic")))


def saved_exclusions(project: Project) -> Exclusions:
    return Exclusions(**{name: tuple(values) for name, values in project.get(EXCLUSIONS_KEY, {}).items()})
