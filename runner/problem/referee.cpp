#include "runner/problem/referee.hpp"

namespace gauntlet {

RunRequest request_for(const TestCase& test) {
  RunRequest request{.input = test.input};
  if (!test.setup) return request;
  request.arguments = test.setup->arguments;
  request.files = files_of(*test.setup);
  return request;
}

}  // namespace gauntlet
