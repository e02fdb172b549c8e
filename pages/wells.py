import streamlit as st

from core.errors import counted
from core.render.style import for_markdown
from core.wells.saved import saved_conductivity
from core.wells.study import why_no_readings
from pages.widgets import controls, messages
from pages.widgets.exports import csv_maker, export_menu, show_table
from pages.widgets.maps.choices import map_ahead
from pages.widgets.readings import gathered_files, prepared_wells
from pages.widgets.state import project, units
from pages.widgets.studies import MAPS
from pages.widgets.wells import corrections, files, review

with st.sidebar:
    files.file_manager()
    with st.expander("Gradient and heat flow"):
        help_text = (
            "For wells without a surface temperature column. "
            "Otherwise it is estimated from latitude and elevation."
        )
        if controls.toggle("Set the surface temperature", "wells.surface_given", help=help_text):
            controls.number(
                "Surface temperature", "wells.surface_c", 10.0, -30.0, 45.0, 0.5, unit=units().temperature
            )
        conductivity = saved_conductivity(project())
        saving = controls.bound(
            "conduction.conductivity", float(conductivity["value_w_mk"]), lambda value: {"value_w_mk": value}
        )
        st.number_input(
            "Conductivity (W/m·K)",
            0.05,
            20.0,
            step=0.1,
            help="Used where no stratigraphy table gives it.",
            **saving,
        )
        if source := conductivity.get("source"):
            messages.caption(f"From {source}.")

gathered = gathered_files()
if gathered is None:
    st.stop()
files.turn_away_non_tables(gathered)
parts, groups = {part.name: part for part in gathered.parts}, files.file_groups()

# A file that still has a question, or that gave nothing at all, opens with its columns on view.
unsettled = {}
for title, group in groups.items():
    asking = [
        parts[file["name"]]
        for file in group
        if parts[file["name"]].answerable or (parts[file["name"]].problem and not file["las"])
    ]
    if asking or gathered.readings.empty:
        unsettled[title] = group
        messages.warning(files.without_options(asking[0].problem if asking else why_no_readings(gathered)))
files.position_editor(gathered)
for title, group in unsettled.items():
    with st.expander(f"Columns and units of {for_markdown(title)}", expanded=True):
        files.group_editor(title, group, parts)
if gathered.readings.empty:
    if len(parts) > 1:
        files.file_report(gathered, False)
    if len(gathered.rejected):
        st.markdown("**Rejected rows**")
        show_table(gathered.rejected, "Rejected rows", False, height=200)
    st.stop()

wells = prepared_wells(gathered)
if wells is None:
    st.stop()
if wells.synthetic:
    built_in = "A made-up basin. Add your own files on the left to replace it."
    messages.synthetic_badge("Your files are labelled synthetic." if groups else built_in)
corrections.kind_questions(wells)
with st.container(horizontal=True, vertical_alignment="center"):
    counts = [
        counted(len(wells.readings), "reading")
        + f" from {counted(wells.readings['well'].nunique(), 'well')} in use"
    ]
    counts += [f"{wells.excluded.sum():,} excluded", f"{len(gathered.rejected):,} rejected"]
    if skipped := sum(bool(part.problem) for part in gathered.parts):
        counts.append(f"{counted(skipped, 'file')} skipped")
    st.markdown(f"**{counts[0]}**, {', '.join(counts[1:])}", width="stretch")
    export_menu("Readings", csv_maker(wells.export_table, wells.synthetic), "Export readings")
    st.page_link(MAPS.page(), label="Map them", icon=":material/arrow_forward:")
if gathered.notes:
    messages.caption(" ".join(gathered.notes))

match controls.segments(
    "View",
    "wells.view",
    ["Overview", "Columns and units", "Corrections", "Screening", "Logs", "Rejected rows", "Files"],
):
    case "Overview":
        review.overview(wells)
    case "Columns and units" if settled := [title for title in groups if title not in unsettled]:
        title = controls.choice("File", "wells.file", settled) if len(settled) > 1 else settled[0]
        messages.caption(" ".join(parts[groups[title][0]["name"]].notes))
        files.group_editor(title, groups[title], parts)
    case "Columns and units":
        messages.info("Add a file on the left, and its columns and units appear here for checking.")
    case "Corrections":
        corrections.corrections_view(wells)
    case "Screening":
        review.screening(wells)
    case "Logs":
        review.logs(wells)
    case "Rejected rows" if len(gathered.rejected):
        show_table(gathered.rejected, "Rejected rows", wells.synthetic)
    case "Rejected rows":
        messages.info("No row was rejected.")
    case "Files":
        files.file_report(gathered, wells.synthetic)
map_ahead(wells)
