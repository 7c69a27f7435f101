"""Climbing a likelihood to its top.

By Fisher's identity, an E step gives the exact gradient of the likelihood. L-BFGS on that
gradient has the fixed points of EM, and needs far fewer passes where the votes are weak.
"""

from collections.abc import Callable
from dataclasses import dataclass

from scipy.optimize import Bounds, OptimizeResult, minimize

from derev_training.labellers.votes import FloatArray

Objective = Callable[[FloatArray], tuple[float, FloatArray]]


@dataclass(frozen=True)
class Ascent:
    parameters: FloatArray
    history: list[float]  # the objective at the start and after each iteration
    converged: bool


def ascend(
    objective: Objective,
    start: FloatArray,
    scale: FloatArray,
    max_iter: int,
    tol: float,
    limits: FloatArray | None = None,
) -> Ascent:
    """Maximise an objective that returns its value and gradient.

    `scale` is about one standard error of each parameter, and `tol` the gradient, in those
    units, at which to stop. A test on the objective's gain would stop at a random start, which
    is a saddle. `limits` has two rows: each parameter's least value and its greatest.
    """
    bounds = None
    if limits is not None:
        start, bounds = start.clip(*limits), Bounds(*(limits / scale))
    history = [objective(start)[0]]

    def loss(scaled: FloatArray) -> tuple[float, FloatArray]:
        value, gradient = objective(scaled * scale)
        return -value, -gradient * scale

    def record(intermediate_result: OptimizeResult) -> None:
        history.append(-float(intermediate_result.fun))

    options = {"maxiter": max_iter, "gtol": tol, "ftol": 1e-14, "maxcor": 20}
    result = minimize(
        loss,
        start / scale,
        jac=True,
        method="L-BFGS-B",
        bounds=bounds,
        callback=record,
        options=options,
    )
    return Ascent(result.x * scale, history, converged=result.nit < max_iter)
