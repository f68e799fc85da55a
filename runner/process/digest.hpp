#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "runner/process/content.hpp"

namespace gauntlet {

/// A cryptographic hash of a list of parts. Where one part ends and the next begins counts.
class Digest {
 public:
  Digest();
  ~Digest();
  Digest& add(std::string_view part);
  Digest& add(const Content& part);
  std::string hex() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet
