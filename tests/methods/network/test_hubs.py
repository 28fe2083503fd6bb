import numpy as np
import pytest

from tidenet.methods.network.hubs import WITNESSES, hub_rates, witness_weights


def test_a_regulator_with_many_targets_is_expected_to_have_more_but_not_on_its_own_word():
    factors = np.full((60, 40), 0.2, np.float32)
    factors[:15, 0] = factors[0, 1] = 1000
    rates = hub_rates(factors, np.ones(60), 0.05)
    assert rates[30, 0] == pytest.approx(0.25, abs=0.06)
    assert rates[30, 2] < rates[30, 1] < 0.05
    assert rates[0, 1] == pytest.approx(rates[0, 2], rel=0.01)


def test_copies_of_one_target_count_as_few_witnesses(rng):
    values = rng.normal(size=(60, 200))
    values[:40] = values[0]
    weights = witness_weights(values)
    assert weights[:40].sum() == pytest.approx(WITNESSES, rel=0.01)
    assert (weights[40:] == 1).all()
