#include "onnx/defs/schema.h"

namespace ONNX_NAMESPACE {

static const char kCreaseDoc[] = R"DOC(
Folds each row of `sheet` onto itself.

| `side` | Result |
|---|---|
| "left" | The left half lies on top |
| "right" | The right half lies on top |
)DOC";

static std::function<void(OpSchema&)> CreaseGenerator(bool repeats) {
  return [=](OpSchema& schema) {
    schema.SetDoc(kCreaseDoc);
    schema.Input(0, "sheet", "The rows to fold.", "T");
    schema.Output(0, "folded", "The shorter rows.", "T");
    schema.Attr("side", "One of left (default) or right.", AttributeProto::STRING, "left");
    if (repeats) {
      schema.Attr(
          "times", "How often to fold. Defaults to 1.", AttributeProto::INT, static_cast<int64_t>(1));
    }
    schema.TypeConstraint(
        "T", {"tensor(float)", "tensor(double)"}, "Constrain both to float tensors.");
  };
}

ONNX_OPERATOR_SET_SCHEMA(Crease, 1, OpSchema().FillUsing(CreaseGenerator(false)));

ONNX_OPERATOR_SET_SCHEMA(Crease, 4, OpSchema().FillUsing(CreaseGenerator(true)));

} // namespace ONNX_NAMESPACE
