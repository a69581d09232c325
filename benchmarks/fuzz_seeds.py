"""What the fuzzer starts from: a few texts for each parser, dense with its syntax and slips."""

DOCSTRINGS = (
    """Calcualte a border around `dta`.
    Parameters
    -----
    widht : int, optional
        How far it reaches. Must be positive.
    data, *rest : {'a', 'b'} or list of int
        The the values, see :func:`ops.pad` and :math:`x^2`.
    fill : float, required
        Default is 0.25.

    Return
    ------
    list

    Examples
    --------
    >>> pad([1], size=2)
    [1]
    """,
    """pad(data, width[, fill=1]) -> list

    Args:
        data (list[int]): The minimum.
        data (str, optional): The maximum (default: ``None``).
      fil: One of "a" or "b". Defaults to -1.
        **kwargs: %(shared)s

    Raises:
        ValueError: If ``wide`` is 0::

            pad(1)
    """,
    """Pad it.

    :param int widht: How far.
    :param data: The values.
    :type data: bool
    :param fill What it holds, default 2.
    :returns: A list.
    :rtype: None

    .. code-block:: python

        pad(data=1)
    """,
)
REGISTRIES = (
    """namespace ge {
/**
* @brief Pads a tensr. \\n
* @par Inputs:
* Two inputs, including:
* @li data: A tensor of type float16 or int8.
* @li widht, fill: An optional int. Defaults to "2". @f$ x @f$
* @par Outputs:
* y: Same shape as "x".
*/
// opdoc: ignore[typo]
REG_OP(Pad).INPUT(data, TensorType({DT_FLOAT})).OUTPUT(y, "T").DATATYPE(T, TensorType::ALL())
#if 0
#else
  .ATTR(width, ListInt, {1, -2}).REQUIRED_ATTR(fill, Float)
#endif
  .OP_END_FACTORY_REG(Pad)
}""",
    """struct PadParam {
  dmlc::optional<int> width;
  DMLC_DECLARE_PARAMETER(PadParam) {
    DMLC_DECLARE_FIELD(width).set_default(1).add_enum("one", 1).describe("Default is 2.");
  }
};
#define UNARY(name, ...) NNVM_REGISTER_OP(_##name) \\
  .set_num_inputs(2).add_alias(#name).add_argument("data", "NDArray[]", __VA_ARGS__)
UNARY(pad, "The\\n" "vlaues").describe(R"code(Pad ``dta``.

- **data**: In.
- **out**: Out.
)code" ADD_FILELINE).set_attr_parser(Parser<PadParam>).add_arguments(PadParam::__FIELDS__());""",
    """TVM_DECLARE_ATTRS(PadAttrs, "pad") { TVM_ATTR_FIELD(fill).set_default(0.5f).describe("A"); }
refl::ObjectDef<Cut>().def_ro("axis", &Cut::axis, "Where.", refl::DefaultValue(Array<int>({1})));
RELAY_REGISTER_OP("nn.pad").describe("One.").describe("Two.").set_num_inputs(1)
    .add_argument("data", "Tensor", "").set_attrs_type<PadAttrs>();""",
)
MARKUP = (
    """Pad ``data` by `width``, see `the guide<https://example.org>`_ and [it](https://example.org).
    Use :func:pad, func:`pad`, :meth:`~ops.pad()`s, :mth:`\\frac{a}{b` or **bold*.
    * one
    * two
      more
     - three

    .. note: Only once.
    ..warning:: Twice.
    .. code-block:: python
        pad(1)
    .. versionadded::1.0

    .. math:: \\alpa + \\left( x

    Like so::
    pad(1) [1]_ |sub| name_

    ==== ===
    a    b
    ==== ===
    """,
    """Pad `data by $x^{2$, see [it](https://example.org and (it)[https://example.org].

    ```python
    pad(1)
    ```

    | a | b |
    |---|
    | {side} |

    !!! note
        :func:`pad`
    ```
    """,
)
EXAMPLES = (
    """Pad it.

    Examples
    --------
    >>> from ops import pad, gone
    >>> import ops as o
    >>> größe = [1,
    ...     2]
    >>> low, high = o.pad(größe, widht=1, *rest)  # doctest: +SKIP
    >>> for item in größe:
    >>>     print(f"{item!r}", lambda x: pad(x)[0].y)
    Traceback (most recent call last):
    >> pad(1
    >>>pad(1, 2, 3, data=4)

    Example::

        with pad(missing) as rows: del rows

    ```python
    class Own(pad): pass
    ```
    """,
)
CLAIMS = (
    """Pad it. Equivalent to ``pad(data, width=2)``. Other keywords are passed to `ops.cut`.

    Parameters
    ----------
    data : array of shape (n, m) or tuple[int, ...], default=None
        One of 'a', 'b' (default) or "c". If None (the default), 1e-3 is used. Ignored.
    width : {0, 1, 'auto'}, optional, keyword-only
        Must be in [0, 1). Deprecated; defaults to ``2 * fill`` if `mode` is True, else -1.
    mode : str, default: 'wrap'
        - 'edge' : the last (default).
        - ``"wrap"``: the first.
    fill : dict
        With the keys:

        size : int
            [default: 3]

    Returns
    -------
    low, high : tuple of (int, float)
        A tuple ``(a, b)``, only if `fill` is given.

    Raises
    ------
    ValueError
    """,
)
GRAMMAR = (
    """Returns a array of of an values, that is is used to to computes the the sum.

    It can be use for a 8-bit row, an user or an `x`. This functions does not returns more then
    one, e.g. it's size is to large. Its a row which have been compute, and allows to pad.

    Args:
        data: Weather or not each rows should padded, wich dont effect a HTML page.
    """,
)
SCHEMAS = (
    """static const char kDoc[] = R"DOC(Pads the {side} edge of `dta, a tensr.)DOC";
const char* const kAlias = kDoc;
std::vector<std::string> Types() {
  auto t = OpSchema::all_float_types(); t.push_back("a"); return t;
}
std::function<void(OpSchema&)> Pads(const char* side, bool deep = false, int count = 3) {
  return [=](OpSchema& schema) {
    std::string doc;
    POPULATE_OP_DOC_STR(doc = kAlias; ReplaceAll(doc, "{side}", side););
    schema.SetDoc(doc.c_str() + std::string(deep ? "A." : "B."));
    schema.Input(0, "data", "The the vlaues.", "T", OpSchema::Optional);
    schema.Attr("count", "Default is 2.", AttributeProto::INT, static_cast<int64_t>(count));
    if (deep && count > 1) schema.Attr("fill", "One of a or b.", AttributeProto::STRING, "c");
    else { schema.Output(0, "rest", "What is left.", "T", OpSchema::Variadic); }
  };
}
ONNX_OPERATOR_SET_SCHEMA(Pad, 2, OpSchema().FillUsing(Pads("left")).Deprecate());
ONNX_ML_OPERATOR_SET_SCHEMA(Pad, 11, OpSchema().FillUsing(Pads("top", true, -2 * 4))
    .Attr("axes", GET_OP_DOC_STR("A."), AttributeProto::INTS, std::vector<int64_t>{1, 2})
    .TypeConstraint("T", Types(), "Constrain to int tensors."))""",
)
BINDINGS = (
    """NB_MODULE(ops, m) { auto cuts = m.def_submodule("cuts"); init(cuts); }
constexpr auto kDoc = "Calcualte it.";
void init(nb::module_& m) {
  m.def("pad", [](const std::map<int, Row>& data, int width, nb::kwargs k) { return width < 2; },
      nb::arg(), "width"_a = 2, nb::kw_only(), "fill"_a.none() = nb::none(),
      nb::sig("def pad(data: Row, /, width: int = 3, *, " "fill: bool = False) -> Row"),
      R"doc(
        Pad a tensr.

        Args:
            dta (Row): The the values.
            width (int, optional): How far. Default: ``4``.
      )doc");
  m.def("cut", &cut, kDoc);
}""",
    r"""using Rows = py::class_<ns::Row, std::shared_ptr<ns::Row>>;
Rows make(py::module &m) { return Rows(m, "Row", "A row."); }
PYBIND11_MODULE(ops, m) {
  auto c = make(m);
  c.def(py::init<std::pair<int, int>, float>(), "Make it.\n\n" ":param widht: How far.\n",
        py::arg("width"), py::arg_v("fill", 8.0f, "8"))
   .def(py::self + py::self).def_property("size", &Row::size, &Row::resize, "The lenght.")
   .def_static("cut", py::overload_cast<int>(&cut), py::pos_only(), py::arg("at") = 2,
        tidy(R"(@signature def cut(at: int = 1) -> None:
        Cut it.)").data());
  py::enum_<Side>(m, "Side").value("LEFT", Side::Left, "A side.");
}""",
)
OPDEFS = (
    """struct PadAttrs { static void RegisterReflection() {
  refl::ObjectDef<PadAttrs>().def_ro("fill", &PadAttrs::fill, "Default is 3.",
      refl::DefaultValue(2));
} };
TVM_FFI_STATIC_INIT_BLOCK() {
  OpDef("nn.pad", "Pads a tensr.").signature(sig::arg("data", "The the rows."),
      sig::var_args<Pair<A, B>>("marks", ""), sig::ty_arg("T", "A."), sig::call_attrs<PadAttrs>{});
  OpDef("nn.cut").arg<Expr>("data", Schema(1, 2), "The " "vlaues.").set_num_inputs(2)
      .add_ty_arg("T", "B.").template call_attrs_type<ns::PadAttrs>();
}""",
)
CYTHON = (
    """cimport cython
from libc.math cimport sqrt
include "more.pxi"
ctypedef fused real:
    float
cdef extern from "a.h" namespace "a" nogil:
    int cut "c_cut"(int, char*) except +
@cython.boundscheck(False)
cpdef (int, int) pad(const double[:, ::1] data not None, long width=2UL, bint fill=0) except? -1:
    '''Calcualte it.

    Args:
        dta: The the values.
        width (str): How far. Defaults to 3.
    '''
    cdef int i, *p = <int*>&data[0], c[3]
    for i from 0 <= i < width by 2:
        print 'x', c'a', sizeof(int *), new vector[int]()
    raise ValueError, "Calcualte"
cdef public class Row(Base) [object R, type T]:
    "A tensr."
    cdef readonly:
        int size
    cpdef grow(self, int size=*)
    def __cinit__(self, int size=1): pass
    property width:
        "The lenght."
        def __get__(self): return 1
IF DEBUG:
    DEF N = 1
""",
)
STUBS = (
    """from typing import overload
from ._ops import cut as cut
@overload
def pad(data: list[int], width: int = ...) -> list[int]:
    '''Calcualte it.

    Args:
        dta: The the values.
        width (str): How far. Defaults to 3.
    '''
@overload
def pad(data: str, /, *, fill: Literal["a", "b"] = "a") -> None: ...
if sys.version_info >= (3, 9):
    class Row(Base[T], metaclass=Meta):
        ":param widht: How far."
        size: int
        def __init__(self, width: int | None = None) -> None: "Make a a row."
        @property
        def length(self) -> int: "The lenght."
__all__ = ["pad", "Row"]
""",
)
SIGNATURES = (
    "pad(data, width[, fill=1[, mode]]) -> list[int]",
    "pad[T: (int, str)](self, data: list[T], /, widht: int = 2, *rest, mode='a,b', **more)",
    "pad([data, ]width=<none>, ..., (a, b), \\*args)\npad(ops.Base)\npad",
)

