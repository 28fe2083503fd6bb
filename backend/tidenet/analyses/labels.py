"""What a form calls each input, parameter and choice.

A name means the same in every analysis, unless it is listed again as `analysis.name`.
"""

from typing import Any

from tidenet.analyses.declaration import Analysis

LABELS = {
    # Inputs
    "data": "Data",
    "totals": "Total biomass",
    "inputs": "Treatments (inputs)",
    "regulators": "Regulator list",
    "prior": "Prior network",
    "structure": "Fixed structure",
    "within": "Within these variables",
    "model": "Fitted network",
    "simulate.start": "New series to start from",
    "network": "Network",
    "new_samples": "New samples to predict",
    "nodes": "All nodes, with or without edges",
    "seeds": "Seeds",
    "other": "Other network",
    "labels": "Labels",
    "modules": "Groups to test",
    "sets": "Gene sets",
    "background": "Background",
    # Modules and networks
    "seed": "Random seed",
    "k": "Number of modules",
    "order": "Flexibility of the curves",
    "scale": "Group by",
    "covariance": "Scatter within a module",
    "fdr": "False discovery rate",
    "method": "Method",
    "dynamics": "Kind of system",
    "transform": "Scale of the model",
    "effort": "Effort",
    "response": "What regulators explain",
    "l1_ratio": "Share of lasso",
    "module": "Module to look inside",
    "around": "Only around these variables",
    # State space
    "penalty": "Choice of edges",
    "state-space.horizon": "Steps to forecast",
    "step": "Length of a step",
    "states": "Measurements are",
    "process_noise": "Process noise",
    "measurement_noise": "Measurement noise",
    "iterations": "Most iterations",
    # What if?
    "knockout": "Knock out",
    "knockdown": "Knock down",
    "overexpress": "Over-express",
    "add_input": "Treatments to add",
    "remove_input": "Treatments to remove",
    "fold": "Fold change",
    "simulate.at": "Time of the intervention",
    "horizon": "Time to follow",
    "series": "Series",
    # Testing a network
    "timing": "Predict the target at",
    "inferred_from": "Inferred from",
    "own_past": "Use each target's own past",
    "hold_out": "Hold out",
    "folds": "Parts held out in turn",
    "random_networks": "Random networks",
    "predict-expression.depth": "Depth of the trees",
    # Analyses of a network
    "directed": "Directed",
    "confidence": "Least confidence",
    "at": "At time",
    "start": "Start from",
    "restart": "Chance of restarting",
    "time": "Time to spread",
    "direction": "Direction",
    "over_time": "Follow the network over time",
    "correct_hubs": "Correct for hubs",
    "random_sets": "Random seed sets",
    "laplacian": "How heat flows",
    "solver": "Solver",
    "top": "Most nodes to list",
    "depth": "Greatest distance",
    "distance": "Distance",
    "processes": "Candidate mechanisms",
    "kind": "Forms of the mechanisms",
    "simulations": "Simulated networks",
    "power_max": "Largest exponent",
    "divergence_max": "Largest divergence",
    "mutation_max": "Largest mutation rate",
    "connectance_max": "Largest connectance",
    "test": "Statistical test",
    "search": "Search for the best value",
    "resolution": "Values in the grid",
    "reps": "Networks at each value",
    "average": "Average of the distances",
    "null_reps": "Networks behind a p-value",
    "properties": "Properties to compare",
    "max_norm": "Scale the properties",
    "spread": "Measure of spread",
    "base": "Spacing of the steps",
    "duration": "Steps to follow",
    "hold_back": "Linger at weak links",
    "weighted": "Use weights",
    "graph": "Link nodes by",
    "clusters": "Find clusters",
    "predict-function.resolution": "Fineness of the clusters",
    "nearest": "Links to similar nodes",
    "predict-function.top": "Most labels for a node",
    "enrich.top": "Best nodes to take",
    "min_size": "Smallest set",
}

# Choices whose own name is not clear enough.
CHOICES = {
    "scale": {"z": "Shape", "none": "Values"},
    "covariance": {"ar1": "Alike at near times"},
    "method": {
        "bayes": "Bayesian",
        "elastic-net": "Elastic net",
        "walk": "Random walk",
        "stack": "Stack of methods",
        "iterative": "Iterative classification",
        "relaxation": "Relaxation labelling",
        "vote": "Vote of neighbours",
    },
    "dynamics": {"additive": "Additive", "lotka-volterra": "Lotka-Volterra"},
    "transform": {"none": "As they are", "sqrt": "Square root", "log": "Logarithm"},
    "response": {"rate": "Rate of change"},
    "penalty": {
        "spike-slab": "Spike and slab",
        "row": "Lasso for each target",
        "matrix": "One lasso for all",
    },
    "states": {"hidden": "Noisy"},
    "timing": {"next": "Next time", "same": "Same time"},
    "hold_out": {"series": "Whole series", "time": "Blocks of time"},
    "distance": {"hops": "Number of edges", "weighted": "1 / weight", "length": "Weight"},
    "direction": {"both": "Either way"},
    "test": {"ks": "Kolmogorov-Smirnov"},
    "spread": {"gini": "Gini index"},
    "average": {"min": "Least", "max": "Greatest"},
}


def label_of(analysis: Analysis[Any, Any], name: str) -> str:
    return LABELS.get(f"{analysis.name}.{name}") or LABELS[name]


def labelled_schema(analysis: Analysis[Any, Any]) -> dict[str, Any]:
    """The JSON schema of its parameters, with plain titles, and `words` for choices."""
    schema = analysis.parameters.model_json_schema()
    for name, field in schema["properties"].items():
        field["title"] = label_of(analysis, name)
        if name in CHOICES:
            field["words"] = CHOICES[name]
    return schema
