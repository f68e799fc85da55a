#include "runner/sandbox/working_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>

#include "runner/process/system.hpp"

namespace gauntlet {

Descriptor WorkingFolder::open_parent(const std::filesystem::path& name) const {
  Descriptor folder(::fcntl(top_.get(), F_DUPFD_CLOEXEC, 0));
  for (const auto& part : name.parent_path()) {
    if (part == ".." || part == "/") return {};
    folder = Descriptor(::openat(folder.get(), part.c_str(), O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  }
  return folder;
}

void WorkingFolder::put(const std::vector<WorkingFile>& files) const {
  constexpr std::string_view action = "put a file into a program's folder";
  for (const WorkingFile& file : files) {
    const bool is_folder = file.name.ends_with('/');
    const std::filesystem::path name = file.name.substr(0, file.name.size() - (is_folder ? 1 : 0));
    const Descriptor parent = open_parent(name);
    const std::string last = name.filename();
    ::unlinkat(parent.get(), last.c_str(), 0);  // It may be a link from the policy's seed.
    if (is_folder) ::mkdirat(parent.get(), last.c_str(), ACCESSPERMS);
    const int flags = is_folder ? O_DIRECTORY : O_CREAT | O_EXCL | O_WRONLY;
    const Descriptor made(
        checked(::openat(parent.get(), last.c_str(), flags | O_NOFOLLOW | O_CLOEXEC, 0), action));
    // The program may be another user, whom the umask must not shut out.
    checked(::fchmod(made.get(), is_folder ? ACCESSPERMS : DEFFILEMODE), action);
    if (!is_folder && !write_all(made.get(), file.content)) fail_to(action);
  }
}

std::vector<WorkingFile> WorkingFolder::take(const std::vector<std::string>& names) const {
  std::vector<WorkingFile> files;
  for (const std::string& name : names) {
    Descriptor file(::openat(open_parent(name).get(),
                             std::filesystem::path(name).filename().c_str(),
                             O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status = {};
    if (::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
    files.push_back({name, Content(read_start(file, size_of(file)))});
  }
  return files;
}

void WorkingFolder::mark_unchanged() const {
  const std::array<timespec, 2> never{};
  // A root that lacks CAP_FOWNER fails here, and then only tidies more often than it need.
  ::futimens(top_.get(), never.data());
}

bool WorkingFolder::was_changed() const {
  struct stat status = {};
  checked(::fstat(top_.get(), &status), "look at a program's folder");
  return status.st_mtim.tv_sec != 0;
}

}  // namespace gauntlet