REST_PAGES = (
    """\
Calcualte `pad` <x>`_
=====================

.. currentmodule:: ops
.. opdoc: ignore[typo]

+-----+----------+
| a   | recieved |
+-----+----------+

See :func:`ops.padd` and the the `Calcualte`_ |name| [1]_::

    import ops
    ops.pad([1], widht=2)

.. code-block:: python
   :linenos:

   >>> from ops import pad, Row
   >>> Row().gone(pad(1,

.. autosummary::

   pad
.. literalinclude:: ../gone.py
""",
)

MARKDOWN_PAGES = (
    """\
---
title: A
---
# Calcualte [a link](gone.md#top) and [teh other] (x)

<!-- opdoc: ignore[typo] -->
| a | recieved |
|---|---|

1. An {func}`ops.padd` is is `ops.pad(1, widht=2)` $x$ <b>seperate</b>
   ```{code-cell} python
   :tags: [raises-exception]
   %time import ops as o
   o.pad([1], widht=2)
   ```

Changes
-------
:::{note}
> ~~~pycon
> >>> from ops import *
:::
""",
)

NOTEBOOKS = (
    r"""{"nbformat": 4, "metadata": {"kernelspec": {"language": "python"}}, "cells": [
{"cell_type": "markdown", "source": ["# Calcualte \u00e9 \"it\"\n", "a array is is ```\t\\"]},
{"cell_type": "code", "outputs": [], "source": "!ls\nimport ops\nops.pad(1, widht=2)"}]}""",
)

SCRIPTS = (
    '''\
"""
Calcualte it
============
"""
import ops

# %%
# A array is is :func:`ops.padd`::
#
#     recieved
def run(rows):  # opdoc: ignore[typo]
    """Seperate them."""
    return ops.pad(rows, widht=2)

# %% [markdown]
"""## Teh end"""
run(1, 2)
''',
)

ATTACHED = (
    '''\
def parts(text):
    return {line.split(":")[0].strip(): line for line in text.split("\\n") if line}

COMMON = parts("""
    data: The values to calcualte.
    width: The lenght. Default: 2.
""")
TAIL = "Returns:\\n    %(what)s" % {"what": "A array."}

def pad(data, width=1): ...

add_docstr(pad, r"""pad(data, widht=1) -> list

Args:
    {data}
    {width}

.. function:: pad(data, other) -> list
   :noindex:
""".format(**COMMON) + TAIL.replace("A", f"{COMMON!s:.1}"))
for name in ("a", "b"):
    add_newdoc("ops", "Row", (name, "Seperate {rows}."))
pad.__doc__ += " Teh end."
''',
)
