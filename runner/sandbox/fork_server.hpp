#pragma once

#include <string_view>

namespace gauntlet {

/// fork_server.c as an object file, to link into a program. It does nothing in a cold run.
std::string_view fork_server_object();

/// The same as a shared library, to preload into a program that others have linked.
std::string_view fork_server_library();

}  // namespace gauntlet
