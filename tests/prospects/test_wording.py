from core.prospects import Range, Target, assess, find_prospects
from core.prospects.skill import validate_map
from core.render.display import METRIC
from core.render.prospects import tables, wording
from core.render.prospects.report import Report, _trust_text
from core.temperature.mapping import ModelChoice


def test_power_per_area_is_that_of_the_ground_developed(assessment):
    part = assess(assessment.search, {"area_share": Range(0.05, 0.1, 0.2)})
    whole_row, part_row = (tables.heat_table(each.ranked[0], METRIC).iloc[-1] for each in (assessment, part))
    assert part_row.tolist() == whole_row.tolist()
    assert f"{whole_row['P50']} MWth per km²" in wording.finding(part, METRIC)
    assert "with 5–20% of it developed" in wording.finding(part, METRIC)
    assert "with all of it developed" in wording.finding(assessment, METRIC)


def test_a_target_between_whole_degrees_is_not_rounded(atlas):
    found = assess(find_prospects(atlas, Target(102.5, 3000)))
    assert "Depth to 102.5 °C" in wording.facts(found.ranked[0], found.search.target, METRIC)


def test_the_finding_says_how_many_wells_reach_the_depth(assessment):
    row = assessment.table().iloc[0]
    assert 0 < row["wells_reaching_depth"] < row["supporting_wells"]
    said = f"{row['supporting_wells']} wells, {row['wells_reaching_depth']} of them drilled that deep"
    assert said in wording.finding(assessment, METRIC)


def test_the_summary_gives_the_error_near_the_drilling_depth(assessment):
    choice = ModelChoice("mean-gradient")
    validation = validate_map(assessment.search.atlas.wells, choice)
    near = validation.held_out("wells", choice.name).query("2400 <= depth_m <= 3600")
    said = f"Near the drilling depth it was out by {near['error_c'].abs().mean():.1f} °C."
    assert said in _trust_text(Report(assessment, validation, choice))
