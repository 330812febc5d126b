"""Prices and taxes as conditions, and trades and promises as measures."""

import pytest
from stories import MARKET, faithful, rows

from townsfolk import InputError, Town
from townsfolk.experiment.design import read_design

STUDY = """\
scenario: town.yaml
for: 4d
seeds: [1]
conditions:
  - usual
  - {name: dear, interventions: [{price: 500, of: nails}, {at: 1h, tax: 0%, office: reeve}]}
measures:
  - {name: nails, trades: nails}
  - {name: kept, promises: kept}
"""


def test_a_price_changes_what_is_traded_and_a_fixed_tax_stays(write, conduct, tmp_path):
    write(MARKET.replace("{gold: 30, flour: 6, bread: 3}", "{flour: 2}"))
    willing = dict.fromkeys(("reckon", "request", "repay"), lambda _, blank: blank.choices[0])
    results = conduct(write(STUDY, "study.yaml"), faithful(**willing))
    assert results.values("usual", "nails")[1] == 8 / 4 and results.values("dear", "nails")[1] == 0
    usual, dear = (Town(tmp_path / "results" / run.world) for run in results.runs)
    assert rows(usual, "deeds", kind="tax") and not rows(dear, "deeds", kind="tax")
    kept, broken = (len(rows(usual, "deeds", kind=kind)) for kind in ("kept", "broken"))
    assert results.values("usual", "kept")[1] == kept / (kept + broken)


def test_an_unknown_good_or_office_is_refused_before_anything_runs(write):
    write(MARKET)
    with pytest.raises(InputError, match=r"(?s)study.yaml:6: .*Did you mean 'nails'.*'reeve'"):
        read_design(
            write(STUDY.replace("of: nails", "of: nials").replace("reeve", "reev"), "study.yaml")
        )
