"""A popup changes the settings."""

from collections.abc import Callable
from functools import partial

from game.content.settings import AnimationSpeed, ForecastDetail, Settings
from game.ui import routes
from game.ui.toolkit.buttons import Button, SmallButton
from game.ui.toolkit.choices_and_sliders import Choices, FormRow, Option, Slider, Toggle
from game.ui.toolkit.layout import Column, Row, Widget, Wrapper
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.style import HUGE, MEDIUM
from game.ui.toolkit.window import Popup

WIDTH = 760
VOLUME_STEP = 10
UI_SCALES = (80, 90, 100, 110, 120)
REDUCED_MOTION = "The camera cuts. Nothing shakes, flashes, spins or drifts."
FORECASTS = (
    Option(ForecastDetail.ALL, "All"),
    Option(ForecastDetail.REACH, "Reach only"),
    Option(ForecastDetail.NONE, "None"),
)
AUTO_END_TURN = "A turn ends when nothing is left to do or to undo."
TIPS = "Each new thing is explained once, when you first meet it."
SPOKEN_LINES = "Your people say a few words at the moments that matter."
TABLE_DICE = "Players roll real dice and enter them."


class SettingsPopup(Popup):
    def lay_out(self) -> None:
        self.place_panel(self._panel, self.window.settings)

    def _panel(self, settings: Settings) -> Widget:
        scales = [Option(each, f"{each}%") for each in UI_SCALES]
        speeds = [Option(each, each.capitalize()) for each in AnimationSpeed]
        again = SmallButton("Show them all again", self._reset_tips, id="tips:reset")
        rows = [
            FormRow("Volume", self._volume("volume", settings.volume)),
            FormRow("Effects", self._volume("effects", settings.effects)),
            FormRow("Music", self._volume("music", settings.music)),
            FormRow("Wind", self._volume("ambience", settings.ambience)),
            FormRow("UI scale", Choices(scales, settings.ui_scale, self._setter("ui_scale"), "ui_scale")),
            FormRow("Animation", Choices(speeds, settings.animation, self._setter("animation"), "animation")),
            FormRow("Forecast", Choices(FORECASTS, settings.forecast, self._setter("forecast"), "forecast")),
            FormRow("Full screen", self._switch("full_screen", settings.full_screen)),
            FormRow(
                "Reduced motion", self._switch("reduced_motion", settings.reduced_motion, REDUCED_MOTION)
            ),
            FormRow("Auto end turn", self._switch("auto_end_turn", settings.auto_end_turn, AUTO_END_TURN)),
            FormRow("Table dice", self._switch("table_dice", settings.table_dice, TABLE_DICE)),
            FormRow("Spoken lines", self._switch("spoken_lines", settings.spoken_lines, SPOKEN_LINES)),
            FormRow("Tips", Row([Wrapper(self._switch("tips", settings.tips, TIPS), grow=1), again])),
        ]
        controls = Button(
            "Controls and keys", partial(routes.controls, self.window, rebinding=True), id="controls"
        )
        body = Column([Column(rows, gap=MEDIUM), controls], gap=HUGE)
        return PopupPanel("Settings", body, self.window.back, width=WIDTH)

    def _reset_tips(self) -> None:
        self.window.change_settings(tips=True)
        self.window.tips.forget_all()
        if failure := self.window.tips.take_failure():
            self.window.show_error(failure)
        else:
            self.window.confirm("Each tip will be shown once more.")

    def _volume(self, setting: str, percent: int) -> Widget:
        return Slider(percent, self._setter(setting), step=VOLUME_STEP, label=f"{percent}%", id=setting)

    def _switch(self, setting: str, on: bool, meaning: str = "") -> Widget:
        return Toggle(on, self._setter(setting), setting, meaning)

    def _setter(self, setting: str) -> Callable[[object], None]:
        return lambda value: self.window.change_settings(**{setting: value})
