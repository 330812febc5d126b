"""A panel is drawn from real people's rows, and reads as people do."""

from collections import Counter

import pytest

from townsfolk import InputError
from townsfolk.scenario.people.figures import numbers_in
from townsfolk.scenario.sources import load_scenario
from townsfolk.study.sampling import chosen

CENSUS = "id,name,age,job,wt\n1,Al Roy,20,student,3\n2,Bo Roy,70,retired,1\n3,Cy Roy,45,surgeon,0\n"


def residents(write, table, town="residents: p.csv"):
    write(table, "p.csv")
    return load_scenario(write(town, "t.yaml")).residents


def personas(write, table):
    return [resident.persona for resident in residents(write, table)]


@pytest.mark.parametrize("seed", range(3))
def test_rows_are_drawn_whole_in_proportion_to_their_weights(write, seed):
    town = f"population: {{size: 40, seed: {seed}, from: p.csv, weight: WT}}"
    panel = residents(write, CENSUS, town)
    drawn = Counter((one.age, one.persona) for one in panel)
    assert drawn == {(20, "Job: student."): 30, (70, "Job: retired."): 10}
    assert len({one.name for one in panel}) == 40 and not any("Roy" in one.name for one in panel)


def test_nobody_is_drawn_twice_from_a_table_that_is_large_enough(write):
    table = "id,age,job\n" + "".join(f"{n},{20 + n},cook\n" for n in range(30))
    one, other = (
        {
            r.age
            for r in residents(write, table, f"population: {{size: 12, seed: {s}, from: p.csv}}")
        }
        for s in (1, 2)
    )
    assert len(one) == len(other) == 12 and one != other


def test_only_the_columns_asked_for_are_told_and_shares_add_a_trait(write):
    town = "population: {size: 3, from: p.csv, columns: [age], shares: {plan: {basic: 100%}}}"
    panel = residents(write, CENSUS, town)
    assert [(one.age, one.persona) for one in panel] == [(a, "Plan: basic.") for a in (20, 70, 45)]
    assert chosen(panel, ["id=2"]) == [panel[1].name]


@pytest.mark.parametrize(
    ("table", "keys", "message"),
    [
        (CENSUS, "from: p.csv, weight: wtt", r"t.yaml:1: .*no column 'wtt'.*'wt'"),
        (
            CENSUS.replace(",3\n", ",-3\n"),
            "from: p.csv, weight: wt",
            "p.csv:2: '-3' is not a weight",
        ),
        (CENSUS, "from: q.csv", "there is no file"),
        (CENSUS, "form: p.csv", "Did you mean 'from'"),
        (CENSUS, "weight: wt", "need `from`"),
        (CENSUS, "from: p.csv, shares: {job: {cook: 100%}}", "'job' is in p.csv already"),
    ],
)
def test_a_mistake_in_drawing_is_named(write, table, keys, message):
    with pytest.raises(InputError, match=message):
        residents(write, table, f"population: {{size: 4, {keys}}}")


def test_a_column_of_noughts_and_ones_is_no_and_yes_unless_it_counts_something(write):
    table = "name,smoker,number of cars,floor\nAl Roy,0,1,1\nBo Roy,1,0,2\n"
    assert personas(write, table) == [
        "Smoker: no. Number of cars: 1. Floor: 1.",
        "Smoker: yes. Number of cars: 0. Floor: 2.",
    ]
    panel = residents(write, table)
    assert chosen(panel, ["smoker=0"]) == chosen(panel, ["smoker=no"]) == ["Al Roy"]


def test_columns_that_belong_together_make_one_sentence(write):
    table = "name,owns_car,owns_bike,owns_boat,region_north,region_south,region_far_west\n"
    table += "Al Roy,1,1,0,0,0,1\nBo Roy,0,,0,1,0,0\n"
    assert personas(write, table) == [
        "Owns: car and bike; not boat. Region: far west.",
        "Owns: not car, not boat. Region: north.",
    ]
    assert chosen(residents(write, table), ["owns_car=1"]) == ["Al Roy"]


def test_many_lone_flags_are_two_lists(write):
    table = "name,a,b,c,d,e,f,g,h,i\nAl Roy,1,0,0,0,1,0,0,0,0\nBo Roy,0,1,1,1,0,1,1,1,1\n"
    assert personas(write, table)[0] == "Yes to: a, e. No to: b, c, d, f, g, h, i."


@pytest.mark.parametrize(
    "column", [("1,200", "1.5"), ("1.200", "1,5"), ("1 200", "1,50"), ("1.2E+03", "\uff11.5")]
)
def test_a_columns_numbers_are_read_in_the_way_that_it_is_written(column):
    assert list(numbers_in([*column, "about 3"]).values()) == [1200, 1.5]
