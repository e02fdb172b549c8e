"""Small well files, written out for tests."""

from core.wells.gather import gather
from core.wells.sources import SourceOptions, sources_in


def read(*contents, positions=None, **options):
    files = [
        (f"file{number}", each if isinstance(each, bytes) else each.encode())
        for number, each in enumerate(contents)
    ]
    return gather(sources_in(files, SourceOptions(**options)), positions)


def las(well="", parameters="", curves="GR.GAPI : gamma", rows=((1000, 50), (2000, 60)), wrap="NO", unit="M"):
    joiner = "\n" if wrap == "YES" else " "
    data = "\n".join(joiner.join(map(str, row)) for row in rows)
    return (
        f"~Version\nVERS. 2.0 :\nWRAP. {wrap} :\n~Well\nSTRT.{unit} "
        f"{rows[0][0]} :\nSTOP.{unit} {rows[-1][0]} :\n"
        f"NULL. -999.25 :\n{well}\n~Curve\nDEPT.{unit} : "
        f"depth\n{curves}\n~Parameter\n{parameters}\n~A\n{data}\n"
    )


PLACED = "WELL. 007 : well\nSLAT. 31.5 : latitude\nSLON. -97.25 : longitude"
