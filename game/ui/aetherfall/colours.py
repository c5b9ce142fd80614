"""These are the colours of aether, of galvanism, and of each school of magic."""

from rules.aetherfall.terms import School

AETHER, GALVANIC, MENDING = "#C9A2FF", "#FFB454", "#8BE0A0"
SCHOOLS = {
    School.MANIPULATION: "#B07CFF",
    School.VIVIMANCY: "#5FE08A",
    School.WARDING: "#6FD8FF",
    School.DIVINATION: "#FFF0A8",
    School.TRANSMUTATION: "#FF9F5A",
    School.LEY_WEAVING: "#FF7AD9",
}
