"""The PDF report: a summary for a manager, then the evidence for a geologist."""

import datetime
import io
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from ...errors import InputError, counted, listed
from ...progress import SILENT, Progress
from ...prospects.assessment import Assessment, Ranked
from ...prospects.target import USES
from ...temperature.mapping import Extent, ModelChoice
from ...temperature.validation import Comparison
from ...wells.screening import FLAGS
from ...wells.study import WellData
from ..display import METRIC, UnitSystem
from ..maps.picture import MapPicture
from ..style import SYNTHETIC_NOTE
from ..validation import diagnosis_panels, score_table
from ..wells import correction_chart, depth_chart, heat_flow_chart
from . import figures, settings, tables, wording
from .document import WIDTH_IN, Document, pdf_document, text_height_in
from .studies import StudyFigures

PROSPECT_PAGES = 10
SUMMARY_ROWS = 5
FILES_LISTED = 10
NEAR_DEPTH_SHARE = 0.2  # of the drilling depth, either way
FEWEST_NEAR_DEPTH = 10  # readings, for their mean error to be quoted
BELOW_CLOSE_UP_IN = 4.1  # the charts and the table of wells


@dataclass(frozen=True)
class Report:
    assessment: Assessment
    validation: Comparison | str  # or why the data cannot bear one
    choice: ModelChoice = field(default_factory=ModelChoice)
    extent: Extent = field(default_factory=Extent)
    units: UnitSystem = METRIC
    name: str = ""  # of the project
    prospect_pages: int = PROSPECT_PAGES
    studies: Mapping[str, StudyFigures] = field(default_factory=dict)  # by title


def report_pdf(report: Report, progress: Progress = SILENT) -> bytes:
    assessment, file = report.assessment, io.BytesIO()
    wells, paged = assessment.search.atlas.wells, assessment.ranked[: report.prospect_pages]
    title = f"Geothermal prospects: {report.name}" if report.name else "Geothermal prospects"
    footer = f"{SYNTHETIC_NOTE} {title}" if wells.synthetic else title
    overview = figures.prospect_map(assessment, report.units)
    with pdf_document(file, title, footer) as document:
        progress(0, "writing the summary")
        _summary(document, report, title, overview)
        _data(document, wells, report.units)
        _validation(document, report)
        progress(0.2, "drawing the maps")
        _maps(document, report, progress.part(0.2, 0.4))
        for number, ranked in enumerate(paged):
            progress(0.4 + 0.4 * number / len(paged), f"drawing prospect {ranked.rank}")
            _prospect(document, report, ranked, overview)
        for study, study_figures in report.studies.items():
            progress(0.8, f"adding {study}")
            _study(document, study, study_figures)
        _settings(document, report)
    return file.getvalue()


def _summary(document: Document, report: Report, title: str, overview: MapPicture) -> None:
    assessment, units = report.assessment, report.units
    search, wells = assessment.search, assessment.search.atlas.wells
    document.title(title)
    document.note(f"{datetime.date.today()}. For {USES[search.target.use].title.lower()}. {wells.caption}")
    document.text(wording.headline(assessment, units), 12, bold=True)
    document.text(wording.finding(assessment, units))
    notes = [wording.PERMEABILITY, *wording.raw_readings_note(wells)]
    if assessment.ranked and (doubts := wording.cautions(assessment.ranked[0], search.target, units)):
        notes.append(f"Prospect 1: {' '.join(doubts)}")
    notes += [_trust_text(report), *wording.search_notes(search)]
    if assessment.suggestions:
        site = wording.place_text(assessment.suggestions[0].site)
        notes.append(f"One more temperature at the drilling depth would settle the most doubt at {site}.")
    # The map takes what the words leave, so that the summary stays on one page.
    rows = min(len(assessment.ranked), SUMMARY_ROWS)
    words_in = sum(text_height_in(note, 8.5) for note in notes) + 0.5 + (1.15 + 0.19 * rows if rows else 0)
    document.map(overview, min(document.room_in - words_in, 5.5))
    if assessment.ranked:
        document.table(tables.ranking_table(assessment, units).head(rows), size_pt=6.8)
        rest = " All are listed after the maps." if len(assessment.ranked) > rows else ""
        document.note(f"{wording.ranking_note(assessment)} {wording.CASES_MEANING}{rest}")
    document.heading("Before you decide", 0.2)
    for note in notes:
        document.text(note, 8.5)


