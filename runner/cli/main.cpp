#include <string>
#include <vector>

#include "runner/cli/dispatch.hpp"

int main(int argc, char** argv) {
  return static_cast<int>(gauntlet::dispatch(std::vector<std::string>(argv + 1, argv + argc)));
}
