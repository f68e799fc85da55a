#pragma once

namespace gauntlet {

/// From now on SIGINT, SIGTERM and SIGHUP make every run, present or future, throw Interrupted,
/// and a closed pipe or an oversized file is a failed write instead of a signal.
void catch_interrupts();

bool interrupted();
void throw_if_interrupted();

/// For `poll`: a descriptor that becomes readable, and stays so, once the user has asked to stop.
int interrupt_descriptor();

}  // namespace gauntlet