def _trust_text(report: Report) -> str:
    if isinstance(report.validation, str):
        return "The map could not be tested on unseen wells."
    scores = report.validation.scores().set_index(["scheme", "model"])
    said = []
    for scheme, where in (
        ("wells", "On wells that it never saw"),
        ("deepest", "Below the wells that it saw"),
    ):
        if (scheme, report.choice.name) in scores.index:
            score = scores.loc[scheme, report.choice.name]
            said.append(
                f"{where}, the model was out by {report.units.difference.text(score['mae'], 1)} on average, "
                f"and its 90% interval held {score['coverage']:.0%} of the readings."
            )
    depth_m = report.assessment.search.target.depth_m
    errors_c = report.validation.errors_near_c(report.choice.name, depth_m, NEAR_DEPTH_SHARE)
    if len(errors_c) >= FEWEST_NEAR_DEPTH:
        error = report.units.difference.text(errors_c.mean(), 1)
        said.insert(1, f"Near the drilling depth it was out by {error}.")
    if lost := report.validation.lost_to_baseline(report.choice.name):
        tests = listed(report.units.worded(scheme.title).lower() for scheme in lost)
        said.append(f"One gradient for the whole area did better in these tests: {tests}.")
    return " ".join(said)


def _data(document: Document, wells: WellData, units: UnitSystem) -> None:
    readings, gathered, length = wells.readings, wells.gathered, units.length
    document.title("Data and corrections")
    document.text(" ".join([wells.caption, *wording.raw_readings_note(wells), *gathered.notes]))
    added_c = (readings["temperature_c"] - readings["raw_temperature_c"])[readings["correction"] != "none"]
    low_m, median_m, high_m = readings["depth_m"].quantile([0, 0.5, 1])
    flagged = [f"{FLAGS[flag]}: {count:,}" for flag, count in readings[list(FLAGS)].sum().items() if count]
    rejected = [
        f"{reason}: {count:,}" for reason, count in gathered.rejected["reason"].value_counts().head(5).items()
    ]
    least, most = units.difference(added_c.min()), units.difference.text(added_c.max(), 1)
    rows = {
        "Depths": f"{length.text(low_m)} to {length.text(high_m)}, median {length.text(median_m)}",
        "Added by correction": f"{least:.1f} to {most}" if len(added_c) else "nothing",
        "Flagged and kept": "; ".join(flagged) or "none",
        "Excluded": f"{wells.excluded.sum():,}",
        "Rejected rows": f"{len(gathered.rejected):,}" + (f" ({'; '.join(rejected)})" if rejected else ""),
    }
    document.table(pd.DataFrame(rows.items(), columns=["Readings", ""]))
    second = correction_chart(wells, units) if len(added_c) else heat_flow_chart(wells)
    document.charts([depth_chart(wells, units), second], 4.2)
    if not wells.synthetic:
        files = [(part.name, (part.problem or " ".join(part.notes))[:900]) for part in gathered.parts]
        document.table(pd.DataFrame(files[:FILES_LISTED], columns=["File", "What was taken from it"]))
        if len(files) > FILES_LISTED:
            document.note(f"And {counted(len(files) - FILES_LISTED, 'more file')}.")


def _validation(document: Document, report: Report) -> None:
    comparison, model = report.validation, report.choice.name
    if isinstance(comparison, str):
        document.heading("Validation", 0.4)
        document.text(comparison)
        return
    document.title("Validation")
    document.text(
        "The model is scored only on readings that it never saw, beside one mean gradient for the whole "
        "area. MAE is the mean absolute error; ± is the standard deviation between folds."
    )
    scores = comparison.scores()
    for scheme in comparison.schemes:
        document.text(f"{report.units.worded(scheme.title)}. {scheme.meaning}", 9, bold=True)
        document.table(score_table(scores, scheme.name, report.units))
    if ((scores["scheme"] == "wells") & (scores["model"] == model)).any():
        document.charts(diagnosis_panels(comparison, "wells", model, report.units).charts[:2], 3.8)
    document.note(" ".join(["The charts are of whole wells held out.", *comparison.notes]))


