#pragma once

#include <string_view>

namespace gauntlet {

/// Starts a JVM; a class path and a class follow. Garbage is collected before the heap outgrows its
/// first size, and then it grows in small steps, so garbage alone breaks no memory limit.
inline constexpr std::string_view jvm_command =
    "java -XX:+UseSerialGC -XX:-UsePerfData -Xms{heap_mib}m -Xmn16m "
    "-XX:MinHeapFreeRatio=10 -Xss{stack_kib}k -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1";

}  // namespace gauntlet
