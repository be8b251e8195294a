"""Proofs and checkpoints. That the proofs hold is tested with their checkers, in tools/."""

import pytest
import queenly


def test_short_calls_finish_from_a_checkpoint(tmp_path):
    stops, first = 0, None
    while first is None:
        try:
            first = queenly.solve(58, method="first", checkpoint=tmp_path / "58", threads=1, timeout=0.1)
        except TimeoutError:
            stops += 1
    assert stops > 0 and first == queenly.solve(58, method="first")
    with pytest.raises(ValueError, match="another problem"):
        queenly.solve(8, method="first", checkpoint=str(tmp_path / "58"))


def test_proofs_are_saved_in_both_formats(tmp_path):
    path = tmp_path / "proof.pbp"
    assert queenly.solve(3, proof=path) is None
    assert path.read_text() == "queenly proof 1\nimpossible\nsearch\n"
    assert queenly.solve(9, rules="toroidal", proof=path, proof_format="veripb") is None
    assert "conclusion UNSAT" in path.read_text()
    assert path.with_suffix(".opb").read_text() == queenly.Puzzle(9, rules="toroidal").export("opb")
    queenly.solve(4, method="first", proof=path, proof_format="veripb")
    assert "conclusion BOUNDS 2413 2413" in path.read_text()


def test_a_call_without_a_proof_warns(tmp_path):
    for problem in 8, queenly.Puzzle(8, queens=[(3, 1), (4, 3)]):
        with pytest.warns(UserWarning, match="more than one solution") as caught:
            assert queenly.solve(problem, proof=tmp_path / "proof", proof_format="veripb") is not None
        assert caught[0].filename == __file__
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"checkpoint": "file"}, "is for method"),
        ({"proof_format": "veripb"}, "needs the file"),
        ({"proof": "file", "proof_format": "drat"}, "no proof format"),
        ({"proof": "file", "rules": "super"}, "veripb"),
        ({"proof": "file", "checkpoint": "file", "method": "first"}, "holds no proof"),
    ],
)
def test_options_that_do_not_fit_are_refused(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=cause):
        queenly.solve(8, **options)
