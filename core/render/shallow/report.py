"""The shallow study's figures for the PDF report."""

from typing import TYPE_CHECKING

from ...store.project import Project
from ...temperature.mapping import Extent
from ...temperature.schemes import LEAST_WELLS
from ...temperature.shallow import saved
from ...temperature.shallow.mapping import map_shallow
from ...temperature.shallow.scores import held_out
from ...temperature.shallow.terrain import Terrain
from ..display import UnitSystem
from ..maps.picture import MapPicture
from .boreholes import shortcomings
from .scenes import MOST_EXAGGERATION, draped_scene, usual_exaggeration
from .scores import coverage_sentence

if TYPE_CHECKING:
    from matplotlib.figure import Figure

HOT_SPOT = "Hot spot"


def report_figures(project: Project, units: UnitSystem) -> list[tuple["Figure", str]]:
    """The draped surfaces, the hot spots and the interval width; none if the page has not been used."""
    if not (survey := saved.saved_survey(project)):
        return []
    from ..maps.print_map import map_figure

    terrain = Terrain.around(survey, Extent.saved_in(project), saved.saved_raster(project))
    terrain = terrain.focused(terrain.field_in_view(project.get("shallow.field")))
    choice, level = saved.saved_choice(project), saved.saved_level(project)
    atlas, usual = map_shallow(terrain, choice, level), usual_exaggeration(terrain)
    view = draped_scene(
        atlas,
        saved.saved_surfaces_m(project, atlas),
        units,
        min(project.get("shallow.exaggeration", usual), MOST_EXAGGERATION * usual),
        project.get("shallow.apart", True),
    )
    depth_m = min(project.get("shallow.depth_m", atlas.deepest_learned_m), atlas.floor_m)
    hot_spots = atlas.hot_spot_layer(
        depth_m, project.get("shallow.threshold_c", atlas.usual_threshold_c(depth_m))
    )
    measured = "There are too few boreholes to measure its coverage."
    if len(survey.teaching.places) >= LEAST_WELLS:
        unseen = held_out(survey, [choice], terrain.known, level, saved.was_searched(project))
        measured = coverage_sentence(unseen, level, units)
    hot, width = (
        MapPicture(layer, atlas.caption, units, survey.synthetic, regions_name=HOT_SPOT)
        for layer in (hot_spots, atlas.width_layer(depth_m))
    )
    about = [
        view.note,
        atlas.caption,
        *shortcomings(survey, units),
        "The boreholes are as the Shallow 3D page last showed them.",
    ]
    return [
        (view.still(), f"{view.scene.title}. {' '.join(about)}"),
        (map_figure(hot), f"{hot.title}."),
        (map_figure(width), f"{width.title}. {measured}"),
    ]
