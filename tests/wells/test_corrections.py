import numpy as np
import pytest
import shapely

from core.wells import corrections
from core.wells.corrections import CorrectionPlan
from core.wells.study import Exclusions, WellSettings, example_wells, prepare
from core.wells.synthetic import SyntheticBasin
from tests.wells.files import read


def corrected(table, *plan, **more):
    return prepare(read(table), WellSettings(CorrectionPlan(*plan, **more))).readings


@pytest.mark.parametrize(
    ("formula", "depths_m", "added_c"),
    [
        (corrections.harrison_c, [100, 1044, 2000, 3895, 6000], [0, 0, 10.645, 19.07, 19.07]),
        (corrections.west_virginia_c, [200, 1000, 4000], [0, 4.53, 15]),
        (corrections.allegheny_air_c, [0, 2500, 3000], [0, 15.36, 15.4]),
        (corrections.allegheny_mud_c, [4000, 5000], [37.84, 37.8]),
    ],
)
def test_formulas_give_their_published_values(formula, depths_m, added_c):
    np.testing.assert_allclose(formula(np.array(depths_m, float)), added_c, atol=0.01)


def test_only_raw_readings_are_corrected_and_keep_their_raw_value():
    rows = "".join(
        f"{kind},-78,{42 + number},{depth},60,{kind}\n"
        for number, (kind, depth) in enumerate(
            [("BHT", 2000), ("DST", 2000), ("static", 2000), ("corrected", 2000), ("raw", 3500)]
        )
    )
    readings = corrected("well,lon,lat,depth_m,temperature_c,kind\n" + rows, "harrison")
    assert readings["temperature_c"].tolist() == pytest.approx([70.645, 60, 60, 60, 78.702], abs=0.001)
    assert readings["raw_temperature_c"].eq(60).all()
    assert readings["correction"].tolist() == ["harrison", "none", "none", "none", "harrison"]
    assert readings["outside_range"].tolist() == [False] * 4 + [True]


def test_a_profile_of_unstated_kind_is_a_log():
    rows = "".join(f"A,-78,42,{depth},{depth / 30}\n" for depth in range(1500, 3000, 100))
    assert corrected("well,lon,lat,depth_m,temperature_c\n" + rows, "harrison")["correction"].eq("none").all()


def test_horner_recovers_the_equilibrium_temperature():
    runs = "".join(
        f"A,-78,42,3000,{120 - 30 * np.log10((4 + wait) / wait)},{wait},4\n" for wait in (3, 7, 15)
    )
    readings = corrected(
        "well,lon,lat,depth_m,bht_c,TSC (h),circulation time (h)\n" + runs + "B,-77,42,3000,99,5,4\n",
        "horner",
    )
    assert readings["temperature_c"].tolist() == pytest.approx([120, 120, 120, 99])
    assert "not corrected" in readings["note"].iloc[-1]


def test_areas_and_fluids_choose_the_formula():
    table = (
        "well,lon,lat,depth_m,bht_c,fluid\nA,-78,42,4500,0.1,air\nB,-78,42.1,4500,0.1,gel\n"
        "C,-78,42.2,4500,0.1,\nD,-80,39,4500,0.1,\n"
    )
    readings = corrected(
        table, "allegheny", by_area=((shapely.box(-81, 38, -79, 40), "west-virginia"),), air_share=0.25
    )
    assert (readings["temperature_c"] - 0.1).tolist() == pytest.approx(
        [15.4, 37.8, 0.25 * 15.4 + 0.75 * 37.8, 15]
    )


def test_heat_flow_uses_the_harmonic_mean_conductivity():
    strata = "well,formation,thickness (m),conductivity (W/m/K)\nA,Shale,1000,1\nA,Salt,1000,4\n"
    row = prepare(
        read("well,lon,lat,depth_m,temperature_c\nA,5,52,2000,85\n", strata), WellSettings(surface_c=10)
    ).readings.iloc[0]
    assert (row.gradient_c_km, row.heat_flow_mw_m2) == pytest.approx((37.5, 60))


def test_the_local_test_flags_wrong_values_and_spares_the_anomaly_that_three_sigma_cuts():
    gathered = example_wells(SyntheticBasin(seed=5, wells=1500, anomalies=1, logs=0))
    readings = gathered.readings
    wrong = readings.index[::150]
    readings.loc[wrong, "temperature_c"] -= 30
    wells = prepare(gathered)
    screened = wells.screened
    hot = screened["heat_flow_mw_m2"] > screened["heat_flow_mw_m2"].quantile(0.98)
    assert screened.loc[wrong, "local_outlier"].mean() >= 0.7
    assert screened["local_outlier"][hot].mean() < 0.1 < 0.5 < screened["three_sigma"][hot].mean()
    assert len(wells.readings) == len(screened)

    flagged = screened.index[screened["local_outlier"]]
    chosen = wells.excluding(
        Exclusions(("local_outlier",), restored=(flagged[0],), excluded=(screened.index[1],))
    )
    assert set(screened.index) - set(chosen.readings.index) == {*flagged[1:], screened.index[1]}
