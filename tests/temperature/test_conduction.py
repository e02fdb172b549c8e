import numpy as np
import pandas as pd
import pytest

from core.temperature import make_model
from core.temperature.conduction import conductive_temperature_c
from core.wells.geography import LocalPlane
from core.wells.strata import Strata


def column(thickness_m, conductivity_w_mk):
    return pd.DataFrame(
        {
            "longitude": 0.0,
            "latitude": 0.0,
            "formation": "",
            "thickness_m": thickness_m,
            "conductivity_w_mk": conductivity_w_mk,
        }
    )


def test_two_layers_with_heat_production_match_the_analytic_geotherm():
    def exact_c(z):  # 70 mW/m², 2 µW/m³; k is 1.5 down to 1 km, then 3
        upper = np.minimum(z, 1000)
        return (
            8 + (0.07 * upper - 1e-6 * upper**2) / 1.5 + (0.07 * (z - upper) - 1e-6 * (z**2 - upper**2)) / 3
        )

    depth_m = np.linspace(600, 2400, 10)
    readings = pd.DataFrame({"longitude": np.linspace(5, 6, 10), "latitude": 50.0, "depth_m": depth_m})
    readings = readings.assign(temperature_c=exact_c(depth_m), surface_temperature_c=8.0)
    model = make_model(
        "conduction", formations=column([1000.0, 500.0], [1.5, 3.0]), heat_production_uw_m3=2
    ).fit(readings)
    probes_m = np.linspace(0, 6000, 10)
    np.testing.assert_allclose(
        model.predict(readings.assign(depth_m=probes_m))["temperature_c"], exact_c(probes_m), atol=0.01
    )


def test_the_upper_half_of_the_outokumpu_hole_predicts_the_lower(real_data):
    sample_m, conductivity = np.loadtxt(real_data / "profiles/OKU_Lamb_orig.dat").T
    depth_m, measured_c = np.loadtxt(real_data / "profiles/OKU_Temp_orig.dat")[::50].T
    order = np.argsort(sample_m)
    order = order[conductivity[order] > 0]
    strata = Strata(column(np.diff(sample_m[order], prepend=0), conductivity[order]), LocalPlane(0, 0))
    resistance, moment = (
        integral(np.zeros((1, 2)))(depth_m[None])[0] for integral in (strata.resistance, strata.moment)
    )
    upper = depth_m < 1250
    heat_flow, surface_c = np.polyfit(resistance[upper], (measured_c + 1e-6 * moment)[upper], 1)
    error_c = conductive_temperature_c(surface_c, heat_flow, 1e-6, resistance, moment) - measured_c
    assert heat_flow == pytest.approx(0.034, abs=0.006)
    assert np.abs(error_c[upper]).mean() < 0.5
    assert np.abs(error_c[~upper]).mean() < 4
