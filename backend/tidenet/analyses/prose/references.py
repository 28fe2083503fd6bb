"""The sources that methods paragraphs cite."""

from enum import Enum


class Source(Enum):
    """How the text cites it, and its entry among the references. It formats as the first."""

    BENJAMINI = (
        "Benjamini and Hochberg, 1995",
        "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and "
        "powerful approach to multiple testing. Journal of the Royal Statistical Society B "
        "57:289-300.",
    )
    BLONDEL = (
        "Blondel et al., 2008",
        "Blondel VD, Guillaume J-L, Lambiotte R, Lefebvre E (2008). Fast unfolding of communities "
        "in large networks. Journal of Statistical Mechanics 2008:P10008.",
    )
    BREIMAN = (
        "Breiman et al., 1984",
        "Breiman L, Friedman J, Olshen R, Stone C (1984). Classification and Regression Trees. "
        "Wadsworth, Belmont, CA.",
    )
    COWEN = (
        "Cowen et al., 2017",
        "Cowen L, Ideker T, Raphael BJ, Sharan R (2017). Network propagation: a universal "
        "amplifier of genetic associations. Nature Reviews Genetics 18:551-562.",
    )
    DIJKSTRA = (
        "Dijkstra, 1959",
        "Dijkstra EW (1959). A note on two problems in connexion with graphs. Numerische "
        "Mathematik 1:269-271.",
    )
    HDSSM = (
        "Gu and Qiu, version 1.1",
        "Gu Y, Qiu X. HDSSM, version 1.1 [software]. github.com/ygu427/HDSSM.",
    )
    JOHNSON = (
        "Johnson and Rossell, 2010",
        "Johnson VE, Rossell D (2010). On the use of non-local prior densities in Bayesian "
        "hypothesis tests. Journal of the Royal Statistical Society B 72:143-170.",
    )
    KOEHLER = (
        "Köhler et al., 2008",
        "Köhler S, Bauer S, Horn D, Robinson PN (2008). Walking the interactome for prioritization "
        "of candidate disease genes. American Journal of Human Genetics 82:949-958.",
    )
    LANGENDORF = (
        "Langendorf and Burgess, 2021",
        "Langendorf R, Burgess M (2021). Empirically classifying network mechanisms. Scientific "
        "Reports 11. doi:10.1038/s41598-021-99251-7.",
    )
    MACSKASSY = (
        "Macskassy and Provost, 2007",
        "Macskassy SA, Provost F (2007). Classification in networked data: a toolkit and a "
        "univariate case study. Journal of Machine Learning Research 8:935-983.",
    )
    SCHWARZ = (
        "Schwarz, 1978",
        "Schwarz G (1978). Estimating the dimension of a model. Annals of Statistics 6:461-464.",
    )
    SEN = (
        "Sen et al., 2008",
        "Sen P, Namata G, Bilgic M, Getoor L, Gallagher B, Eliassi-Rad T (2008). Collective "
        "classification in network data. AI Magazine 29(3):93-106.",
    )
    SMYTH = (
        "Smyth, 2004",
        "Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential "
        "expression in microarray experiments. Statistical Applications in Genetics and Molecular "
        "Biology 3:Article 3.",
    )
    WOLPERT = (
        "Wolpert, 1992",
        "Wolpert DH (1992). Stacked generalization. Neural Networks 5:241-259.",
    )
    DYNAMICNET = (
        "Yang, 2022",
        "Yang Z (2022). DynamicNet, version 0.1.0 [software]. "
        "github.com/ZhenyuYang1996/DynamicNet.",
    )
    ZHOU = (
        "Zhou et al., 2004",
        "Zhou D, Bousquet O, Lal TN, Weston J, Schölkopf B (2004). Learning with local and global "
        "consistency. Advances in Neural Information Processing Systems 16:321-328.",
    )
    ADAPTIVE_LASSO = (
        "Zou, 2006",
        "Zou H (2006). The adaptive lasso and its oracle properties. Journal of the American "
        "Statistical Association 101:1418-1429.",
    )
    ELASTIC_NET = (
        "Zou and Hastie, 2005",
        "Zou H, Hastie T (2005). Regularization and variable selection via the elastic net. "
        "Journal of the Royal Statistical Society B 67:301-320.",
    )

    def __str__(self) -> str:
        return self.value[0]


def cited_in(text: str) -> list[str]:
    return [source.value[1] for source in Source if str(source) in text]
