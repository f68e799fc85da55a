#include "runner/process/limits.hpp"

#include <fmt/format.h>

namespace gauntlet {

std::string describe(Bytes size) {
  const auto in = [&](Bytes unit) {
    return static_cast<double>(size.count) / static_cast<double>(unit.count);
  };
  if (size >= mebibytes(1)) return fmt::format("{:.6g} MiB", in(mebibytes(1)));
  if (size >= kibibytes(1)) return fmt::format("{:.4g} KiB", in(kibibytes(1)));
  return fmt::format("{} bytes", size.count);
}

}  // namespace gauntlet
