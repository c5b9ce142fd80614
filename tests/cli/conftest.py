import json
from typing import NamedTuple

import pytest

from game.cli import main
from tests.support.examples import lay_out


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        assert (self.code, self.err) == (0, "")
        return [" ".join(line.split()) for line in self.out.splitlines()]

    @property
    def json(self):
        assert (self.code, self.err) == (0, "")
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder that holds the manual's example files."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "300")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    lay_out(tmp_path)

    def run(line, *more):
        with pytest.raises(SystemExit) as exit:
            main([*line.split(), *more])
        return Result(exit.value.code, *capsys.readouterr())

    return run
