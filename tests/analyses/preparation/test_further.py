from dataclasses import replace

import numpy as np
import pytest

from tests.support.data import write_counts
from tidenet.analyses.preparation.further import prepare_like
from tidenet.analyses.study import prepare
from tidenet.errors import Refusal
from tidenet.tables.matrix import read_dataset
from tidenet.tables.source import Source


@pytest.fixture
def counts(tmp_path):
    return read_dataset(Source(write_counts(tmp_path / "counts.csv"), "counts.csv"))


@pytest.mark.parametrize(("kind", "depth"), [("counts", 3), ("abundances", 3), ("ratios", 1)])
def test_a_deeper_copy_of_a_sample_is_prepared_as_that_sample_was(counts, kind, depth):
    dataset = replace(counts, kind=kind)
    study, new = prepare(dataset), depth * dataset.values[:, [17]]
    new[300:] = np.nan
    expected = study.course.values[:300, study.samples.index(dataset.samples.names[17])]
    assert prepare_like(dataset, new, "new")[0][:300, 0] == pytest.approx(expected, abs=0.03)


def test_logarithms_are_not_taken_for_counts(counts):
    with pytest.raises(Refusal, match="negative values"):
        prepare_like(counts, np.log2(counts.values / 400), "new")
