#pragma once

#include <functional>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "generator/plain/plain.hpp"
#include "runner/judge/judge.hpp"

// A problem and programs that need no process, for testing all that judges and searches.

namespace gauntlet::fakes {

using Numbers = std::vector<int>;
using Behaviour = std::function<Run(const Numbers&)>;

inline Numbers numbers_in(std::string_view input) {
  std::istringstream words{std::string(input)};
  std::size_t count = 0;
  words >> count;
  Numbers numbers(count);
  for (int& number : numbers) words >> number;
  return numbers;
}

inline int sum_of(const Numbers& numbers) { return std::reduce(numbers.begin(), numbers.end()); }

inline Run printing(int answer) { return {.output = Content(std::to_string(answer) + "\n")}; }

inline Run summing(const Numbers& numbers) { return printing(sum_of(numbers)); }

/// Up to 20 numbers from 0 to 100, and their sum.
inline Problem sum_problem() {
  const FormatPtr format = parse_format("N: 1..20\nx[N]: 0..100\n");
  Problem problem{.name = "sum"};
  problem.reference.solve = [](std::string_view input) {
    return summing(numbers_in(input)).output.text();
  };
  problem.checker.validate = [format](std::string_view saved) {
    return validate_input(format, {}, saved);
  };
  problem.generator = plain_generator(format, {});
  return problem;
}

class FakeLauncher : public Launcher {
 public:
  explicit FakeLauncher(Behaviour behaviour) : behaviour_(std::move(behaviour)) {}
  Run run(const RunRequest& asked) override { return behaviour_(numbers_in(asked.input.text())); }

 private:
  Behaviour behaviour_;
};

/// A program that behaves as `cold`, and as `warm` when it is kept warm, if it can be.
inline Contestant contestant(const Behaviour& cold, const Behaviour& warm = {}) {
  Contestant made;
  made.start_cold = [cold](const Limits&) { return std::make_unique<FakeLauncher>(cold); };
  if (warm)
    made.start_warm = [warm](const Limits&) { return std::make_unique<FakeLauncher>(warm); };
  return made;
}

}  // namespace gauntlet::fakes
