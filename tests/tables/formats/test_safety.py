"""Files that are damaged, larger than they look, or that point to other files."""

import gzip
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import h5py
import polars as pl
import pytest

from tidenet.errors import Refusal
from tidenet.tables.formats import binary, read_contents

TEXT = b"gene,0,1\na,1,2\n"


def zipped(members):
    target = BytesIO()
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return target.getvalue()


def parquet(frame):
    target = BytesIO()
    frame.write_parquet(target)
    return target.getvalue()


def test_a_zip_must_hold_one_file(read):
    assert read(zipped({"d/": "", "d/a.csv": TEXT, "__MACOSX/d/._a.csv": "x"})).variables == ("a",)
    with pytest.raises(Refusal, match=r"holds 'a\.csv', 'b\.csv', and not a single file"):
        read(zipped({"a.csv": TEXT, "b.csv": TEXT}))


def test_bombs_are_not_unpacked(read):
    block = b"0," * 5_000_000
    as_workbook = zipped({"[Content_Types].xml": "", "xl/sharedStrings.xml": block * 11})
    for bomb in (gzip.compress(block) * 50, as_workbook):
        with pytest.raises(Refusal, match="unpacks to more than 100,000,000 bytes"):
            read(bomb)


def test_a_stray_cell_in_the_last_corner_is_refused(read, workbook):
    with pytest.raises(Refusal, match=r"spans more .* Delete any cells far from the table"):
        read(workbook({"One": [["gene"]]}, lambda sheet: sheet.cell(1_048_576, 16_384, 1)))


def test_a_decoder_that_outgrows_its_memory_is_stopped(read, workbook, monkeypatch):
    monkeypatch.setattr(binary, "decoding_bytes", lambda size: 200_000_000)
    with pytest.raises(Refusal, match=r"more than 0\.2 GB of memory"):
        read(workbook({"One": [["gene"]]}, lambda sheet: sheet.cell(1_000_000, 50, 1)))


def test_a_declared_shape_is_checked_before_any_value_is_read(read, h5ad):
    def dense(file):
        del file["X"]
        file.create_dataset("X", (10**6, 10**6), "f8", chunks=True)

    def sparse(file):
        file["X"].attrs["shape"] = 10**6, 10**6

    for change in (dense, sparse):
        with pytest.raises(Refusal, match="1,000,000,000,000 cells"):
            read(h5ad([[1]], "s", "g", "csr_matrix", change))
    with pytest.raises(Refusal, match="20,000,001 lines"):
        read(parquet(pl.select(gene=pl.repeat(True, 20_000_001))))


def test_a_sparse_index_out_of_range_is_refused(read, h5ad):
    def misplace(file):
        file["X/indices"][0] = 10**6

    with pytest.raises(Refusal, match="damaged"):
        read(h5ad([[1]], "s", "g", "csr_matrix", misplace))


@pytest.mark.parametrize("how", ["external link", "soft link", "external storage", "virtual"])
def test_hdf5_reads_no_other_file(saved, h5ad, how):
    other = str(saved(h5ad([[7.0]], "s", "g"), "other.h5ad").path)

    def point_away(file):
        del file["X"]
        if how == "external storage":
            file.create_dataset("X", (1, 1), "f8", external=[(other, 0, 8)])
        elif how == "virtual":
            layout = h5py.VirtualLayout((1, 1), "f8")
            layout[:] = h5py.VirtualSource(other, "X", (1, 1))
            file.create_virtual_dataset("X", layout)
        else:
            file["X"] = h5py.SoftLink("/y") if how == "soft link" else h5py.ExternalLink(other, "X")

    with pytest.raises(Refusal, match="'X' is a link to data elsewhere"):
        read_contents(saved(h5ad([[1]], "s", "g", change=point_away)))


def test_a_file_that_is_cut_short_is_refused_quietly(read, workbook, h5ad, capfd):
    whole = [
        gzip.compress(TEXT),
        zipped({"a.csv": TEXT}),
        workbook({"One": [["gene", 0], ["a", 1]]}),
        parquet(pl.read_csv(TEXT)),
        h5ad([[1]], "s", "g"),
    ]
    for data in whole:
        for length in (12, len(data) // 2, len(data) - 3):
            with pytest.raises(Refusal, match=r"damaged.* cut short"):
                read(data[:length])
    assert capfd.readouterr().err == ""
