#include <nanobind/nanobind.h>

#include "roll.h"

namespace nb = nanobind;
using namespace nb::literals;

NB_MODULE(tinycore, m) {
  m.def(
      "roll",
      &tinyops::roll,
      nb::arg(),
      "shift"_a = 1,
      nb::kw_only(),
      "wrap"_a = true,
      nb::sig("def roll(data: list, /, shift: int = 1, *, wrap: bool = True) -> list"),
      R"doc(
        Move the elements along.

        Args:
            data (list): The values to move.
            shift (int, optional): How many places each one goes. Default: ``1``.
            wrap (bool, optional): Whether those that fall off the end come back at the start.

        Returns:
            list: The moved values.
      )doc");
}
