#include "runner/toolchain/products.hpp"

#include <algorithm>
#include <sstream>

#include "runner/process/digest.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// Every product gets it, since a confined linker may not have been allowed to set it.
void add_run_bit(const fs::path& file) {
  fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
}

std::string hash_of_file(const fs::path& file) {
  return Digest().add(Content::of_file(file)).hex();
}

}  // namespace

void place_sources(const Sources& sources, const fs::path& folder) {
  for (const SourceFile& file : sources.files) {
    const fs::path copy = folder / file.name.copy;
    if (fs::exists(copy)) continue;
    const bool is_binary = sources.executable.size() > Bytes{};
    write_file(copy, is_binary ? sources.executable : Content(file.text));
    if (file.executable || is_binary) add_run_bit(copy);
  }
  for (const auto& [name, content] : sources.data) {
    if (!fs::exists(folder / name)) write_file(folder / name, content);
  }
}

Words collect_products(const fs::path& workspace, const Sources& sources, const fs::path& folder) {
  Words products;
  for (fs::recursive_directory_iterator entry(workspace), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
    if (entry->is_symlink() || !entry->is_regular_file()) continue;
    const std::string name = entry->path().lexically_relative(workspace);
    const Content content = Content::of_file(entry->path());
    const auto is_this = [&](const SourceFile& source) {
      return source.name.copy == name && source.text == content.head(source.text.size() + 1);
    };
    const bool is_data = sources.data.contains(name) &&
                         Digest().add(sources.data.at(name)).hex() == hash_of_file(entry->path());
    if (is_data || std::ranges::any_of(sources.files, is_this)) continue;
    write_file(folder / name, content);
    add_run_bit(folder / name);
    products.push_back(name);
  }
  return products;
}

bool has_links(const fs::path& folder) {
  return std::any_of(fs::recursive_directory_iterator(folder), {},
                     [](const fs::directory_entry& entry) { return entry.is_symlink(); });
}

std::optional<Words> movable_products(const fs::path& folder) {
  bool movable = !has_links(folder);
  Words products;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_symlink() || !entry.is_regular_file()) continue;
    add_run_bit(entry.path());
    products.push_back(entry.path().lexically_relative(folder));
    const std::string path = folder;
    std::string window;
    Content::of_file(entry.path()).for_each_piece([&](std::string_view piece) {
      window.erase(0, window.size() - std::min(window.size(), path.size())).append(piece);
      movable = movable && !mentions(window, path);
    });
  }
  return movable ? std::optional(products) : std::nullopt;
}

void store_products(Cache& cache, const std::string& key, const Words& products,
                    const fs::path& folder) {
  std::string list;
  for (const std::string& name : products) {
    const std::string hash = hash_of_file(folder / name);
    cache.put_file(hash, folder / name);
    list.append(hash).append(1, '\0').append(name).append(1, '\0');
  }
  cache.put(key, list);
}

bool restore_products(const Cache& cache, const std::string& key, const fs::path& folder) {
  const auto list = cache.get(key);
  if (!list) return false;
  std::istringstream fields(*list);
  for (std::string hash, name;
       std::getline(fields, hash, '\0') && std::getline(fields, name, '\0');) {
    const fs::path file = folder / name;
    fs::create_directories(file.parent_path());
    if (!cache.get_file(hash, file) || hash_of_file(file) != hash) return false;
    add_run_bit(file);
  }
  return true;
}

void open_to_sandbox(const TemporaryFolder& folder) {
  // Only root hands a program to another user.
  if (::geteuid() != 0) return;
  const auto open_up = [](const fs::path& path) {
    if (fs::is_symlink(path)) return;
    const bool runs = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
    // By its group, so that other users of the machine cannot read it. That fails only in a
    // namespace of one user, who then runs the program too.
    if (::lchown(path.c_str(), -1, nobody) != 0) return;
    fs::permissions(path, static_cast<fs::perms>(runs ? 0750 : 0640));
  };
  open_up(folder.path());
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) open_up(entry.path());
}

}  // namespace gauntlet
