"""This module exports every command of either game, and the choices that they take."""

from game.aegis.commands import (
    Adapt,
    Apply,
    Board,
    BreakFree,
    Burrow,
    Carry,
    Choose,
    Compensate,
    DamageControl,
    Disarm,
    Dismount,
    Dose,
    Drop,
    Emerge,
    Hide,
    Kicking,
    Launch,
    Link,
    Overclock,
    Overwatch,
    Plant,
    PushHardware,
    Ram,
    Reacting,
    Reboot,
    Recover,
    RegainControl,
    Rend,
    Rest,
    Resupply,
    Search,
    Smash,
    Spray,
    Steer,
    Suppress,
    Swipe,
    Throw,
    Tread,
    Undermine,
    Urge,
)
from game.aetherfall.commands import Abandon, Cast, Defend, TakeAim
from game.engine.commands import (
    Answer,
    Attack,
    ClearJam,
    Concede,
    Drag,
    Draw,
    EndTurn,
    Extract,
    GoProne,
    LetGo,
    Move,
    Place,
    Ready,
    Reload,
    Stand,
    Take,
    TakeCover,
    Treat,
    Undo,
    WorkDoor,
)
from rules.aegis.terms import Location, Remedy, RigSystem, Seat
from rules.aetherfall.terms import Guard
from rules.terms import FireMode, Pace

__all__ = [
    "Abandon",
    "Adapt",
    "Answer",
    "Apply",
    "Attack",
    "Board",
    "BreakFree",
    "Burrow",
    "Carry",
    "Cast",
    "Choose",
    "ClearJam",
    "Compensate",
    "Concede",
    "DamageControl",
    "Defend",
    "Disarm",
    "Dismount",
    "Dose",
    "Drag",
    "Draw",
    "Drop",
    "Emerge",
    "EndTurn",
    "Extract",
    "FireMode",
    "GoProne",
    "Guard",
    "Hide",
    "Kicking",
    "Launch",
    "LetGo",
    "Link",
    "Location",
    "Move",
    "Overclock",
    "Overwatch",
    "Pace",
    "Place",
    "Plant",
    "PushHardware",
    "Ram",
    "Reacting",
    "Ready",
    "Reboot",
    "Recover",
    "RegainControl",
    "Reload",
    "Remedy",
    "Rend",
    "Rest",
    "Resupply",
    "RigSystem",
    "Search",
    "Seat",
    "Smash",
    "Spray",
    "Stand",
    "Steer",
    "Suppress",
    "Swipe",
    "Take",
    "TakeAim",
    "TakeCover",
    "Throw",
    "Tread",
    "Treat",
    "Undermine",
    "Undo",
    "Urge",
    "WorkDoor",
]

Command = (
    Move
    | Attack
    | Rend
    | BreakFree
    | Treat
    | Draw
    | Reload
    | TakeCover
    | GoProne
    | Stand
    | Recover
    | Hide
    | Search
    | WorkDoor
    | Extract
    | Choose
    | Throw
    | Launch
    | Plant
    | Spray
    | Suppress
    | Smash
    | Overwatch
    | Disarm
    | Apply
    | Dose
    | Drag
    | LetGo
    | Take
    | Drop
    | ClearJam
    | PushHardware
    | Reboot
    | Urge
    | Kicking
    | Burrow
    | Undermine
    | Emerge
    | Board
    | Dismount
    | Link
    | Overclock
    | Rest
    | DamageControl
    | Compensate
    | Reacting
    | Adapt
    | Carry
    | Resupply
    | Ram
    | RegainControl
    | Tread
    | Swipe
    | Steer
    | TakeAim
    | Cast
    | Defend
    | Abandon
    | Place
    | Ready
    | EndTurn
    | Undo
    | Concede
    | Answer
)
