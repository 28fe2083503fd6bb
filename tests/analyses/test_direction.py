import pytest

from tidenet.analyses.arguments import parse_parameters
from tidenet.analyses.registry import ANALYSES
from tidenet.errors import Refusal


def directed(**given):
    return parse_parameters(ANALYSES["mechanism"], given).directed


def test_undirected_is_a_parameter_as_it_is_an_option():
    assert [directed(), directed(undirected=True), directed(undirected=False)] == [
        None,
        False,
        True,
    ]


@pytest.mark.parametrize("given", [{"undirected": "perhaps"}, {"undirected": 1, "directed": 1}])
def test_a_doubtful_direction_is_refused(given):
    with pytest.raises(Refusal):
        directed(**given)
