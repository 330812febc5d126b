import csv
import io
import json
from collections import Counter

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from townsfolk import InputError
from townsfolk.scenario.people.names import Namer
from townsfolk.scenario.people.population import quotas
from townsfolk.scenario.sources import load_scenario

CLEAN = """\
name,age,persona,marital_status,work,wakes
Zoë Marsh,34,"Warm, kind; loud.",single,Library,06:30
No,22,A student.,married,Library,08:00
"""
ROWS = list(csv.reader(io.StringIO(CLEAN)))
RECORDS = [{**r, "age": int(r["age"])} for r in csv.DictReader(io.StringIO(CLEAN))]
HEADER, _, BODY = CLEAN.partition("\n")


def separated(delimiter, rows=ROWS):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


SAVED_ANOTHER_WAY = {
    "byte-order mark.csv": CLEAN.encode("utf-8-sig"),
    "Windows-1252.csv": CLEAN.encode("cp1252"),
    "UTF-16 and tabs.tsv": separated("\t").encode("utf-16"),
    "semicolons and CRLF.CSV": separated(";"),
    "sep line.csv": "sep=;\n" + separated(";"),
    "title and empty rows.csv": "Residents, spring\nBy:,Al\n,,\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "offset.csv": separated(",", [["", *row, ""] for row in ROWS]),
    "headings.csv": " FULL NAME , Age (years),Bio,Marital Status,Workplace,WAKES\n" + BODY,
    "first and last.csv": "firstName,lastName"
    + CLEAN[4:].replace("ë ", "ë,").replace("No,", "No,,"),
    "index column.csv": separated(",", [[str(n or ""), *row] for n, row in enumerate(ROWS)]),
    "stray spaces.csv": CLEAN.replace(",single,", " ,\u00a0single , "),
    "12-hour time.csv": CLEAN.replace("06:30", "6:30 AM"),
    "decimal age.csv": CLEAN.replace("34", "34.0").replace("22", "2.2E+01"),
    "units and total.csv": f"{HEADER}\n,-,,\n,(years)\n{BODY}Total,56\n",
    "header repeated.csv": CLEAN.replace("No,", f"{HEADER}\nNo,"),
    "pasted from a chat.csv": f"```csv\n{CLEAN}```\n",
    "colour codes.csv": CLEAN.replace("No,", "\x1b[32mNo\x1b[0m,"),
    "place typed two ways.csv": CLEAN.replace("Library,08", "Ｌｉｂｒａｒｙ.,08"),
    "workbook.xlsx": workbook([["Read me"], ["Notes"]], [["Our town"], [], *ROWS]),
    "list.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"version": 1, "people": RECORDS}),
    "by name.json": json.dumps({r["name"]: {k: r[k] for k in ROWS[0][1:]} for r in RECORDS}),
    "by column.json": json.dumps({key: [r[key] for r in RECORDS] for key in ROWS[0]}),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
}


def residents(write, content, name="people.csv"):
    write(content, name)
    return load_scenario(write(f"residents: {name}")).residents


def test_known_columns_fill_their_keys_and_the_others_the_persona(write):
    zoe, no = residents(write, CLEAN)
    assert (zoe.name, zoe.age, zoe.work, zoe.awake.start) == ("Zoë Marsh", 34, "Library", 390)
    assert zoe.persona == "Warm, kind; loud. Marital status: single."
    assert no.name == "No"


