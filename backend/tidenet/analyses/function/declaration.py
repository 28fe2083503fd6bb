"""The `predict-function` analysis: labels for the nodes that have none."""

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result
from tidenet.analyses.function.clusters import CLUSTER_TABLES, find_clusters
from tidenet.analyses.function.findings import summarise
from tidenet.analyses.function.request import FunctionInputs, FunctionParameters
from tidenet.analyses.function.tables import CALLS, TABLES
from tidenet.analyses.function.tabulation import tabulate
from tidenet.analyses.function.task import link, set_up
from tidenet.analyses.prose import questions as prose
from tidenet.analyses.study import VARIABLES, variables_table
from tidenet.methods.function.prediction import predict
from tidenet.methods.function.problem import pose
from tidenet.methods.parts import Parts


def _check(inputs: FunctionInputs, parameters: FunctionParameters) -> None:
    set_up(inputs, parameters)


def _run(inputs: FunctionInputs, parameters: FunctionParameters, parts: Parts) -> Result:
    task = set_up(inputs, parameters)
    layers, about_links = link(task, parameters, parts.during(0, 0.1))
    problem = pose(tuple(layers.values()), task.labels, parameters.seed)
    prediction = predict(problem, parameters.method, parts.during(0.1, 0.9))
    tables = tabulate(task, problem, prediction, parameters.top, parts.during(0.9, 1))
    result = Result(tables, task.summary + about_links + summarise(problem, prediction, tables))
    if parameters.clusters:
        result += find_clusters(task, problem, tables[CALLS.name], parameters)
    return result + Result(variables_table(task.graph.nodes.to_list(), task.graph.aliases, {}))


PREDICT_FUNCTION = Analysis(
    name="predict-function",
    title="Predict function",
    summary="Give unlabelled nodes their likely labels, from the labelled nodes around them.",
    citation="Stacked generalisation (Wolpert, 1992) of neighbour votes and diffusion (Zhou et "
    "al., 2004); collective classification (Macskassy and Provost, 2007; Sen et al., 2008).",
    methods=prose.predict_function,
    inputs=FunctionInputs,
    parameters=FunctionParameters,
    tables=(*TABLES, *CLUSTER_TABLES, VARIABLES),
    main=("method", "clusters", "directed"),
    estimate=estimates.predict_function,
    check=_check,
    run=_run,
)
