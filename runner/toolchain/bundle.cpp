#include "runner/toolchain/bundle.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

void place_file(const fs::path& path, std::string_view bytes, bool executable) {
  write_file(path, bytes);
  if (executable) fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
}

std::string take_field(std::string_view& bundle) {
  std::string field(bundle.substr(0, bundle.find('\0')));
  bundle.remove_prefix(field.size() + 1);
  return field;
}

}  // namespace

std::string bundle_products(const fs::path& workspace, const std::vector<SourceFile>& sources) {
  std::string bundle;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(workspace)) {
    if (entry.is_symlink() || !entry.is_regular_file()) continue;
    const std::string name = entry.path().lexically_relative(workspace);
    const std::string bytes = Content::of_file(entry.path()).text();
    const auto is_this = [&](const SourceFile& source) {
      return source.name.copy == name && source.text == bytes;
    };
    if (std::any_of(sources.begin(), sources.end(), is_this)) continue;
    bundle.append(fmt::format("{1}{0}{2}{0}", '\0', name, bytes.size())).append(bytes);
  }
  return bundle;
}

void unbundle(std::string_view bundle, const fs::path& folder) {
  while (!bundle.empty()) {
    const std::string name = take_field(bundle);
    const std::size_t size = std::stoull(take_field(bundle));
    // A confined linker may not have been allowed to set the run bit.
    place_file(folder / name, bundle.substr(0, size), true);
    bundle.remove_prefix(size);
  }
}

void place_sources(const std::vector<SourceFile>& sources, const fs::path& folder) {
  for (const SourceFile& file : sources) {
    place_file(folder / file.name.copy, file.text, file.executable);
  }
}

void open_to_sandbox(const TemporaryFolder& folder) {
  // Only root hands a program to another user.
  if (::geteuid() != 0) return;
  const auto open_up = [](const fs::path& path) {
    const bool runs = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
    fs::permissions(path, static_cast<fs::perms>(runs ? 0755 : 0644));
  };
  open_up(folder.path());
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) open_up(entry.path());
}

}  // namespace gauntlet
