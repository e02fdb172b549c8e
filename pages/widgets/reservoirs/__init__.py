"""The Reservoirs page's four steps, and the way in for other pages."""

import pandas as pd

from core.reservoirs.saved import save_newcomers

from ..state import project


def send_to_classify(reservoirs: pd.DataFrame, source: str, synthetic: bool) -> None:
    """Save a table as the one to classify, and select the Classify step; the caller switches page.

    Headers carry their units, as in an upload: name, longitude, latitude, temperature_c, depth_m,
    gradient_c_per_km, heat_flow_mw_m2, caprock_thickness_m. What is absent or NaN is imputed.
    """
    save_newcomers(project(), reservoirs, source, synthetic)
