"""This checks that nothing on a screen is clipped or overlaps."""

import itertools

import pygame


def assert_tidy(player):
    player.send()
    layer = player.layer
    screen = pygame.FRect(0, 0, layer.width, layer.height)
    words = []
    for canvas, at in layer.placed:
        assert screen.contains((*at, canvas.width, canvas.height))
        for text, box in canvas.words:
            assert pygame.FRect(-1, -1, canvas.width + 2, canvas.height + 2).contains(box), text
            words.append((text, box.move(at)))
    assert words
    for (a, first), (b, second) in itertools.combinations(words, 2):
        assert not first.inflate(-1, -1).colliderect(second), (a, b)
    for (a, a_at), (b, b_at) in itertools.combinations(layer.placed, 2):
        assert not any(x.move(a_at).colliderect(y.move(b_at)) for x in a.solid for y in b.solid)
