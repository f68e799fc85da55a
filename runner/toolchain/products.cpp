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

void place_sources(const std::vector<SourceFile>& sources, const fs::path& folder) {
  for (const SourceFile& file : sources) {
    if (fs::exists(folder / file.name.copy)) continue;
    write_file(folder / file.name.copy, file.text);
    if (file.executable) add_run_bit(folder / file.name.copy);
  }
}

Words collect_products(const fs::path& workspace, const std::vector<SourceFile>& sources,
                       const fs::path& folder) {
  Words products;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(workspace)) {
    if (entry.is_symlink() || !entry.is_regular_file()) continue;
    const std::string name = entry.path().lexically_relative(workspace);
    const Content content = Content::of_file(entry.path());
    const auto is_this = [&](const SourceFile& source) {
      return source.name.copy == name && source.text == content.head(source.text.size() + 1);
    };
    if (std::any_of(sources.begin(), sources.end(), is_this)) continue;
    write_file(folder / name, content);
    add_run_bit(folder / name);
    products.push_back(name);
  }
  return products;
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
