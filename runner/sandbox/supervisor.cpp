#include "runner/sandbox/supervisor.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "reference/embedded.hpp"
#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/system.hpp"
#include "runner/sandbox/filter.hpp"
#include "runner/sandbox/inherited_limits.hpp"
#include "runner/sandbox/jail.hpp"
#include "runner/sandbox/view.hpp"
#include "runner/supervisor/channel.hpp"

namespace gauntlet {

EmbeddedFiles supervisor_files();

namespace {

namespace fs = std::filesystem;

/// Not the root of a namespace that only renames one ordinary user, as `unshare -r` makes.
bool is_root() {
  static const bool root = [] {
    if (::geteuid() != 0) return false;
    std::uint64_t inside = 0;
    std::uint64_t outside = 0;
    std::uint64_t users = 0;
    std::ifstream("/proc/self/uid_map") >> inside >> outside >> users;
    return outside == 0 || users > 1;
  }();
  return root;
}

int supervisor_image() {
  static const Descriptor image = sealed_file(supervisor_files().front().content);
  return image.get();
}

/// `right` is S_IROTH or S_IXOTH.
bool is_closed_to_nobody(const fs::path& path, mode_t right) {
  struct stat status = {};
  if (::stat(path.c_str(), &status) != 0) return false;
  return (status.st_mode & (status.st_gid == nobody ? right << 3 : right)) == 0;
}

bool lies_in_closed_folder(fs::path path) {
  while (path.has_relative_path()) {
    path = path.parent_path();
    if (is_closed_to_nobody(path, S_IXOTH)) return true;
  }
  return false;
}

/// Whether the user nobody needs help to reach what the box may use. A jail has its own folders
/// on the way there, which are open.
bool needs_search_right(SandboxLevel level, const Policy& policy, const fs::path& folder) {
  const auto is_out_of_reach = [&](const fs::path& path) {
    std::error_code missing;
    return level != SandboxLevel::jail &&
           (lies_in_closed_folder(path) || lies_in_closed_folder(fs::canonical(path, missing)));
  };
  return is_out_of_reach(folder) ||
         std::ranges::any_of(extra_paths(policy), [&](const fs::path& path) {
           return is_closed_to_nobody(path, S_IROTH) || is_out_of_reach(path);
         });
}

void describe_view(const std::vector<ShownPath>& view, const fs::path& folder,
                   supervisor::Setup& setup) {
  std::string rules;
  const auto add = [&](char sign, const fs::path& path) { rules += sign + path.native() + '\0'; };
  for (const ShownPath& shown : view) {
    add('+', shown.real);
    for (const fs::path& hole : shown.holes) add('-', shown.real / hole);
  }
  add('+', "/proc");
  add('+', fs::canonical(folder));
  if (rules.size() >= setup.view.size()) throw JudgeError("the sandbox has too many paths to show");
  std::ranges::copy(rules, setup.view.begin());
}

supervisor::Setup setup_for(const Sandbox& sandbox, const Policy& policy, const fs::path& folder) {
  const bool restricted = sandbox.level() == SandboxLevel::restricted;
  supervisor::Setup setup{
      .is_scratch = !policy.workspace,
      .leave_root = is_root(),
      .keep_search_right = is_root() && needs_search_right(sandbox.level(), policy, folder),
      .fence_signals = restricted && sandbox.landlock_version() < landlock_scopes_signals,
      .mark_executable = restricted};
  folder.native().copy(setup.folder.data(), setup.folder.size() - 1);
  if (policy.seed) fs::absolute(*policy.seed).native().copy(setup.seed.data(), PATH_MAX - 1);
  if (restricted) describe_view(view_for(sandbox, policy), folder, setup);

  const FilterOptions options{
      .confines = sandbox.level() != SandboxLevel::none,
      .may_start_processes = policy.may_start_processes,
      .may_link = policy.may_link,
      .guard_status = restricted,
      .guard_length = restricted && sandbox.landlock_version() < landlock_guards_length,
      .watch_memory = addresses_are_limited(),
      .watch_threads = threads_are_limited()};
  setup.mediates = options.needs_mediator();
  const Filter& filter = box_filter(options);
  if (filter.size() > setup.filter.size()) throw JudgeError("the seccomp filter is too long");
  std::ranges::copy(filter, setup.filter.begin());
  setup.filter_length = static_cast<std::uint16_t>(filter.size());
  setup.pass = supervisor_pass();
  return setup;
}

/// Gives the user nobody what root has put into a workspace.
void hand_over_files(const fs::path& workspace) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(workspace, error), end; !error && entry != end;
       entry.increment(error)) {
    checked(::lchown(entry->path().c_str(), nobody, nobody), "hand a file to the user nobody");
  }
}

