"""Files that could be misread in silence are read as meant, or refused with the cause."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from townsfolk import InputError
from townsfolk.scenario.dates import parse_hours
from townsfolk.scenario.sources import load_scenario
from townsfolk.world.clock import Hours


@pytest.fixture
def notes():
    return []


@pytest.fixture
def people(write, notes):
    return lambda table: load_scenario(write(table, "p.csv"), notify=notes.append).residents


@pytest.mark.parametrize("title", ["", "Wave 2\n\n", "Sent by,Al\n", "Who,Ranks,Ranks,Ranks\n"])
def test_answers_that_look_like_headings_never_make_a_header(people, title):
    table = "Name,Most,Next,Least\nIda,Age,Gender,Work\nNed,Home,Income,Religion\nUna,Age,Goal,Bio"
    assert [(r.name, r.persona) for r in people(title + table)] == [
        ("Ida", "Most: Age. Next: Gender. Least: Work."),
        ("Ned", "Most: Home. Next: Income. Least: Religion."),
        ("Una", "Most: Age. Next: Goal. Least: Bio."),
    ]


def test_a_table_with_no_known_heading_keeps_every_row(people):
    assert len(people("A,B,C\nAge,Gender,Work\nTea,Rum,Gin\nHome,Job,City")) == 3


def test_rows_wider_than_their_header_are_refused_and_never_become_it(people):
    with pytest.raises(InputError, match=r"p.csv:2: 4 cells under 2 headings"):
        people("Name,Remarks\nIda,kind, warm, loud\nNed,shy, tall, slow")


def test_a_survey_tools_extra_header_rows_are_not_people(people):
    ids = '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"'
    assert [r.persona for r in people(f"Q1,Q2\nYour drink,Your food\n{ids}\ntea,pie")] == [
        "Your drink: tea. Your food: pie."
    ]


def test_an_answer_of_total_is_no_row_of_totals(people):
    assert [r.name for r in people("Trust,Name\nTotal,Ida\nSome,Ned\nTotal,2")] == ["Ida", "Ned"]


@pytest.mark.parametrize(
    ("table", "heading"),
    [
        ("Guest,age\nIda Marsh,30\nNed Cole,40", "Guest"),
        (",age\nIda Marsh,30\nNed Cole,40", "Unnamed: 0"),
        ("sex,Wer,bio\nFemale,Ida,Ida sings.\nMale,Ned,Ned rows.", "Wer"),
    ],
)
def test_names_under_another_heading_are_asked_about_and_never_replaced(people, table, heading):
    with pytest.raises(InputError, match=f"does the column '{heading}' hold their names"):
        people(table)
    header, *rows = table.split("\n")
    assert len(people("\n".join([f"{header},name", *rows]))) == 2


def test_a_survey_with_no_names_is_not_asked_about(people):
    assert len(people("Respondent,State,Mood\nR1,New York,Very Happy\nR2,New Mexico,So So")) == 2


@pytest.mark.parametrize(
    "other", ["Years", "Age (youngest son)", "Age (at marriage)", "Client age", "Age group"]
)
def test_an_exact_heading_beats_a_partial_one(people, other):
    [ida] = people(f"Name,{other},Age\nIda,7,52")
    assert (ida.age, ida.persona) == (52, f"{other}: 7.")


def test_somebody_elses_age_is_not_taken_even_with_no_other(people):
    assert people("Name,Years,Age (youngest son)\nIda,3,7")[0].age is None


def test_a_first_and_a_last_choice_are_no_name(people):
    [ida] = people("Name,First,Last\nIda,Tea,Gin")
    assert (ida.name, ida.persona) == ("Ida", "First: Tea. Last: Gin.")


def test_headings_and_values_are_kept_as_written(people):
    ida, ned = people("Name,Market,Mood (-2 to +2),Q1.5\nIda,NA,-2,NA\nNed,APAC,n/a,3")
    assert (ida.persona, ned.persona) == (
        "Market: NA. Mood (-2 to +2): -2.",
        "Market: APAC. Q1.5: 3.",
    )


@pytest.mark.parametrize(
    "fact",
    [
        *("Work: plumber", "Work: Bank Clerk", "Work: cleans at a school", "Home: Flat"),
        *("Home: Terraced House", "Home: New York", "Sleeps: 9", "Sleeps: 7.50", "Wakes: 2"),
        *("Dinner: 3", "Hours: 9am-5pm", "Motivation: high", "Goals: 12", "Memory: 7"),
    ],
)
def test_a_cell_that_is_not_plainly_a_keys_value_is_a_fact(people, fact):
    [ida], [plain] = people("Name,{}\nIda,{}".format(*fact.split(": "))), people("Name\nIda")
    assert ida.persona == f"{fact}."
    assert vars(ida) | {"persona": "", "attributes": ()} == vars(plain)


def test_a_cell_that_is_plainly_a_keys_value_fills_it(people):
    ida, ned, una = people(
        "Name,Work,Home,Wakes,Sleeps\nIda,Bakery,Rose Cottage,6,22\n"
        "Ned,Café du Port,4 Elm Street,,\nUna,Zenith,Flat 2,,"
    )
    assert [r.work for r in (ida, ned, una)] == ["Bakery", "Café du Port", "Zenith"]
    assert [r.home for r in (ida, ned, una)] == ["Rose Cottage", "4 Elm Street", "Flat 2"]
    assert ida.awake == Hours(6 * 60, 22 * 60)


def test_any_name_is_a_place_once_it_is_declared_or_headed_workplace(people, notes, write):
    assert people("Name,Work,Home\nIda,Zenith,Rosebank")[0].work is None
    assert "p.csv:2: 'Zenith' is not plainly a `work`" in " ".join(notes)
    [ida] = load_scenario(write("places: [Zenith, {name: Rosebank}]\nresidents: p.csv")).residents
    assert (ida.work, ida.home) == ("Zenith", "Rosebank")
    assert people("Name,Workplace\nIda,Zenith")[0].work == "Zenith"


def test_a_wide_table_loses_no_column(people):
    headings = [f"How often do you think of matter number {n}" for n in range(600)]
    [ida] = people(f"name,{','.join(headings)}\nIda{',now and then' * 600}")
    assert ida.persona == " ".join(f"{heading}: now and then." for heading in headings)


def test_long_text_arrives_whole_or_is_refused(people, write):
    story = " ".join(f"In year {n} she moved house." for n in range(1000))
    assert people(f"name,bio\nIda,{story}")[0].persona == story
    with pytest.raises(InputError, match=r"p.csv:2: goal: longer than the limit"):
        people(f"name,goal\nIda,{story}")


def test_an_import_cuts_no_memory_and_no_name(bring, write):
    agent = {"type": "TinyPerson", "persona": {"name": "Ida", "other_facts": ["Rows. " * 2000]}}
    with pytest.raises(InputError, match="longer than the limit"):
        bring(write(json.dumps(agent), "ida.json"))
    with pytest.raises(InputError, match="name: longer than the limit"):
        bring(write("name\n" + "Ida" * 40, "p.csv"))


@pytest.mark.parametrize(
    ("encoding", "name", "persona"),
    [
        ("gbk", "刘芳", "是镇上的医生，喜欢唱歌。"),
        ("shift_jis", "佐藤花子", "町の小さなパン屋を営んでいる。"),
        ("cp949", "김민수", "마을에서 작은 빵집을 운영한다."),
        ("cp1251", "Ольга Смирнова", "Лечит детей и любит петь."),
        ("cp1252", "Niccolò Müller", "Earns £30 a day."),
        ("cp1252", "Søren Peña", "She’s paid £5 at the café."),
    ],
)
def test_a_table_is_read_in_its_own_encoding_which_is_named(people, notes, encoding, name, persona):
    [one] = people(f"name,persona\r\n{name},{persona}\r\n".encode(encoding))
    assert (one.name, one.persona) == (name, persona)
    assert "assumed the encoding" in notes[0] and "UTF-8" in notes[0]


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "Paweł Wiśniewski"), ("mac-roman", "Hélène Noël")]
)
def test_an_encoding_that_cannot_be_told_is_never_assumed_in_silence(people, notes, encoding, name):
    people(f"name\n{name}\n".encode(encoding))
    assert "assumed the encoding" in notes[0]


def test_an_accent_far_down_a_file_decides_its_encoding(people, notes):
    table = "name,bio\n" + "".join(f"P{n},{'Sings. ' * 1000}\n" for n in range(40)) + "Zoë,Rows."
    assert people(table.encode())[-1].name == "Zoë" and not notes


@pytest.mark.parametrize(
    "line",
    ["persona: Our #2 pilot", "goal: Trend as #hero", "persona: #1 fan", "home: Flat #4",
     "memories: [I met Al, who sings.]", "memories: [I owe £2,500, I sing]"],
)  # fmt: skip
def test_text_that_yaml_would_cut_is_refused(write, line):
    with pytest.raises(InputError, match=r"town.yaml:3: .*Put quotes"):
        load_scenario(write(f"residents:\n  - name: Ida\n    {line}"))


def test_a_comment_is_still_a_comment(write):
    text = "residents: #all\n  - name: Ida # hers\n    age: 3 #3\n    persona: 'Our #2' #x\n#1 note"
    [ida] = load_scenario(write(text)).residents
    assert (ida.name, ida.age, ida.persona) == ("Ida", 3, "Our #2.")


@pytest.mark.parametrize("hours", ["8:30-4:15", "9am-5", "6pm-11:30", "1:00-5pm", "2:00-6:00"])
def test_hours_that_could_be_day_or_night_are_refused(hours):
    with pytest.raises(ValueError, match="ambiguous"):
        parse_hours(hours)


@pytest.mark.parametrize(
    ("hours", "start", "end"),
    [("9:00-5:00pm", 9, 17), ("8:00-12:00", 8, 12), ("22:00-6:00", 22, 30), ("6pm-2", 18, 26),
     ("10:00-02:00", 10, 26)],
)  # fmt: skip
def test_hours_with_one_reading_have_it(hours, start, end):
    assert parse_hours(hours) == Hours(start * 60, end * 60)


def test_dinner_is_in_the_evening_for_whoever_rises_in_the_morning(write):
    town = (
        "residents: [{name: Ida, wakes: 6:00, dinner: 7:15}, {name: Ned, wakes: 9pm, dinner: 7:15}]"
    )
    assert [r.dinner for r in load_scenario(write(town)).residents] == [19 * 60 + 15, 7 * 60 + 15]


def test_a_bedtime_that_could_be_morning_is_refused(write):
    with pytest.raises(InputError, match="sleeps: this could be morning or night"):
        load_scenario(write("residents: [{name: Ida, sleeps: 10:45}]"))


ANSWERS = st.sampled_from(["Work", "Age", "Home", "Gender", "Total", "Bio", "4", "a, b", "x; y|z"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(ANSWERS, ANSWERS), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_no_answers_and_no_separator_lose_a_person(tmp_path_factory, answers, separator):
    rows = [("Q1", "Name", "Q2"), *((a, f"P{n}", b) for n, (a, b) in enumerate(answers))]
    path = tmp_path_factory.mktemp("table") / "p.csv"
    path.write_text("\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows))
    assert [(r.name, r.persona) for r in load_scenario(path).residents] == [
        (name, f"Q1: {a}. Q2: {b}.") for a, name, b in rows[1:]
    ]
