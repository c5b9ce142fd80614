from datetime import date, timedelta

import pytest
from hypothesis import given, strategies as st

from game.contracts.terms import DIGITS, LARGEST_SEED, SHORT_SEEDS, THREATS, Contract, Kind
from rules.names import RuleError

contracts = st.builds(Contract, st.integers(0, LARGEST_SEED), st.sampled_from(THREATS), st.sampled_from(Kind))


@given(contracts)
def test_a_code_gives_back_its_contract_however_it_is_typed(contract):
    code = contract.code
    for typed in (
        code,
        code.lower(),
        f" {code.replace('-', ' ')} ",
        code.replace("0", "o").replace("1", "l"),
    ):
        assert Contract.from_code(typed) == contract


def test_a_fresh_contracts_code_is_short():
    assert len(Contract.of(SHORT_SEEDS - 1, 4, Kind.SABOTAGE).code) == len("ABC-DEF")


def test_any_one_wrong_character_is_noticed():
    code = Contract.of(123456, 3).code.replace("-", "")
    for place, right in enumerate(code):
        for wrong in DIGITS.replace(right, ""):
            with pytest.raises(RuleError, match="slip"):
                Contract.from_code(code[:place] + wrong + code[place + 1 :])


@pytest.mark.parametrize("code", ["", "ABC", "ABC-DE!", "ÄBC-DEF", "A" * 5000])
def test_what_is_no_code_is_refused_with_an_example(code):
    with pytest.raises(RuleError, match=r"looks like \w{3}-\w{3}$"):
        Contract.from_code(code)


@pytest.mark.parametrize(("seed", "threat"), [(-1, 1), (LARGEST_SEED + 1, 1), (1, 0), (1, 5)])
def test_terms_out_of_range_are_refused(seed, threat):
    with pytest.raises(RuleError, match="runs from"):
        Contract.of(seed, threat)


def test_a_week_has_every_kind_and_every_threat():
    week = [Contract.of_day(date(2027, 1, 4) + timedelta(days)) for days in range(7)]
    assert {each.kind for each in week} == set(Kind) and {each.threat for each in week} == set(THREATS)
    assert week[0] == Contract.of_day(date(2027, 1, 4))
