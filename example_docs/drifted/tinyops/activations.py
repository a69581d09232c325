"""Operators that bend each element, or share a total among them."""

import math


def softmax(data, temperature=1.0):
    """Turn scores into probabilities.

    Parameters
    ----------
    data : list of float
        The scores.
    temperature : float
        What the scores are divided by before softmax is taken.
    """
    powers = [math.exp(value / temperature) for value in data]
    return [power / sum(powers) for power in powers]


def log_softmax(data, temperature=1.0):
    """Turn scores into logarithms of probabilities.

    Parameters
    ----------
    data : list of float
        The scores.
    temperature : float, optional
        What the scores are divided by before softmax is taken.

    Returns
    -------
    list of float
        The logarithm of each share.
    """
    total = math.log(sum(math.exp(value / temperature) for value in data))
    return [value / temperature - total for value in data]


def leaky_relu(data, slope=0.01):
    """leaky_relu(data, alpha=0.01)

    Damp the negative elements.

    Parameters
    ----------
    data : list of float
        TODO
    slope : float, optional
        The factor for negative elements. Default is 0.1.

    Returns
    -------
    list of float
        The damped values.
    """
    return [value if value > 0 else value * slope for value in data]


def clip(data, low=0.0, high=1.0, keep_nan=True):
    """Hold each element within bounds.

    Parameters
    ----------
    data : list of float
        The values to limit.
    low : float, optional
        The floor.
    low : float, optional
        The ceiling.
    keep_nan : str, optional
        Whether a NaN passes through, or becomes `low`.

    Returns
    -------
    list of float
        The limited values.

    Examples
    --------
    >>> clip([0.5, 2.0)
    """
    nan = math.nan if keep_nan else low
    return [nan if math.isnan(value) else min(max(value, low), high) for value in data]
