"""Text that GEO, GenePattern and the read counters write."""

import pytest

from tidenet.errors import Refusal
from tidenet.tables.formats import read_contents

GCT = """#1.3
2|2|3|1
id|symbol|score|chromosome|A|B
time|na|na|na|0h|6h
p1|RB1|0.5|1|1|2
p2|NA|3|X|3|4
"""
SERIES = """!Series_title|"A 5" dish, and more"
!Series_supplementary_file|"ftp://host/suppl/GSE1_counts.csv.gz"

!Sample_title|"first"|"second"
!Sample_geo_accession|"GSM1"|"GSM2"
!Sample_characteristics_ch1|"time: 0 h"|"time: 0 h"
!Sample_characteristics_ch2|"Time: 0 h"|"strain: wt; time: 6 h"
!Sample_characteristics_ch2|"strain: ko"|""
!series_matrix_table_begin
"ID_REF"|"GSM1"|"GSM2"
{}!series_matrix_table_end
"""
DATA_SET = """^DATASET = GDS1
!dataset_value_type = log2 ratio
^SUBSET = GDS1_1
!subset_description = 10 min
!subset_sample_id = GSM1,GSM12
!subset_type = time
^SUBSET = GDS1_2
!subset_description = heat, mild
!subset_sample_id = GSM12
!subset_type = stress
^DATASET = GDS1
#GSM1 = Value for GSM1: one; src: cells
!dataset_table_begin
ID_REF|IDENTIFIER|GSM1|GSM12|GI
p1|RB1|1|null|1234
!dataset_table_end
"""
FAMILY = """^SERIES = GSE1
^PLATFORM = GPL1
!platform_table_begin
ID|Gene Symbol
p2|RB1
!platform_table_end
^SAMPLE = GSM1
!Sample_characteristics_ch1 = time: 0 h
!Sample_platform_id = GPL1
!sample_table_begin
ID_REF|VALUE|CALL
p1|1|P
p2|2|A
!sample_table_end
^SAMPLE = GSM2
!Sample_characteristics_ch1 = time: 6 h
!Sample_platform_id = GPL1
!sample_table_begin
ID_REF|VALUE
p2|4
!sample_table_end
"""
FEATURE_COUNTS = """# Program:featureCounts v2.0.1; Command:"featureCounts" "-a" "genes.gtf"
Geneid|Chr|Start|End|Strand|Length|a.bam
g1|1;1|5;9|7;12|+;+|7|3
"""


@pytest.fixture
def tabbed(saved):
    return lambda text, sheet=None: read_contents(saved(text.replace("|", "\t")), sheet)


@pytest.mark.parametrize(
    ("text", "table", "samples", "kind"),
    [
        (GCT, "id|symbol|A|B/p1|RB1|1|2/p2|NA|3|4", "sample|time/A|0h/B|6h", "auto"),
        ("#1.2||\n1|1|\nNAME|Description|A\np1|7|1\n", "NAME|A/p1|1", None, "auto"),
        (
            SERIES.format('"p1"|1|2\n'),
            "ID_REF|GSM1|GSM2/p1|1|2",
            "sample|channel 1 time|strain|time|title/GSM1|0 h|ko|0 h|first/GSM2|0 h|wt|6 h|second",
            "auto",
        ),
        (
            DATA_SET,
            "ID_REF|IDENTIFIER|GSM1|GSM12/p1|RB1|1|null",
            "sample|title|time|stress/GSM1|one|10 min|/GSM12||10 min|heat, mild",
            "log",
        ),
        (
            FAMILY,
            "ID_REF|GSM1|GSM2|Gene Symbol/p1|1||/p2|2|4|RB1",
            "sample|time/GSM1|0 h/GSM2|6 h",
            "auto",
        ),
        (FEATURE_COUNTS, "Geneid|a.bam/g1|3", None, "counts"),
        ("gene|A\nN_unmapped|9\ng1|3\n__no_feature|8\n", "gene|A/g1|3", None, "auto"),
    ],
)
def test_values_are_told_from_what_describes_them(tabbed, listed, text, table, samples, kind):
    def written(rows):
        return rows and "/".join(map("|".join, listed(rows)))

    contents = tabbed(text)
    assert (written(contents.rows), written(contents.samples)) == (table, samples)
    assert contents.kind == kind


@pytest.mark.parametrize(("amount", "kind"), [(100, "proportions"), (52_000, "auto")])
def test_metaphlan_holds_proportions_unless_they_pass_100(saved, amount, kind):
    text = f"ID\tA\n#SampleID\tMetaphlan2_Analysis\nk__B\t{amount}\nk__B|p__F\t{amount}\n"
    contents = read_contents(saved(text))
    assert (contents.kind, contents.rows.lines.tolist()) == (kind, [1, 3, 4])


def test_the_types_in_a_qiime_sheet_are_no_sample(read):
    table = "# Constructed from biom file\n#OTU ID\tx\ty\ttaxonomy\notu1\t1.0\t2.0\tk__B; p__F\n"
    dataset = read(table, "sample-id\ttime\n#q2:types\tnumeric\nx\t0\ny\t5\n")
    assert (dataset.samples.times, dataset.values.tolist()) == ((0, 5), [[1, 2]])


def test_a_family_on_two_platforms_asks_for_one(tabbed):
    text = FAMILY.replace("id = GPL1", "id = GPL2", 1)
    with pytest.raises(Refusal, match="2 platforms"):
        tabbed(text)
    assert tabbed(text, "GPL2").rows[0] == ["ID_REF", "GSM1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GCT.replace("2|2|3|1", "5|2|3|1"), "line 2: The file declares 5 rows .* has 2"),
        (GCT.replace("2|2|3|1\n", ""), "line 2: The second line"),
        ("#1.2\n1|1\nA|Description|Name\n7|x|p1\n", "line 3: The column 'Name' stands among"),
        (GCT[:-3], "line 6: The row has 5 cells"),
        (SERIES.format(""), "table of values empty.*supplementary.*'GSE1_counts.csv.gz'"),
        (SERIES.format('"p1"|1|2\n')[:-26], "cut short"),
        (DATA_SET[:-20], "line 15: The file is cut short"),
        (FAMILY[: FAMILY.index("^SAMPLE")], "describes a platform"),
        (FAMILY.replace("p1|1|P", "p2|1|P"), "line 13.*GSM1 lists 'p2' twice"),
    ],
)
def test_an_incomplete_file_is_refused(tabbed, text, message):
    with pytest.raises(Refusal, match=message):
        tabbed(text)


@pytest.mark.parametrize("text", [GCT, SERIES.format("p|1|2\n"), DATA_SET, FAMILY, FEATURE_COUNTS])
def test_a_file_without_any_one_line_is_read_or_refused(tabbed, text):
    lines = text.splitlines(keepends=True)
    for at in range(len(lines)):
        try:
            assert len(tabbed("".join(lines[:at] + lines[at + 1 :])).rows) > 0
        except Refusal as refusal:
            place = refusal.place
            assert place.startswith("data.csv")
