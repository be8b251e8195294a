"""Gives each student a puzzle of their own, and marks what comes back: python mark_a_class.py FOLDER

FOLDER/roster.csv names the students. The first run writes their pages and the key. Put their files, or a
form's export, in FOLDER/answers, and run it again.
"""

import sys
from pathlib import Path

import pandas as pd
import queenly

folder = Path(sys.argv[1])
sheet = folder / "sheet.svg"

if not sheet.exists():
    puzzles = queenly.puzzles(9, roster=folder / "roster.csv", difficulty="easy", distinct_answers=True)
    sheet.write_text(queenly.worksheet(puzzles, title="Week 3"), encoding="utf-8")
    (folder / "key.svg").write_text(queenly.worksheet(puzzles, key=True), encoding="utf-8")
else:
    # The sheet holds its puzzles, and knows whose they are.
    marks = queenly.mark_files(sorted(folder.glob("answers/*")), sheet, one_each=True)
    print(pd.DataFrame(marks)[["student", "score", "paired_by", "reason"]].to_string(index=False))
