from contextlib import closing

import pytest

from tidenet.errors import Refusal
from tidenet.settings import Settings
from tidenet.store.store import Store
from tidenet.store.uploads import Incoming, Uploads
from tidenet.tables.reading import Reading


def test_reading_is_stopped_at_the_memory_limit(tmp_path, matrix_file):
    store = Store(Settings(data_dir=tmp_path, max_read_memory_mb=1))
    with (
        closing(Uploads(store)) as uploads,
        matrix_file.open("rb") as content,
        pytest.raises(Refusal, match="1 MB of memory"),
    ):
        uploads.add("dataset", Incoming("genes.tsv", content), {}, Reading())
    assert not list(tmp_path.glob("uploads/*"))
