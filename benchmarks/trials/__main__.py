"""Whether what a resident is told, or sees, changes what it does in a running town.

The right outcomes are model-labelled. To save time, `dummy` answers until the trial begins, and
plans the day's routine throughout.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from townsfolk.models.choose import load_model
from trials.reacting import dangers, nights, offers, remedies, warnings
from trials.telling import elections, goals, hosts, people_to_avoid, rumours, secrets, tastes
from trials.trial import Trial

_REACTING = remedies, dangers, nights, warnings, offers
_TELLING = tastes, people_to_avoid, hosts, goals, rumours, secrets, elections
TRIALS = {cases.__name__: cases for cases in (*_REACTING, *_TELLING)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/trials", description=__doc__)
    parser.add_argument("--only", action="append", choices=TRIALS)
    parser.add_argument("--model", default="embedded")
    options = parser.parse_args()
    model, marks = load_model(options.model), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only or TRIALS:
            for row, what, right, trial in TRIALS[name](partial(Trial, Path(folder), model)):
                marks[row].append(right)
                verdict = "right" if right else "WRONG"
                print(f"{verdict}: {what} {trial.choices()}", file=sys.stderr, flush=True)
    print(f"| {model.name} | Right |\n| --- | --- |")
    for row, found in marks.items():
        print(f"| {row} | {sum(found)} of {len(found)} |")


if __name__ == "__main__":
    main()
