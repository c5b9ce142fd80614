"""These functions take positions from games between bots, and measure how legibly the window shows each."""

from dataclasses import dataclass, field
from itertools import combinations, count

import pygame
from pygame import Mask

from game.api import hire
from game.content.scenarios import load_scenario
from game.engine.match_config import MatchConfig
from game.grid.cells import distance
from game.match.match import Match
from game.ui.screens.battle.screen import BattleScreen

NEAR_THE_ACTOR = 4
MOST_COVERED = 0.25


def positions(scenario, wanted, every=3):
    """Yield a match at every third of the player's decisions with a legal target, over as many games."""
    setup, found = load_scenario(scenario), 0
    for seed in count(1):
        match = Match(MatchConfig.of(setup, seed=seed))
        bot = hire("greedy", match.config.people[0], seed=seed)
        while not match.battle.outcome:
            if match.bot_to_act:
                match.play_bot()
                continue
            view = match.player
            if view.my_turn and not view.decision and _legal_targets(view):
                found += 1
                if found % every == 0:
                    yield match
                if found == wanted * every:
                    return
            match.play(bot.decide(view))


def show(player, match):
    """Open a match where it stands."""
    player.leave()
    player.window.show(BattleScreen(player.window, match))
    player.send(seconds=0)
    player.send(seconds=1)


@dataclass
class Measures:
    covered: list[float] = field(default_factory=list)
    labels: int = 0
    targets_seen: int = 0
    targets_marked: int = 0
    faults: list[str] = field(default_factory=list)


def measure(player, measures, name):
    """Add the frame that is on screen. Its fight is the chosen target's, or else the actor's."""
    viewport, view = player.top_screen.viewport, player.top_screen.player
    labels = [*viewport.labels.drawn, *(marker.box for marker in viewport.markers.shown)]
    marked = {each.unit for marker in viewport.markers.shown for each in marker.members}
    covered = covered_shares(viewport, labels)
    for id in _framed_fight(viewport, view, player.top_screen.orders.planner.target):
        measures.covered.append(covered.setdefault(id, 1))
        if covered[id] > MOST_COVERED:
            measures.faults.append(f"{name}: {view.units[id].name} is {covered[id]:.0%} covered")
    measures.labels += len(labels)
    measures.faults += [f"{name}: {a} overlaps {b}" for a, b in combinations(labels, 2) if a.colliderect(b)]
    for id in _legal_targets(view):
        carrier = view.units[id].mover
        if covered.get(carrier, 1) <= 0.5:
            measures.targets_seen += 1
        elif carrier in marked:
            measures.targets_marked += 1
        else:
            measures.faults.append(f"{name}: {view.units[id].name} is neither visible nor marked")


def covered_shares(viewport, labels):
    """Return the share of each figure's opaque pixels that is off screen or under something else.

    That is a panel, a label, another's health bar, or a living figure that is drawn later.
    A rider is counted as part of what carries it.
    """
    camera, scale = viewport.camera, viewport.layer.scale
    hidden = Mask(camera.viewport)
    for box in [*viewport.layer.solids(), *labels]:
        hidden.draw(Mask(box.size, fill=True), box.topleft)
    units = viewport.view.units
    figures = [(id, each) for id, each in viewport.board.figures if not (units[id].dead or each.aboard)]
    tags = {id: tag for id, sprite in figures if (tag := sprite.tag(camera, scale))}
    shares = {}
    for id, sprite in reversed(figures):
        picture, corner = sprite.image(camera).surface, sprite.body(camera).topleft
        figure = pygame.mask.from_surface(picture.subsurface(picture.get_bounding_rect(128)))
        left, top = corner
        showing = figure.overlap_mask(Mask(camera.viewport, fill=True), (-left, -top))
        showing.erase(hidden, (-left, -top))
        for tag, box in (tags[other] for other in tags if other != id):
            showing.erase(pygame.mask.from_surface(tag), (box.x - left, box.y - top))
        shares[id] = 1 - showing.count() / figure.count()
        hidden.draw(figure, corner)
    return shares


def _framed_fight(viewport, view, target):
    """Return the target, or the actor and those near it, and whoever else stands between the panels."""
    actor, clear = view.units[view.actor.mover].footprint, viewport.camera_controller.clear
    figures = [unit for unit in view.units.values() if not (unit.dead or unit.aboard)]
    near = (unit.id for unit in figures if distance(unit.footprint, actor) <= NEAR_THE_ACTOR)
    places = {unit.id: viewport.camera.to_screen(*viewport.position_of(unit.id)) for unit in figures}
    between = (id for id, place in places.items() if clear.collidepoint(place))
    return {*([view.units[target].mover] if target else near), *between}


def _legal_targets(view):
    commands = (command for action in view.actions if action.aimed for command in action.commands)
    return {command.target for command in commands} & set(view.units)
