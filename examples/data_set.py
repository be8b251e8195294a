"""Makes a data set with prompts, and scores a model on its test part by difficulty: python data_set.py"""

import pandas as pd
import queenly


def model(prompt: str) -> str | None:
    """Stands in for the model under test, whose call may fail. It hands the board back as it came."""
    board = [line for line in prompt.splitlines() if line.startswith((". ", "Q "))]
    return None if board[0].startswith("Q") else "\n".join(["Here it is.", "<answer>", *board, "</answer>"])


data = pd.DataFrame(queenly.puzzles(10, 1000, unique=True, prompt=True, seed=1))
test = queenly.split(data, train=80, test=20)["test"]

for name, replies in {"the model": test["prompt"].map(model), "the key": test["answer"]}.items():
    marks = pd.DataFrame(queenly.mark(replies, test, tagged=True), index=test.index)
    print(name, marks["verdict"].value_counts().to_dict())
    print(marks["score"].groupby(test["difficulty"]).mean().round(2).to_dict())
