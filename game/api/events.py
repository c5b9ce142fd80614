"""This module exports every event of either game."""

from game.aegis.events import (
    Blasted,
    Boarded,
    Checked,
    Credited,
    InitiativeRolled,
    Pinned,
    Scattered,
    Sprayed,
    Suppressed,
    Swept,
    SystemChecked,
    Threw,
    Tunnelled,
    Wounded,
)
from game.aetherfall.events import (
    Backlashed,
    Concentrated,
    Counted,
    Declared,
    Harmed,
    Malfunctioned,
    Restored,
    SpellCast,
    SpellLoosed,
    Tested,
    Tipped,
)
from game.engine.events import (
    Acted,
    Afflicted,
    Announced,
    Appeared,
    Attacked,
    BonusDecided,
    CloudCleared,
    CloudFormed,
    Demolished,
    DoorWorked,
    Ended,
    Extracted,
    GroundNoticed,
    Moved,
    Noticed,
    Progressed,
    Retold,
    Rolled,
    RoundBegan,
    Shifted,
    TurnBegan,
    Undone,
    Vanished,
)

__all__ = [
    "Acted",
    "Afflicted",
    "Announced",
    "Appeared",
    "Attacked",
    "Backlashed",
    "Blasted",
    "Boarded",
    "BonusDecided",
    "Checked",
    "CloudCleared",
    "CloudFormed",
    "Concentrated",
    "Counted",
    "Credited",
    "Declared",
    "Demolished",
    "DoorWorked",
    "Ended",
    "Extracted",
    "GroundNoticed",
    "Harmed",
    "InitiativeRolled",
    "Malfunctioned",
    "Moved",
    "Noticed",
    "Pinned",
    "Progressed",
    "Restored",
    "Retold",
    "Rolled",
    "RoundBegan",
    "Scattered",
    "Shifted",
    "SpellCast",
    "SpellLoosed",
    "Sprayed",
    "Suppressed",
    "Swept",
    "SystemChecked",
    "Tested",
    "Threw",
    "Tipped",
    "Tunnelled",
    "TurnBegan",
    "Undone",
    "Vanished",
    "Wounded",
]

Event = (
    RoundBegan
    | TurnBegan
    | InitiativeRolled
    | Appeared
    | Vanished
    | Announced
    | Moved
    | DoorWorked
    | Acted
    | Attacked
    | Threw
    | Scattered
    | Sprayed
    | Blasted
    | Demolished
    | GroundNoticed
    | CloudFormed
    | CloudCleared
    | Suppressed
    | Pinned
    | Shifted
    | Tunnelled
    | Noticed
    | Credited
    | Wounded
    | Checked
    | SystemChecked
    | Rolled
    | Boarded
    | Swept
    | Counted
    | Declared
    | Tested
    | Concentrated
    | Malfunctioned
    | SpellCast
    | SpellLoosed
    | Backlashed
    | Harmed
    | Restored
    | Tipped
    | Afflicted
    | Extracted
    | Progressed
    | BonusDecided
    | Retold
    | Undone
    | Ended
)
