#include "runner/sandbox/fork_server.hpp"

#include "reference/embedded.hpp"

namespace gauntlet {

EmbeddedFiles fork_server_files();

std::string_view fork_server_object() { return content_of(fork_server_files(), "fork_server.o"); }

std::string_view fork_server_library() { return content_of(fork_server_files(), "fork_server.so"); }

}  // namespace gauntlet
