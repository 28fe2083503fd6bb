import pytest

from tidenet.errors import Question, Refusal

ANNOTATED = """gene_id,Entrez ID,chr,biotype,description,symbol,0,6
ENSG00000141510.18,7157,chr17,coding,tumor protein,TP53,1,2
ENSG00000139687.16,5925,chr13,lncRNA,a corepressor,RB1 /// OSRC,3,4
ENSG00000000003.15,-,chrX,pseudo,tetraspanin six,,5,6
"""
TP53, RB1, OTHER = "ENSG00000141510.18", "ENSG00000139687.16", "ENSG00000000003.15"
PLAIN = f"gene,0,6\n{TP53},1,2\n{RB1},3,4\n"


def test_columns_that_name_the_variables_are_aliases(read):
    dataset = read(ANNOTATED)
    assert dataset.aliases == {TP53: ("TP53", "7157"), RB1: ("RB1", "OSRC", "5925")}
    assert dataset.choices == {"names": ["gene_id", "Entrez ID", "symbol"]}


def test_the_user_picks_the_naming_column(read):
    dataset = read(ANNOTATED, names="entrez id")
    assert dataset.variables == ("7157", "5925", OTHER)
    assert dataset.aliases["7157"] == ("TP53", TP53)
    with pytest.raises(Refusal) as refused:
        read(ANNOTATED, names="ORF")
    assert refused.value.question == Question("names", ["gene_id", "Entrez ID", "symbol"])


def test_repeated_names_keep_their_own_aliases(read):
    dataset = read("symbol,probe,0,6\na,p1,1,2\na,p2,3,4\nb,p3,1,1\n")
    assert dataset.aliases == {"a (2)": ("p1",), "a": ("p2",), "b": ("p3",)}


@pytest.mark.parametrize(
    "text",
    [
        "#OTU ID\t0\t6\ttaxonomy\n"
        "o1\t1\t2\tk__B; g__Blautia; s__\no2\t3\t4\tk__B; g__Blautia; s__obeum\n",
        "ASV,Kingdom,Genus,Species,0,6\no1,B,Blautia,NA,1,2\no2,B,Blautia,obeum,3,4\n",
    ],
)
def test_the_last_named_rank_is_an_alias(read, text):
    assert read(text).aliases == {"o1": ("Blautia",), "o2": ("Blautia obeum",)}


@pytest.mark.parametrize(
    "mapping",
    [
        "ENSG00000141510,TP53\nENSG00000141510,p53\nENSG00000000001,X\n",
        "TP53\tENSG00000141510.2\np53\tENSG00000141510.2\n",
        "Gene stable ID,Gene type,Gene name\n"
        "ENSG00000141510,coding,TP53\nENSG00000141510,coding,p53\nENSG00000139687,lncRNA,\n",
    ],
)
def test_a_mapping_file(read, mapping):
    assert read(PLAIN, aliases=mapping).aliases == {TP53: ("TP53", "p53")}


def test_a_mapping_that_fits_nothing_is_refused_with_examples(read):
    with pytest.raises(Refusal, match=f"aliases.csv.*'ENSMUSG01'.*'{TP53}'"):
        read(PLAIN, aliases="id,symbol\nENSMUSG01,Trp53\n")
