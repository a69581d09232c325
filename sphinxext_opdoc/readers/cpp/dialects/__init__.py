"""The registry dialects. To add one, write a file with a `Dialect` and list it here."""

from sphinxext_opdoc.readers.cpp.dialects import cann, mxnet, tvm

DIALECTS = (cann.DIALECT, mxnet.DIALECT, tvm.DIALECT)
