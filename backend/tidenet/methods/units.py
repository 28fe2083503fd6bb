"""The way from the uploaded values to the prepared ones, and back."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tidenet.methods.arrays import Floats


@dataclass(frozen=True)
class Units:
    """Values have variables on their first axis. `constant` is added before the root or logarithm;
    for counts it is their dispersion, and for shares their usual sum. Values that came as
    logarithms are `logged`, and stay as they are.
    """

    name: Literal["none", "logged", "sqrt", "log", "log2", "counts", "shares"] = "none"
    constant: float = 0.0

    @property
    def is_identity(self) -> bool:
        return self.name in ("none", "logged")

    def prepared(self, values: Floats) -> Floats:
        match self.name:
            case "none" | "logged":
                return values
            case "sqrt":
                return np.sqrt(values + self.constant)
            case "log":
                return np.log(values + self.constant)
            case "log2":
                return np.log2(values + self.constant)
            case "counts":  # negative binomial noise becomes even: log2, flattening towards zero
                root = np.sqrt(values * self.constant)
                return np.arcsinh(root) * (2 / np.log(2)) - np.log2(4 * self.constant)
            case "shares":
                return np.log(values / self.constant)

    def uploaded(self, values: Floats) -> Floats:
        match self.name:
            case "none" | "logged":
                return values
            case "sqrt":
                amounts = values.clip(0) ** 2 - self.constant
            case "log":
                amounts = np.exp(values) - self.constant
            case "log2":
                amounts = np.exp2(values) - self.constant
            case "counts":
                angle = (values + np.log2(4 * self.constant)).clip(0) * (np.log(2) / 2)
                amounts = np.sinh(angle) ** 2 / self.constant
            case "shares":
                amounts = np.exp(values)
                amounts *= self.constant / np.nansum(amounts, axis=0)
        return amounts.clip(0)
