"""Each fall is reported for some seconds of real time, however fast the animation runs or is skipped."""

REPORT_SECONDS = 5
MOST_REPORTS = 3


class CasualtyReports:
    def __init__(self) -> None:
        self._reports: dict[int, tuple[str, float]] = {}
        """Each unit's latest line, and the seconds that it has left."""

    @property
    def lines(self) -> list[str]:
        """Return the lines on show. Any more wait their turn."""
        return [line for line, _ in self._reports.values()][:MOST_REPORTS]

    def add(self, unit: int, line: str) -> None:
        self._reports[unit] = line, REPORT_SECONDS

    def reword(self, unit: int, line: str) -> None:
        """Change a unit's line, if it has one."""
        if unit in self._reports:
            self._reports[unit] = line, self._reports[unit][1]

    def update(self, seconds: float) -> None:
        for unit, (line, left) in list(self._reports.items())[:MOST_REPORTS]:
            if left > seconds:
                self._reports[unit] = line, left - seconds
            else:
                del self._reports[unit]
