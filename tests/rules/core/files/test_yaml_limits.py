import pytest

from rules.core.files.yaml_file import read_yaml
from rules.errors import Refusal


@pytest.mark.parametrize("depth", [51, 5000])
def test_any_depth_past_the_limit_names_it(depth):
    with pytest.raises(Refusal, match="50 levels"):
        read_yaml(b"[" * depth + b"]" * depth)


def test_fifty_levels_are_read():
    assert str(read_yaml(b"[" * 50 + b"]" * 50)) == "[" * 50 + "]" * 50


def test_a_file_of_countless_tiny_values_is_refused():
    with pytest.raises(Refusal, match="100,000"):
        read_yaml(b"[" + b"a," * 100_001 + b"]")
