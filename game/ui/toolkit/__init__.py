"""The toolkit lays out, draws and operates panels, and knows no screen.

A panel is a tree of widgets, returned by a function of the values that it shows:

    def skill_panel(ranks: Mapping[str, int], on_raise: Callable[[str], None]) -> Widget:
        rows = [
            Row([Text(f"{skill} {rank}", grow=1), SmallButton("+", partial(on_raise, skill))])
            for skill, rank in ranks.items()
        ]
        return Panel(Column([Heading("Skills"), *rows]), width=400)

    class SkillPopup(Popup):
        def lay_out(self) -> None:
            self.place_panel(skill_panel, self.ranks, self.raise_skill)

`PanelLayer.build` calls the function again only when an argument has changed, so pass it everything that the
panel shows, and replace a value rather than change it in place. A fresh `partial` or lambda counts as
unchanged if it would do the same. The function may be a method, which can then bind the screen's handlers
itself. `PanelLayer.fill` builds a panel to fill a box, such as one from `split_columns` or `split_rows`.

Sizes are in the pixels of a 1920×1080 screen. A widget is as large as its contents, unless it is given a
`width` or a `height`, or a `grow`, which is its share of the spare room in its row or column. A child that
is None is left out. Widgets hold no state: the screen keeps the page, the tab or the offset, and passes it
in with a handler that changes it. An `id` only names a widget for the focus, the tutorial and tests.

    layout     Row, Column, Grid, Flow, Stack, Padding, Align, Spacer, Responsive; Wrapper, to size any
               widget; Composite, to name a tree of them
    style      the spacing steps, text styles and shared colours
    text       Text, Paragraph, Heading, Section, Badge, KeyCap
    panels     Panel, Tile, Tint, PopupPanel
    pictures   Icon, Picture, Meter, Divider, and Drawing, for art that is drawn straight on the canvas
    arrow      Arrow
    buttons    Button, SmallButton, Pressable, Tooltip, Shortcut
    choices_and_sliders
               Choices, Tabs, Toggle, Stepper, Carousel, Slider, FormRow
    lists      ListBox, Pager, PagedGrid, Scroll, ScrollBar
    text_field TextField, which shows a TextEditor
    paged_popup
               PagedPopup, which offers a list of things
    dialogs    Dialog, DialogPopup, confirm
    window     Window, Screen, Popup
    router     route, with which game/ui/routes.py lists the ways from one screen to another

game/ui/screens/settings is a short example. A screen with more than one layer passes events to
`Screen.operate`. game/ui/shared has `MenuScreen`, whose panels lie over the title's backdrop.
"""
