"""What the editor's script paints, as JSON values. Lengths stay in metres."""

import base64
import io
from typing import Any

import numpy as np
import shapely
from PIL import Image, ImageOps

from ...errors import InputError
from ...section import limits
from ...section.document import to_document
from ...section.geometry import Layout, rings
from ...section.model import Section
from ...section.solution import Solution
from .figures import INKS
from .overlays import arrows, isotherms
from .view import View, exaggeration

PROBE_NODES = 161
IMAGE_SIDE_PX = 2_000
MAX_IMAGE_PIXELS = 80_000_000


def drawing_scene(section: Section, layout: Layout, view: View) -> dict[str, Any]:
    document = to_document(section)
    return {
        "width": section.width_m,
        "depth": section.depth_m,
        "stretch": exaggeration(section),
        "drawing": {key: document[key] for key in ("shapes", "wells", "background")},
        "rocks": [{"name": rock.name, "label": rock.label, "colour": rock.colour} for rock in section.rocks],
        "regions": [{"rock": name, "path": _path(rings(region))} for name, region in layout.regions.items()],
        "axisUnit": vars(view.length),
        "smallUnit": vars(view.units.length),
        "refusals": layout.refusals,
        "mostLetters": limits.MAX_NAME_LETTERS,
    }


def result_scene(solution: Solution, view: View, fill: str) -> dict[str, Any]:
    section, temperature = solution.section, view.units.temperature
    tolerance_m = min(solution.medium.cell_width_m, solution.medium.cell_height_m) / 30
    lines = []
    for level, points in isotherms(solution, view):
        line = shapely.LineString(points).simplify(tolerance_m)
        lines.append(
            {
                "label": f"{level:g} {temperature.symbol}",
                "points": shapely.get_coordinates(line).round(2).tolist(),
            }
        )
    shares = np.linspace(0, 1, PROBE_NODES)
    probe = temperature(solution.at(shares * section.width_m, shares[:, None] * section.depth_m))
    scene = {
        "isotherms": lines,
        "ink": INKS.get(fill, INKS["temperature"]),
        "probe": {
            "side": PROBE_NODES,
            "unit": temperature.symbol,
            "values": _base64(probe.astype("<f4").tobytes()),
        },
    }
    if view.arrows:
        strokes, label = arrows(solution)
        scene["arrows"] = {"path": _path(list(strokes)), "label": label}
    if fill != "rocks":
        values, scale = view.coloured(solution, fill)
        picture = io.BytesIO()
        Image.fromarray(scale.rgba(values)).save(picture, "png", compress_level=1)
        scene["field"] = {
            "image": f"data:image/png;base64,{_base64(picture.getvalue())}",
            "stops": scale.stops(),
            **vars(scale),
        }
    return scene


def tracing_image(data: bytes, name: str) -> str:
    """An uploaded picture as a data URI, upright and small enough to send to the browser."""
    try:
        with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF"]) as opened:
            if opened.width * opened.height > MAX_IMAGE_PIXELS:
                raise Image.DecompressionBombError
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise InputError(f"{name} has over {MAX_IMAGE_PIXELS:,} pixels; save a smaller copy.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"{name} is not a picture that can be read; save it as PNG or JPEG.") from error
    picture.thumbnail((IMAGE_SIDE_PX, IMAGE_SIDE_PX))
    packed = io.BytesIO()
    on_paper = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    on_paper.convert("RGB").save(packed, "jpeg", quality=85)
    return f"data:image/jpeg;base64,{_base64(packed.getvalue())}"


def _path(lines: list[np.ndarray]) -> str:
    return "".join("M" + "L".join(f"{x:.7g} {z:.7g}" for x, z in line.tolist()) for line in lines)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