def _maps(document: Document, report: Report, progress: Progress) -> None:
    assessment, units = report.assessment, report.units
    document.title("Maps")
    for number, (layer, meaning) in enumerate(
        {
            "isotherm-depth": "The depth at which the target temperature is expected.",
            "interval-width": "The interval is that of a new reading, so it includes measurement noise.",
        }.items()
    ):
        progress(number / 3)
        document.map(figures.prospect_map(assessment, units, layer), 4.55)
        document.note(meaning)
    document.title("Where to measure next")
    document.map(figures.suggestion_map(assessment, units), 4.8)
    document.text(wording.suggestion_text(assessment, units))
    if assessment.suggestions:
        document.table(tables.suggestion_table(assessment, units))
    if len(assessment.ranked) > min(SUMMARY_ROWS, report.prospect_pages):
        document.heading("All prospects")
        if len(assessment.ranked) > report.prospect_pages:
            document.note(f"Pages follow for the best {report.prospect_pages}; the CSV has every figure.")
        document.table(tables.ranking_table(assessment, units), size_pt=6.8)


def _prospect(document: Document, report: Report, ranked: Ranked, overview: MapPicture) -> None:
    assessment, units, half_in = report.assessment, report.units, WIDTH_IN / 2
    target, prospect = assessment.search.target, ranked.prospect
    document.title(ranked.name)
    top_in = document.top_in
    facts = pd.DataFrame(wording.facts(ranked, target, units).items(), columns=["With 90% intervals", ""])
    document.table(facts, 0, half_in + 0.05, 7.5)
    bottom_in, document.top_in = document.top_in, top_in
    document.table(tables.heat_table(ranked, units), half_in + 0.25, half_in - 0.25, 7.5)
    document.top_in = max(document.top_in, bottom_in) - 0.08
    cautions = wording.cautions(ranked, target, units)
    document.note(" ".join([*cautions, wording.MEAN_MEANING, "Permeability is not assessed."]))

    close_up, around_km = figures.close_up(overview, ranked)
    document.map(close_up, min(document.room_in - BELOW_CLOSE_UP_IN, 3.1), around_km)
    document.chart(
        figures.peak_profile_chart(assessment, ranked, units), 2.9, 0, half_in, key_at="lower left"
    )
    document.chart(figures.sensitivity_chart(assessment, ranked), 2.9, half_in, half_in, 1.2, "lower left")
    document.top_in += 2.9
    nearest = replace(prospect, wells=prospect.wells.head(4))
    wells = tables.well_table(nearest, target.depth_m, units)
    document.table(wells.rename(columns={"Well": "Wells nearest the peak"}), size_pt=7)


def _study(document: Document, title: str, study_figures: StudyFigures) -> None:
    try:
        drawn = study_figures()
    except InputError as problem:
        document.heading(title, 0.4)
        document.text(f"Left out of this report. {problem}")
        return
    if drawn:
        document.title(title)
    for figure, caption in drawn:
        document.picture(figure, caption)


def _settings(document: Document, report: Report) -> None:
    assessment = report.assessment
    document.title("Method and settings")
    document.text(
        "A prospect is a connected area that meets the target, and whose wells still say so without the "
        "hottest of them. Heat in place is the volume of a slab that ends at the drilling depth, times the "
        "heat capacity of its rock and water, times its temperature above the reference. Power is the "
        "recovered share of that, converted where it is electric, over the lifetime at the load factor. "
        "Each trial draws one temperature error for the whole prospect, and each ranged assumption from a "
        f"triangular distribution. {wording.CASES_MEANING}",
        9,
    )
    document.table(tables.assumption_table(assessment.assumptions, report.units))
    document.table(settings.settings_table(assessment, report.extent))
    document.heading("To reproduce it")
    document.text(
        f"Open the downloaded project, or run this on {settings.READINGS_FILE} from the zip of maps, "
        "which holds the readings as corrected and screened. "
        + settings.beyond_the_command(assessment, report.choice, report.extent),
        9,
    )
    looks = ["--imperial"] * (report.units != METRIC)
    looks += ["--pages", str(report.prospect_pages)] * (report.prospect_pages != PROSPECT_PAGES)
    document.text(settings.command_line(assessment, report.choice, report.extent, *looks), 8.5, bold=True)
