"""These options let the players choose where the SRD contradicts itself or is silent."""

from collections.abc import Mapping

from msgspec import Struct

from rules.options import Option, canonical_choices, option_catalogue

OPTIONS = option_catalogue(
    Option("hit-location", ("lower-die", "own-die"), "Which die says where a hit lands"),
    Option("scatter-direction", ("lower-die", "own-die"), "Which die says where a miss strays"),
    Option("ap-rounding", ("up", "down"), "How half of AGI is rounded for AP"),
    Option("critical", ("first-pool", "both-pools"), "How much of the torso is lost before Critical"),
    Option("spill", ("on", "off"), "Whether damage runs on from the first pool into the second"),
    Option("aimed-head", ("0", "2", "4"), "Extra TN to aim at a head"),
    Option("frame-bypass", ("systems", "both"), "Whether a severe bypass also empties a Frame's pool"),
    Option("frame-reload", ("field", "depot"), "Whether a Frame reloads only at a supply vehicle"),
)


class Options(Struct, frozen=True):
    own_location_die: bool = False
    ap_rounds_down: bool = False
    critical_takes_both_pools: bool = False
    spill: bool = True
    aimed_head: int = 0
    own_scatter_die: bool = False
    bypass_empties_frames: bool = False
    frames_reload_at_depot: bool = False

    @staticmethod
    def of(choices: Mapping[str, str]) -> "Options":
        """Build the options from typed choices, with defaults for the rest. Raises UnknownName."""
        chosen = {option.id: option.values[0] for option in OPTIONS.values()} | canonical_options(choices)
        return Options(
            own_location_die=chosen["hit-location"] == "own-die",
            ap_rounds_down=chosen["ap-rounding"] == "down",
            critical_takes_both_pools=chosen["critical"] == "both-pools",
            spill=chosen["spill"] == "on",
            aimed_head=int(chosen["aimed-head"]),
            own_scatter_die=chosen["scatter-direction"] == "own-die",
            bypass_empties_frames=chosen["frame-bypass"] == "both",
            frames_reload_at_depot=chosen["frame-reload"] == "depot",
        )


def canonical_options(choices: Mapping[str, object]) -> dict[str, str]:
    """Return the choices in their proper spelling. Raises UnknownName."""
    return canonical_choices(choices, OPTIONS)
