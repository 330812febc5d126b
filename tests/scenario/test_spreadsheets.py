import csv
import subprocess

from stories import TOWNSFOLK


def test_csv_sent_to_a_file_opens_with_its_accents_and_runs_no_formula(make, tmp_path):
    town = make("residents:\n  - {name: Zoë, goal: '=1+1'}\n  - {name: '@Al', goal: ＝1+1}\n")
    with (tmp_path / "people.csv").open("wb") as file:
        command = [*TOWNSFOLK, "export", town.path, "residents", "--format", "csv"]
        subprocess.run(command, stdout=file, check=True)
    text = (tmp_path / "people.csv").read_text(encoding="utf-8")
    assert text.startswith("\ufeff")
    rows = csv.DictReader(text[1:].splitlines())
    assert [(row["name"], row["goal"]) for row in rows] == [("Zoë", "'=1+1"), ("'@Al", "'＝1+1")]
