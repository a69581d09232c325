#include "graph/operator_reg.h"

namespace ge {
/**
 * @brief Mixes two images, pixel by pixel: mix = base * (1 - ratio) + tint * ratio.
 *
 * @par Inputs:
 * Four inputs, including:
 * @li base: A tensor of type float16 or float32. The image underneath.
 * @li tint: A tensor with the same shape as "base". The image on top.
 * @li mask: An optional tensor of type bool. Where it is false, "base" shows through.
 *
 * @par Attributes:
 * @li ratio: An optional float. The share of "tint". Defaults to 0.25.
 * @li data_format: An optional string. Either "NCHW" or "NHWC". Defaults to "NCHW".
 *
 * @par Outputs:
 * mix: A tensor with the same shape as "base".
 *
 * @attention Constraints:
 * @li The ratio must satisfy 0 <= ratio <= 1.
 * @li Images are not broadcast.
 */
REG_OP(Blend)
    .INPUT(base, TensorType({DT_FLOAT16, DT_FLOAT}))
    .INPUT(tint, TensorType({DT_FLOAT16, DT_FLOAT}))
    .OPTIONAL_INPUT(mask, TensorType({DT_BOOL}))
    .OUTPUT(mix, TensorType({DT_FLOAT16, DT_FLOAT}))
    .ATTR(ratio, Float, 0.25)
    .ATTR(data_format, String, "NCHW")
    .OP_END_FACTORY_REG(Blend)

/**
 * @brief Darkens an image.
 */
REG_OP(Shade)
    .INPUT(image, TensorType({DT_FLOAT}));
}  // namespace ge
