"""The same tables, saved in the ways that programs and people save them."""

import bz2
import gzip
import lzma
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tidenet.analyses.kinds import KINDS
from tidenet.errors import Refusal
from tidenet.tables import limits
from tidenet.tables.source import Source

SAMPLES = {
    "wide": ("dataset", "gene,0,0.5,2\nMüller1,1.5,-2.25,3\nNA,4,,6.5\ng3,7,8,9\n"),
    "tidy": ("dataset", "subject,time,a,bé\n1,0,1.5,2\n1,2.5,-3,4\n2,0,5,6.25\n2,2.5,7,\n"),
    "dream": ("dataset", "Time,G1,G2\n0,0.1,0.2\n50,0.3,0.4\n0,0.5,0.6\n50,0.7,0.8\n"),
    "edges": ("network", "source,target,confidence,sign\nA1,Bé,0.9,1\nBé,C3,0.25,-1\n"),
    "labels": ("set", "gene,label\nA1,early\nBé,late\nC3,early\n"),
    "schedule": ("schedule", "name,start,end,subject\ndrug,-1.5,2,1\ndiét,3,,2\n"),
    "totals": ("total", "sample,m1,m2\ns1,1.5,2e9\nsé,3,\ns3,0.25,7\n"),
}


def each_line(change):
    return lambda text: "".join(f"{change(line.split(','))}\n" for line in text.splitlines())


def below_header(extra):
    return lambda text: text.replace("\n", f"\n{extra}\n", 1)


RESAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "utf-8 with mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode(), preset=0),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "tabs": each_line("\t".join),
    "semicolons": each_line(";".join),
    "bars": each_line("|".join),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "quoted decimal commas": each_line(
        lambda row: ",".join(f'"{c.replace(".", ",")}"' for c in row)
    ),
    "spaces after commas": each_line(", ".join),
    "empty last column": each_line(lambda row: ",".join(row) + ","),
    "remarks": each_line(lambda row: ",".join(row) + ",checked"),
    "reversed columns": each_line(lambda row: ",".join(row[::-1])),
    "typographic minus": lambda text: text.replace("-", "\N{MINUS SIGN}"),
    "blank rows": below_header("\n  \n,,"),
    "row of dashes": below_header("-,-,-"),
    "title": lambda text: f"Results of May\n\n{text}",
    "padded title": lambda text: f"Results,,\nExported by,lab\n,,\n{text}",
    "comments": lambda text: f'# made by "lab, 2020\n# v2\n{text}# end\n',
    "commented header": lambda text: f"# made by lab\n#{text}",
    "separator line": lambda text: f"sep=,\n{text}",
    "code fence": lambda text: f"```csv\n{text}```\n",
}


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_file_says_the_same(saved, contents, sample, how):
    kind, text = SAMPLES[sample]
    said = {
        "dataset": contents,
        "network": lambda network: network.edges.rows(),
        "set": lambda sets: sets.sets,
        "schedule": lambda schedule: schedule.events,
        "total": lambda totals: (totals.samples, totals.values),
    }[kind]
    clean = said(KINDS[kind].read(saved(text)))
    assert said(KINDS[kind].read(saved(RESAVED[how](text)))) == clean


@pytest.mark.parametrize("other", ["M1", "m1.", "\N{FULLWIDTH LATIN SMALL LETTER M}1"])
@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("dataset", "subject,time,a\nm1,0,1\nm1,1,2\n{},2,3\n"),
        ("network", "source,target\nm1,x\n{},y\n"),
        ("schedule", "name,start,end\nm1,0,1\n{},2,3\n"),
    ],
)
def test_names_that_differ_by_a_slip_are_pointed_out(saved, kind, text, other):
    pair = ", ".join(sorted(["'m1'", f"'{other}'"]))
    notes = KINDS[kind].read(saved(text.format(other))).notes
    assert f"Spelled almost alike, but kept apart: {pair}." in notes


def test_aligned_columns_and_quoted_names(read):
    dataset = read('gene   0   5\n"E. coli"  1  2\n  b  3  4 \n')
    assert dataset.variables == ("E. coli", "b")
    assert dataset.values.tolist() == [[1, 2], [3, 4]]


def test_other_delimiters_inside_names_do_not_split_them(read):
    dataset = read("taxon,0,5\nk__A;p__B;c__C;o__D,1,2\nk__A;p__E;c__F;o__G,3,4\n")
    assert dataset.variables == ("k__A;p__B;c__C;o__D", "k__A;p__E;c__F;o__G")


def test_lines_are_counted_through_blank_rows_and_cells_of_several_lines(read):
    with pytest.raises(Refusal, match=r"line 6, column 3 \('5'\): 'x' is not a number"):
        read('gene,0,5\n\n"two\nlines",1,2\n5" end,3,4\nc,5,x\n')


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n,,\n", "is empty"),
        ("gene,0,1\n", "line 1: There is a header but no data"),
        ("gene\na\nb\n", "only one column"),
        ("gene,0,1\na,1,2\nb,3,4\nc,5\n", "line 4: The row has 2 cells where the table has 3"),
        ("gene,0,1\na,1,2\nb,3,4\nc,5,6,7\n", "line 4: The row has 4 cells"),
        ('gene,0,1\n"a,1,2\n"b",3,4\n', "line 2: A quotation mark"),
        ('{"id": "biom", "rows": []}', "JSON"),
        ("<!DOCTYPE html>\n<html>", "a web page"),
        (b"PK\x03\x04rest", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(read, content, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read(content)


def test_an_absent_file_is_refused(tmp_path):
    with pytest.raises(Refusal, match=r"gone\.csv: The file cannot be opened"):
        KINDS["dataset"].read(Source(tmp_path / "gone.csv", "gone.csv"))


@pytest.mark.parametrize("what", ["bytes", "lines", "columns", "cells"])
def test_a_file_past_a_limit_is_refused(read, monkeypatch, what):
    monkeypatch.setitem(limits.LIMITS, what, 2)
    with pytest.raises(Refusal, match=f"{what}.*limit is 2"):
        read("gene,0,1\na,1,2\nb,3,4\n")


HEADINGS = "gene id time Day t series sample replicate batch source target sign weight module"
HEADINGS += " name start end unit m1 m2"
OTHERS = 'a b 0 1 2 -1 0.5 1,5 1.200 1e999 1e308 NA inf # " "" 6h T0 WT_0h + - Total'
CELLS = st.sampled_from(["", " ", "# x", *HEADINGS.split(), *OTHERS.split()])
TABLES = st.integers(1, 5).flatmap(
    lambda width: st.lists(
        st.lists(CELLS, min_size=width, max_size=width) | st.lists(CELLS, max_size=6), max_size=6
    )
)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(TABLES, st.sampled_from(",\t; "))
def test_any_table_is_read_or_refused_by_name(saved, kind, table, delimiter):
    file = saved("\n".join(delimiter.join(row) for row in table))
    try:
        outcome = KINDS[kind].preview(KINDS[kind].read(file))
    except Refusal as refusal:
        outcome = refusal.place.split(",")[0]
    assert outcome == file.name or isinstance(outcome, KINDS[kind].preview_model)
