struct FoldParam : public dmlc::Parameter<FoldParam> {
  int step;
  bool wrap;
  DMLC_DECLARE_PARAMETER(FoldParam) {
    DMLC_DECLARE_FIELD(step).set_default(2).describe("How many rows are added together.");
    DMLC_DECLARE_FIELD(wrap).set_default(false).describe(
        "Whether a short last group is filled up "
        "from the first rows.");
  }
};

#define REGISTER_FOLD(name)                                    \
  NNVM_REGISTER_OP(name)                                       \
      .set_attr_parser(ParamParser<FoldParam>)                 \
      .add_argument("sheet", "NDArray-or-Symbol", "The rows.") \
      .add_arguments(FoldParam::__FIELDS__())

REGISTER_FOLD(fold_rows)
    .describe(R"code(Adds up each group of ``step`` rows.

Example::

  fold_rows([[1], [2], [3], [4]], step=2) = [[3], [7]]

)code" ADD_FILELINE);

REGISTER_FOLD(quantized_fold_rows)
    .describe("Adds up each group of int8 rows, without overflow.");