/// The command's own settings, then those of the fixed set that it leaves alone.
std::vector<std::string> environment_for(const CommandLine& command, const fs::path& folder) {
  std::vector<std::string> environment = command.environment;
  const auto add = [&](std::string_view name, std::string_view value) {
    const auto sets_it = [&](const std::string& setting) { return setting.starts_with(name); };
    if (std::ranges::none_of(environment, sets_it)) environment.emplace_back(name).append(value);
  };
  add("PATH=", "/usr/local/bin:/usr/bin:/bin");
  add("LANG=", "C.UTF-8");
  add("HOME=", folder.native());
  add("TMPDIR=", folder.native());
  return environment;
}

}  // namespace

Supervisor::Supervisor(const Sandbox& sandbox, const Policy& policy)
    : hands_over_files_(policy.workspace && is_root()), complaints_(memory_file()) {
  if (policy.workspace) {
    folder_ = *policy.workspace;
  } else {
    folder_ = sandbox.level() == SandboxLevel::jail ? jail_scratch : scratch_.emplace().path();
  }
  launch(sandbox, policy);
  std::vector<int> descriptors;
  if (sandbox.level() == SandboxLevel::restricted) {
    descriptors.push_back(ruleset_.emplace(sandbox, policy, folder_).descriptor());
  }
  send(supervisor::bytes_of(setup_for(sandbox, policy, folder_)), descriptors);
  receive();
}

void Supervisor::launch(const Sandbox& sandbox, const Policy& policy) {
  std::array<int, 2> ends{};
  checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "make a channel");
  channel_ = Descriptor(ends[0]);
  const Descriptor its_end(ends[1]);
  const Descriptor nothing(checked(::open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"));

  const std::array descriptors{nothing.get(), nothing.get(), complaints_.get(), its_end.get(),
                               supervisor_image()};
  std::vector<std::string> words;
  if (sandbox.level() == SandboxLevel::jail) words = jail_command(sandbox, policy, is_root());
  words.push_back(path_of(descriptors.size() - 1));
  process_.emplace(words, descriptors);
}

void Supervisor::start(const CommandLine& command, std::span<const int> descriptors,
                       const Limits& limits, supervisor::Manner manner) {
  program_ = command.words.at(0);
  const supervisor::Request request{limits, static_cast<std::uint32_t>(command.words.size()),
                                    manner};
  std::string message(supervisor::bytes_of(request));
  const auto append = [&](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) message.append(text, 0, text.find('\0')).push_back('\0');
  };
  append(command.words);
  append(environment_for(command, folder_));
  if (message.size() > supervisor::max_command_bytes) {
    throw JudgeError(fmt::format("cannot run {}: its command is longer than {}",
                                 printable_line(program_),
                                 describe(Bytes{supervisor::max_command_bytes})));
  }
  if (hands_over_files_) hand_over_files(folder_);
  send(message, descriptors);
}

void Supervisor::tell(supervisor::Order order) { send(supervisor::bytes_of(order), {}); }

std::uint64_t Supervisor::ask(supervisor::Order order) {
  Pipe pipe;
  send(supervisor::bytes_of(order), std::array{pipe.writer.get()});
  pipe.writer = {};
  std::uint64_t answer = 0;
  if (TEMP_FAILURE_RETRY(::read(pipe.reader.get(), &answer, sizeof answer)) <= 0) fail_as_lost();
  return answer;
}

Run Supervisor::finish() {
  const supervisor::Reply& reply = last_reply_ = receive();
  return {.ending = reply.ending, .code = reply.code, .usage = reply.usage, .killed = reply.killed};
}

void Supervisor::allow_reading(const Descriptor& file) {
  if (ruleset_) ruleset_->allow_reading(path_of(file.get()));
}

void Supervisor::send(std::string_view message, std::span<const int> descriptors) {
  if (supervisor::send_message(channel_.get(), message, descriptors)) return;
  if (errno == EPIPE || errno == ECONNRESET) fail_as_lost();
  fail_to("reach the supervisor");
}

supervisor::Reply Supervisor::receive() {
  supervisor::Reply reply;
  auto received = supervisor::receive_message(channel_.get(), &reply, sizeof reply);
  if (received.size != sizeof reply) fail_as_lost();
  for (Descriptor& folder : received.descriptors)
    working_folder_ = WorkingFolder(std::move(folder));
  if (reply.error == 0) return reply;
  const std::string action =
      program_.empty()
          ? reply.action.data()
          : fmt::format("run {}: cannot {}", printable_line(program_), reply.action.data());
  errno = reply.error;
  fail_to(action);
}

void Supervisor::fail_as_lost() const {
  const std::string complaint = read_start(complaints_, kibibytes(1));
  if (complaint.empty()) throw JudgeError("the sandbox's supervisor was killed");
  throw JudgeError(printable_line(complaint.substr(0, complaint.find('\n')), complaint.size()));
}

}  // namespace gauntlet
