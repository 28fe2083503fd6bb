"""From values of any kind to values on which a difference means the same everywhere."""

from dataclasses import dataclass, field, replace

import numpy as np

from tidenet.analyses.preparation.recognition import LARGEST_LOGARITHM, SMALL_PANEL
from tidenet.analyses.wording import counted
from tidenet.methods import normalisation
from tidenet.methods.arrays import Bools, Floats
from tidenet.methods.course import TimeCourse
from tidenet.methods.units import Units
from tidenet.tables.reading import Values

LEAST_COUNT, FEWEST_PRESENT = 5, 2


@dataclass(frozen=True)
class Recipe:
    """A transform with its constants fixed, so that further samples can get the same."""

    units: Units = field(default_factory=Units)  # of the amounts
    factors: Floats | None = None  # by which the samples were divided
    is_logged: bool = False  # whether the amounts came as logarithms

    def amounts(self, values: Floats) -> Floats:
        return self.units.uploaded(values) if self.is_logged else values.clip(0)

    def apply(self, amounts: Floats, factors: Floats) -> Floats:
        if self.units.name == "counts":
            amounts = normalisation.lifted(amounts)
        return self.units.prepared(amounts / factors)


@dataclass(frozen=True)
class Prepared:
    values: Floats
    steps: list[str]
    set_aside: dict[str, Bools]  # reason: to which variables it applies
    is_transformed: bool = True
    is_relative: bool = False  # to a reference made from the variables themselves
    recipe: Recipe = Recipe()


def transform(course: TimeCourse, kind: Values, biomass: Floats | None = None) -> Prepared:
    values = course.values
    if biomass is None and kind == "log" and _lacks_normalising(course):
        return _normalised_logs(values)
    if (biomass is None and kind in ("log", "other")) or not (values > 0).any():
        return Prepared(values, [], {}, is_transformed=False)
    if negative := int(np.count_nonzero(values < 0)):
        prepared = transform(replace(course, values=values.clip(0)), kind, biomass)
        step = f"Took {counted(negative, 'negative value')} as zero."
        return replace(prepared, steps=[step, *prepared.steps])
    if biomass is None and kind == "ratios":
        recipe = Recipe(Units("log2", normalisation.floor_of(values)), np.ones(values.shape[1]))
        return Prepared(
            recipe.units.prepared(values), ["Took log2 of the ratios."], {}, recipe=recipe
        )
    return _amounts(values, kind, biomass)


def _lacks_normalising(course: TimeCourse) -> bool:
    return (
        len(course.values) > SMALL_PANEL
        and normalisation.replicates_differ_in_scale(course)
        and np.nanmax(np.abs(course.values)) <= LARGEST_LOGARITHM
    )


def _normalised_logs(values: Floats) -> Prepared:
    added = float(np.nanmin(values) == 0)  # as in log2(count + 1)
    amounts = 2**values - added
    factors = normalisation.size_factors(amounts)
    step = (
        f"Evened out the level of the samples, which spans {np.log2(_fold(factors)):.1f}: "
        "replicates were high or low in all variables at once."
    )
    recipe = Recipe(Units("log2", added), factors, is_logged=True)
    return Prepared(recipe.apply(amounts, factors), [step], {}, is_relative=True, recipe=recipe)


def _amounts(values: Floats, kind: Values, biomass: Floats | None) -> Prepared:
    factors, step = _factors(values, kind, biomass)
    scaled = values / factors
    if kind == "counts" and biomass is None:
        recipe = Recipe(Units("counts", normalisation.dispersion(values, factors)), factors)
        steps = [step, "Stabilised the variance of the counts. The result is close to log2."]
        present, what = scaled >= LEAST_COUNT, f"{LEAST_COUNT} or more reads"
    else:
        floor = normalisation.floor_of(scaled)
        recipe = Recipe(Units("log2", floor), factors)
        steps = [step, f"Took log2, after adding {floor:.2g}." if floor else "Took log2."]
        present, what = values > 0, "a value above zero"
    set_aside = {"absent: always zero": ~(values > 0).any(axis=1) & (values == 0).any(axis=1)}
    if len(values) > SMALL_PANEL:
        reason = f"absent: fewer than {FEWEST_PRESENT} samples have {what}"
        set_aside[reason] = present.sum(axis=1) < FEWEST_PRESENT
    is_relative = biomass is None and (factors != 1).any().item()
    prepared = recipe.apply(values, factors)
    return Prepared(prepared, steps, set_aside, is_relative=is_relative, recipe=recipe)


def _factors(values: Floats, kind: Values, biomass: Floats | None) -> tuple[Floats, str]:
    """What to divide each sample by, and that in words."""
    if biomass is not None:
        sums = np.nansum(values, axis=0)
        sums[sums == 0] = np.nan  # an empty sample is a failed one
        return sums / biomass, "Multiplied each variable's share by its sample's total."
    if kind == "proportions":
        step = "Took each proportion as a ratio to the steadiest variables of its sample."
        return normalisation.size_factors(values), step
    what = "library size" if kind == "counts" else "the overall level of each sample"
    if len(values) <= SMALL_PANEL and not normalisation.move_together(values):
        step = f"Did not correct for {what}: the variables show no common ups and downs."
        return np.ones(values.shape[1]), step
    factors = normalisation.size_factors(values)
    return factors, f"Corrected for {what}, which varies {_fold(factors):.1f}-fold."


def _fold(factors: Floats) -> float:
    return np.nanmax(factors) / np.nanmin(factors)
