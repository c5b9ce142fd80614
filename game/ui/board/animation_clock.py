"""The clock shares each frame's time among the animations that run in it."""

from collections.abc import Iterator

Animation = Iterator[None]
"""An animation yields once a frame until it is over."""


class AnimationClock:
    def __init__(self) -> None:
        self.unused_seconds = 0.0
        """The part of this frame's time that no animation has used yet."""

    def progress(self, seconds: float) -> Iterator[float]:
        """Yield how far through a span of time each frame is. Time left over goes to the next span."""
        elapsed = 0.0
        while elapsed + self.unused_seconds < seconds:
            elapsed += self.unused_seconds
            self.unused_seconds = 0
            yield elapsed / seconds
        self.unused_seconds = max(0, self.unused_seconds - (seconds - elapsed))

    def wait(self, seconds: float) -> Animation:
        return (None for _ in self.progress(seconds))

    def together(self, animations: list[Animation]) -> Animation:
        """Run animations side by side, giving each the whole of each frame's time."""
        while animations:
            seconds, running, left = self.unused_seconds, [], []
            for animation in animations:
                self.unused_seconds = seconds
                if next(animation, True) is None:
                    running.append(animation)
                left.append(self.unused_seconds)
            self.unused_seconds, animations = min(left), running
            if running:
                yield
