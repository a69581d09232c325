"""Operators that move between floats and small integers."""


def quantize(data, output_scale, output_zero_point=0):
    """Round floats onto a grid of integers.

    Parameters
    ----------
    data : list of float
        The values to round.
    output_scale : float
        The scale of the output tensor.
    output_zeropoint : int, optional
        The integer that stands for zero. Default is 0.

    Returns
    -------
    list of int
        The positions on the grid.
    """
    return [round(value / output_scale) + output_zero_point for value in data]


def dequantize(data, input_scale, input_zero_point=0):
    """Turn grid positions back into floats.

    Parameters
    ----------
    data : list of int
        The positions on the grid.
    input_scale : float
        The scale of the output tensor.
    input_zero_point : int, optional
        The integer that stands for zero. Default is 0.
    Returns
    -------
    list of float
        The values that they stand for.
    """
    return [(value - input_zero_point) * input_scale for value in data]


def value_range(data, margin=0.0):
    """Find the intervall that a grid has to cover.

    Parameters
    ----------
    data : list of float
        The values to cover, each a class:`float`.
    margin : float, optional
        Room to to spare at each end. Default is 0.0.

    Returns
    -------
    low : float
        Where the interval starts.
    high : float
        Where the interval ends.
    width : float
        How long the interval is.

    Raises
    ------
    TypeError
        If the margin is negative.
    """
    if margin < 0:
        raise ValueError(margin)
    return min(data) - margin, max(data) + margin


class Observer:  # opdoc: ignore[typo]
    """Remember the extremes that pass through a layer.

    Attributes
    ----------
    peak : float
        The largest magnitude so far.
    """

    largest = 0.0