@pytest.mark.parametrize("name", SAVED_ANOTHER_WAY)
def test_a_table_as_people_save_it_equals_the_clean_one(write, name):
    assert residents(write, SAVED_ANOTHER_WAY[name], name) == residents(write, CLEAN)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (CLEAN.replace('loud."', "loud."), "p.csv", r"p.csv:2: .*never closed"),
        (CLEAN.replace('"', ""), "p.csv", r"p.csv:2: 7 cells under 6 headings"),
        (CLEAN.replace("No,", "zoë marsh,"), "p.csv", r"p.csv:3: .* twice \(see line 2\)"),
        (CLEAN.replace("22", "50000"), "p.csv", r"p.csv:3: age: expected at most"),
        (CLEAN.replace("wakes", "Age"), "p.csv", r"p.csv:1: the column 'Age' is there twice"),
        (CLEAN.replace("A s", "A\0s"), "p.csv", r"p.csv:3: .*control character"),
        (BODY, "p.csv", r"p.csv:1: no header"),
        (HEADER, "p.csv", r"no rows under this header"),
        ('[{"name": "Al"},]', "p.json", "comma after the last entry"),
        ('[{"name": "Al", "name": "Bo"}]', "p.json", "'name' is given twice"),
        ('{"name": "Al"}\n{"name": Bo}', "p.jsonl", r"p.jsonl:2: not valid JSON"),
        ("[" * 100_000, "p.json", "nested more than 20"),
        (b"\xd0\xcf\x11\xe0", "p.xls", "Save it as xlsx or CSV"),
    ],
    ids=range(13),
)
def test_a_broken_table_is_refused_with_its_line_and_cause(write, content, name, message):
    with pytest.raises(InputError, match=message):
        residents(write, content, name)


def test_a_missing_table_is_named_with_the_likely_one(write):
    write(CLEAN, "people.csv")
    with pytest.raises(
        InputError, match=r"town.yaml:1: there is no file .*Did you mean 'people.csv'"
    ):
        load_scenario(write("residents: poeple.csv"))


def test_survey_answers_stay_in_the_persona_and_the_nameless_get_names(write):
    write("id,sex,age,home,work,hours\n1,F,30-39,Rent,Part-time,20\n2,M,adult,,,\n", "p.csv")
    notices = []
    town = load_scenario(write("residents: [Ada Abara, p.csv]"), notify=notices.append)
    _, woman, man = town.residents
    assert woman.persona == "Sex: F. Age: 30-39. Home: Rent. Work: Part-time. Hours: 20."
    assert (woman.age, woman.work, man.age) == (34, None, None)
    assert len({resident.name for resident in town.residents}) == 3
    assert all(said in " ".join(notices) for said in ("names for the 2", "'id'", ":3: 'adult'"))


def test_there_are_names_for_the_largest_town():
    namer = Namer()
    assert len({namer.fresh("f") for _ in range(20_000)}) == 20_000


POPULATION = """\
residents: [Al]
population:
  size: 40
  shares:
    Age: {18-29: 25%, 65+: 75%}
    work: {Mill: 0.3, Tea Room: 0.7}
    vote: {Yes: 1, No: 39}
"""


def test_a_population_has_its_stated_proportions(write):
    _, *drawn = load_scenario(write(POPULATION)).residents
    assert Counter(r.work for r in drawn) == {"Mill": 12, "Tea Room": 28}
    assert Counter("young" if 18 <= r.age <= 29 else r.age >= 65 for r in drawn) == {
        "young": 10,
        True: 30,
    }
    assert Counter(r.persona for r in drawn) == {"Vote: Yes.": 1, "Vote: No.": 39}
    again = load_scenario(write(POPULATION.replace("  size", "  seed: 1\n  size"))).residents[1:]
    assert [r.work for r in again] != [r.work for r in drawn]


def test_shares_that_do_not_add_up_are_refused(write):
    with pytest.raises(InputError, match=r":5: the shares of 'Age' come to 90%"):
        load_scenario(write(POPULATION.replace("75%", "65%")))


@given(st.dictionaries(st.text(max_size=2), st.floats(0.01, 100), min_size=1), st.integers(1, 999))
def test_quotas_fill_the_town_and_are_each_within_one_person(shares, size):
    counts, total = quotas(shares, size), sum(shares.values())
    assert sum(counts.values()) == size
    assert all(abs(counts[value] - size * share / total) < 1 for value, share in shares.items())
