"""This test player gives each order with as few clicks and key presses as it can, and counts them."""

import pygame

from game.engine.commands import Attack, Move, Pointed, Targeted
from game.match.attack_choice import AttackChoice, action_for
from game.ui.hud.handlers import attack_row_id
from tests.support.input_devices import Mouse


class CountingPlayer(Mouse):
    inputs = 0

    def send(self, *events, **timing):
        self.inputs += sum(event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) for event in events)
        super().send(*events, **timing)

    def key_of(self, id):
        return next(
            (key for spot, _ in self.layer.hotspots() if spot.id == f"action:{id}" for key in spot.keys), None
        )

    def choose(self, id):
        """Press an action's key, or else its button, opening Gear or More for it if need be."""
        if key := self.key_of(id):
            self.key(key)
            return
        if f"action:{id}" not in self.buttons():
            group = next(each.menu_group for each in self.top_screen.player.actions if each.id == id)
            self.choose(group.name.lower())
        self.press(f"action:{id}")

    def carry_out(self, view, command):
        if isinstance(command, Move):
            self._move(view, command)
        elif isinstance(command, Attack):
            self._attack(view, command)
        else:
            self.choose(action_for(view, command).id)
            if isinstance(command, Pointed):
                self.click(self.find(command.at))
            elif isinstance(command, Targeted):
                self.click(self._point_at_target(view, command))
            elif self.dialog:
                self.key(pygame.K_RETURN)

    def keep_firing(self, view, attack):
        self._point_at_target(view, attack)
        while self.top_screen.orders.preview(view).command != attack:
            self.choose(action_for(view, attack).id)
        self.choose("keep-firing")

    def _move(self, view, command):
        usual = view.preview(Move(command.to)).pace
        pace, planner = None if command.pace is usual else command.pace, self.top_screen.orders.planner
        while planner.pace not in (pace, command.pace):
            self.key(pygame.K_1)
        self.click(self.find(command.to))

    def _attack(self, view, command):
        pixel = self._point_at_target(view, command)
        if self.top_screen.orders.preview(view).command == command:
            self.click(pixel)
            return
        row = attack_row_id(AttackChoice(action_for(view, command).id, command.aim))
        if row not in self.buttons():
            self.press(f"part:{command.aim}")
        self.press(row)

    def _point_at_target(self, view, command):
        self.point(pixel := self.find(view.units[command.target].footprint.cell))
        self.send(seconds=0.2)
        return pixel
