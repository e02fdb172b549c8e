"""The assumptions that a project holds. Each use keeps its own."""

from ..store.project import Project
from .assumptions import Range, default_assumptions
from .target import Target


def assumption_key(target: Target, name: str, part: str) -> str:
    return f"prospects.{target.use}.{name}.{part}"


def saved_changes(project: Project, target: Target) -> dict[str, Range]:
    """Ends that the user has not typed make way for a likeliest value that they have."""
    changes = {}
    for name, default in default_assumptions(target).items():
        low, likely, high = (project.get(assumption_key(target, name, part)) for part in Range._fields)
        if (low, likely, high) != (None, None, None):
            likely = default.likely if likely is None else likely
            usual = Range.fixed(likely) if default.low == default.high else default
            low = min(usual.low, likely) if low is None else low
            changes[name] = Range(low, likely, max(usual.high, likely) if high is None else high)
    return changes
