#include "runner/sandbox/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/system.hpp"
#include "runner/sandbox/view.hpp"

namespace gauntlet {
namespace {

// The kernel that runs us may know more than the headers that we are built with.
struct RulesetAttributes {
  std::uint64_t handled_files = 0;
  std::uint64_t handled_network = 0;
  std::uint64_t scoped = 0;
};
constexpr std::uint64_t right_to_refer = 1 << 13;
constexpr std::uint64_t right_to_truncate = 1 << 14;
constexpr std::uint64_t scope_of_signals = 1 << 1;

constexpr std::uint64_t first_rights = right_to_refer - 1;
constexpr std::uint64_t rights_to_read =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t rights_on_a_file = LANDLOCK_ACCESS_FS_EXECUTE |
                                           LANDLOCK_ACCESS_FS_READ_FILE |
                                           LANDLOCK_ACCESS_FS_WRITE_FILE | right_to_truncate;

std::uint64_t rights_known_to(int version) {
  return first_rights | (version >= 2 ? right_to_refer : 0) |
         (version >= landlock_guards_length ? right_to_truncate : 0);
}

}  // namespace

int kernel_landlock_version() {
  const long version =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return version < 0 ? 0 : static_cast<int>(version);
}

Ruleset::Ruleset(const Sandbox& sandbox, const Policy& policy, const std::filesystem::path& folder)
    : known_rights_(rights_known_to(sandbox.landlock_version())) {
  const RulesetAttributes attributes{
      .handled_files = known_rights_,
      .scoped = sandbox.landlock_version() >= landlock_scopes_signals ? scope_of_signals : 0};
  ruleset_ = Descriptor(static_cast<int>(
      checked(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
              "make a Landlock ruleset")));
  for (ShownPath& shown : view_for(sandbox, policy)) {
    for (auto& hole : shown.holes) hole = shown.real / hole;
    allow_reading_around(shown.real, shown.holes);
  }
  // Runtimes read /proc/self. Landlock itself closes the private parts of other processes.
  allow_reading("/proc");
  for (const char* device : usable_devices) allow(device, rights_on_a_file);
  allow(folder, known_rights_);
}

void Ruleset::allow_reading(const std::filesystem::path& path) { allow(path, rights_to_read); }

/// A rule covers a whole tree and has no exceptions, so each entry beside a hole gets its own.
void Ruleset::allow_reading_around(const std::filesystem::path& path,
                                   const std::vector<std::filesystem::path>& holes) {
  if (std::ranges::none_of(holes, [&](const auto& hole) { return lies_in(hole, path); })) {
    return allow_reading(path);
  }
  if (std::ranges::count(holes, path) > 0) return;
  std::error_code closed;
  for (const auto& entry : std::filesystem::directory_iterator(path, closed)) {
    if (!entry.is_symlink(closed)) allow_reading_around(entry, holes);
  }
}

void Ruleset::allow(const std::filesystem::path& path, std::uint64_t rights) {
  const std::string action = fmt::format("let the sandbox see {}", printable_line(path.string()));
  const Descriptor place(::open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!place && errno == ENOENT) return;
  if (!place) fail_to(action);
  if (!std::filesystem::is_directory(path)) rights &= rights_on_a_file;
  const landlock_path_beneath_attr rule{rights & known_rights_, place.get()};
  checked(::syscall(SYS_landlock_add_rule, ruleset_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
          action);
}

}  // namespace gauntlet
