#include "reference/embedded.hpp"

#include <stdexcept>
#include <string>

namespace gauntlet {

std::string_view content_of(EmbeddedFiles files, std::string_view path) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.content;
  }
  throw std::logic_error("this build lacks its copy of " + std::string(path));
}

}  // namespace gauntlet
