import subprocess
import sys

from tests.support.data import write_time_course

# In a process of its own, where nothing has been compiled or loaded yet.
SCRIPT = """
import gc, sys
from pathlib import Path
from numba.core.dispatcher import Dispatcher
from tidenet.analyses.registry import ANALYSES
from tidenet.analyses.rehearsal import rehearse
from tidenet.tables.matrix import read_dataset
from tidenet.tables.source import Source
from tidenet_worker.job import warm_up

def ready():
    functions = [one for one in gc.get_objects() if type(one).__base__ is Dispatcher]
    return {(one.__name__, types) for one in functions for types in one.signatures}

list(warm_up(lambda done, stage: None))
warmed = ready()
assert warmed
data = read_dataset(Source(Path(sys.argv[1]), "data"))
for gap in (0.0, float("nan")):
    data.values[::7, 3] += gap
    list(rehearse(ANALYSES, data, lambda done, stage: None))
assert ready() == warmed, ready() - warmed
"""


def test_after_the_warm_up_no_analysis_has_anything_left_to_compile(tmp_path):
    file = write_time_course(tmp_path / "genes.tsv", variables=12)
    done = subprocess.run([sys.executable, "-c", SCRIPT, file], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
