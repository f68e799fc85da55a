#include "runner/process/digest.hpp"

#include <sodium.h>

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/process/errors.hpp"

namespace gauntlet {

/// BLAKE2b over each part's length and bytes.
struct Digest::State {
  crypto_generichash_state hash;

  void absorb(std::string_view bytes) {
    crypto_generichash_update(&hash, reinterpret_cast<const unsigned char*>(bytes.data()),
                              bytes.size());
  }
  void begin_part(std::uint64_t size) { absorb(fmt::format("{}:", size)); }
};

Digest::Digest() : state_(std::make_unique<State>()) {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw JudgeError("cannot initialise libsodium");
  crypto_generichash_init(&state_->hash, nullptr, 0, crypto_generichash_BYTES);
}

Digest::~Digest() = default;

Digest& Digest::add(std::string_view part) {
  state_->begin_part(part.size());
  state_->absorb(part);
  return *this;
}

Digest& Digest::add(const Content& part) {
  state_->begin_part(part.size().count);
  part.for_each_piece([this](std::string_view piece) { state_->absorb(piece); });
  return *this;
}

std::string Digest::hex() const {
  crypto_generichash_state finished = state_->hash;
  std::array<unsigned char, crypto_generichash_BYTES> bytes{};
  crypto_generichash_final(&finished, bytes.data(), bytes.size());
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace gauntlet
