"""Text that only looks like YAML's syntax, a place, an age or a person is not taken for one."""

import pytest

from townsfolk import InputError
from townsfolk.scenario.sources import load_scenario
from townsfolk.world.clock import Hours


@pytest.fixture
def people(write):
    return lambda table: load_scenario(write(table, "p.csv")).residents


@pytest.fixture
def ida(write):
    return lambda line: load_scenario(write(f"residents:\n  - name: Ida\n    {line}")).residents[0]


@pytest.mark.parametrize(
    "line",
    [
        "goal: Be the # 1 pilot",
        "persona: !Xun healer",
        "persona: &sons is her firm",
        "memories: [I have two cats, Tib and Mog., I row.]",
    ],
)
def test_words_that_yaml_would_drop_are_refused(ida, line):
    with pytest.raises(InputError, match=r"town.yaml:3: .*Put quotes"):
        ida(line)


@pytest.mark.parametrize(
    "line",
    [
        "persona: Rows # to do",
        "persona: Rows. # 2 more to write",
        "persona: Rows  # 2 more to write",
        "persona: !!str Rows",
        "persona: &own Rows\n    habits: *own",
    ],
)
def test_real_comments_tags_and_anchors_still_load(ida, line):
    assert ida(line).persona == "Rows."


def test_names_parted_by_commas_are_not_one_name(write):
    with pytest.raises(InputError, match=r"residents: put several between \["):
        load_scenario(write("residents: Ida, Ned"))


@pytest.mark.parametrize(
    ("persona", "bedtime"),
    [
        ("Her son goes to bed at 8pm.", 23),
        ("Sings, and her son goes to bed at 8pm.", 23),
        ("Puts the twins to bed at 8pm.", 23),
        ("Never in bed by nine.", 23),
        ("Her son goes to bed at 8pm. She goes to bed at 10pm.", 22),
        ("Her son snores, so she goes to bed at 10pm.", 22),
        ("Never drinks, and goes to bed at 10pm.", 22),
    ],
)
def test_a_bedtime_is_taken_only_if_it_is_the_residents_own(ida, persona, bedtime):
    assert ida(f"persona: {persona}").awake.end == bedtime * 60


def test_a_bedtime_soon_after_waking_is_at_night(ida):
    assert ida("wakes: 6:00\n    sleeps: 10:00").awake == Hours(6 * 60, 22 * 60)


@pytest.mark.parametrize(
    "fact",
    ["Home: Town House", "Work: Office", "Age group: 2", "Age: -9", "Knows: Welsh", "# of cats: 2"],
)
def test_a_kind_or_a_code_is_a_fact(people, fact):
    [ida], [plain] = people("Name,{}\nIda,{}".format(*fact.split(": "))), people("Name\nIda")
    assert ida.persona == f"{fact}."
    assert vars(ida) | {"persona": "", "attributes": ()} == vars(plain)


def test_a_way_to_be_contacted_is_no_name(people):
    assert [one.persona for one in people("Contact,Age\nPost,30\nPost,40")] == [
        "Contact: Post."
    ] * 2


def test_a_resident_may_know_where_another_works(people):
    ida, _ = people("Name,Workplace,Knows\nIda,,Zenith; Inn\nNed,Zenith,")
    assert {"Zenith", "Inn"} <= set(ida.knows) and not ida.persona


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Name,Age\nCrew,\nIda Marsh,30", ":2: is 'Crew' a person"),
        (",Bio\nIda Marsh,Kind\nNed Cole,Shy", "does the column 'Unnamed: 0' hold their names"),
        ("Name,Ida,Ned\nAge,30,40\nJob,cook,pilot", ":1: the headings run down the side"),
    ],
)
def test_a_heading_is_never_a_resident(people, table, message):
    with pytest.raises(InputError, match=message):
        people(table)


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ("Name,Age\nIda,30\n* roughly,", ["Ida"]),
        ("Name,Age\nIda,\nNed,40", ["Ida", "Ned"]),
        ("Name,Age\nCher,-\nNed Cole,40", ["Cher", "Ned Cole"]),
        ("Firm name,Contact\nZenith,Ida Marsh", ["Ida Marsh"]),
        ("客户,年龄\n刘芳,30", ["刘芳"]),
        ("who,age\nida,30", ["ida"]),
    ],
)
def test_the_residents_are_those_that_the_table_names(people, table, names):
    assert [one.name for one in people(table)] == names


@pytest.mark.parametrize(
    ("table", "persona"),
    [
        ('Name\tBio\n"Ida"\t"No more," she says.', '"No more," she says.'),
        ("Name,Bio,\nIda,Rows,checked", "Rows."),
        ("Name,Pet,Pet\nIda,cat,dog", "Pet: cat; dog."),
    ],
)
def test_cells_arrive_as_they_were_written(people, table, persona):
    assert [(one.name, one.persona) for one in people(table)] == [("Ida", persona)]


@pytest.mark.parametrize("name", ["Seán Ó Sé", "Seán O’Brien", "Björk Þór"])
def test_a_short_western_table_is_not_taken_for_another_script(people, name):
    assert people(f"Name,Age\n{name},55\n".encode("cp1252"))[0].name == name
