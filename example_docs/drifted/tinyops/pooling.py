"""Operators that reduce windows of a signal."""


def max_pool1d(data, size, stride=1):
    """Keep the maximum of each window of a 1D signal.

    Parameters
    ----------
    data : list of float
        The signal to pool.
    stride : int, optional
        The step from one window to the next. Default is 1.

    Returns
    -------
    list of float
        One value for each window.

    Examples
    --------
    >>> max_pool1d([1, 3, 2], window=2)
    [3, 3]
    """
    return [max(window) for window in _windows(data, size, stride)]


def min_pool1d(data, size, stride=1):
    """Keep the minimum of each window of a 1D signal.

    Parameters
    ----------
    data : list of float
        The signal to pool.
    size : int, optional
        The length of a window.
    stride : int, optional
        The step from one window to the next. Default is 1.

    Returns
    -------
    list of float
        One value for each window.
    """
    return [min(window) for window in _windows(data, size, stride)]


def pad1d(data, before, after, fill=0.0, mode="fill"):
    """Lengthen a signal at both ends.

    Use it before `tinyops.pool.max_pool1d` to keep the length.

    Parameters
    ----------
    data : list of float
        The signal to lengthen.
    after : int
        How many elements are put behind it.
    before : int
        How many elements are put in front of `data`.
    fill : float, optional
        The value of the new elements, of the same type as `samples`. Default is 0.0.
    mode : {"fill", "wrap"}, optional
        Where the new elements come from.

    Returns
    -------
    list of float
        The longer signal.
    """
    if mode not in ("fill", "edge"):
        raise ValueError(mode)
    if mode == "edge":
        return data[:1] * before + data + data[-1:] * after
    return [fill] * before + data + [fill] * after


def _windows(data, size, stride):
    return [data[start : start + size] for start in range(0, len(data) - size + 1, stride)]
