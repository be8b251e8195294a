from pathlib import Path

import pytest
import queenly

SAVED = Path(__file__).parents[2] / "queenly/tests/data/saved"


@pytest.mark.parametrize("name", ["screenshot.png", "screenshot.jpg"])
def test_a_picture_is_read_from_its_path_or_its_bytes(name):
    path = SAVED / name
    assert queenly.solve(path) == queenly.solve(path.read_bytes()) == queenly.Board([3, 5, 0, 2, 4, 1])
    assert queenly.Puzzle.parse(path.read_bytes()) == queenly.Puzzle.read(path)
    with pytest.raises(ValueError, match="damaged or cut short"):
        queenly.solve(path.read_bytes()[:900])


def test_an_address_is_a_problem():
    address = "https://puzz.link/p?starbattle/6/6/1/8d22144tgc47"
    assert queenly.count(address) == 1
    assert queenly.Puzzle.parse(address).export("puzzlink").strip() == address
