import pytest

from tidenet.tables.matrix import Reading, read_dataset
from tidenet.tables.source import Source


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """Saves text or bytes under a name, over any earlier file of that name."""
    folder = tmp_path_factory.mktemp("tables")

    def save(content, name="data.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Source(folder / name, name)

    return save


@pytest.fixture(scope="session")
def read(saved):
    def read_text(content, sheet=None, aliases=None, **overrides):
        samples = sheet and saved(sheet, "sheet.csv")
        mapping = aliases and saved(aliases, "aliases.csv")
        return read_dataset(saved(content), samples, Reading(**overrides), mapping)

    return read_text


@pytest.fixture(scope="session")
def contents():
    """What a dataset says, without the order of its rows and columns."""

    def of(dataset):
        sheet = dataset.samples
        return sorted(
            (name, series, time, repr(value))
            for name, row in zip(dataset.variables, dataset.values.tolist(), strict=True)
            for series, time, value in zip(sheet.series, sheet.times, row, strict=True)
        )

    return of
