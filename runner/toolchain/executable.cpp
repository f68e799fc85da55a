#include "runner/toolchain/executable.hpp"

#include <elf.h>
#include <link.h>

#include <cstring>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/language/words.hpp"
#include "runner/process/errors.hpp"

// The linker's name for this program's own ELF header.
extern "C" const ElfW(Ehdr) __ehdr_start;  // NOLINT(bugprone-reserved-identifier)

namespace gauntlet {
namespace {

namespace fs = std::filesystem;
using ElfHeader = ElfW(Ehdr);
using ElfSegment = ElfW(Phdr);

constexpr std::string_view give_the_source = "Pass its source file instead, or compile it here";

template <typename Record>
std::optional<Record> record_at(std::string_view bytes, std::size_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(Record)) return std::nullopt;
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

std::vector<ElfSegment> segments_of(std::string_view head) {
  std::vector<ElfSegment> segments;
  const auto header = record_at<ElfHeader>(head, 0);
  for (std::size_t index = 0; header && index < header->e_phnum; ++index) {
    const auto segment = record_at<ElfSegment>(head, header->e_phoff + index * sizeof(ElfSegment));
    if (segment) segments.push_back(*segment);
  }
  return segments;
}

Words shebang_words(std::string_view head) {
  if (!head.starts_with("#!")) return {};
  return split_words(std::string(lines_of(head).front().substr(2)));
}

bool is_windows_program(std::string_view head) {
  return head.starts_with("MZ") && head.find('\0') != std::string_view::npos;
}

bool is_mach_o(std::string_view head) {
  // A universal binary starts as a Java class does, then has a small count in place of a version.
  constexpr char first_java_version = 45;
  const bool is_universal = head.starts_with(std::string_view("\xCA\xFE\xBA\xBE\0\0\0", 7)) &&
                            head.size() > 7 && head[7] < first_java_version;
  return is_universal || head.starts_with("\xCF\xFA\xED\xFE") ||
         head.starts_with("\xCE\xFA\xED\xFE");
}

}  // namespace

std::optional<std::string> loader_of(std::string_view head) {
  for (const ElfSegment& segment : segments_of(head)) {
    if (segment.p_type != PT_INTERP || segment.p_offset >= head.size()) continue;
    const std::string_view path = head.substr(segment.p_offset, segment.p_filesz);
    return std::string(path.substr(0, path.find('\0')));
  }
  return std::nullopt;
}

void refuse_submission(const fs::path& file, std::string_view complaint) {
  throw UsageError(fmt::format("{} {}", printable_line(file.string()), complaint));
}

bool is_elf(std::string_view head) { return head.starts_with(ELFMAG); }

bool is_foreign_program(std::string_view head) {
  return is_windows_program(head) || is_mach_o(head);
}

std::optional<std::string> interpreter_of(std::string_view head) {
  for (const std::string& word : shebang_words(head)) {
    const std::string name = fs::path(word).filename();
    if (name != "env" && !word.starts_with('-') && !mentions(word, "=")) return name;
  }
  return std::nullopt;
}

void refuse_foreign_binary(const fs::path& file, std::string_view head) {
  const auto refuse_as = [&](std::string_view kind) {
    refuse_submission(file,
                      fmt::format("is {}, which cannot be run here. {}", kind, give_the_source));
  };
  if (is_windows_program(head)) refuse_as("a Windows program");
  if (is_mach_o(head)) refuse_as("a macOS program");
  if (head.starts_with("\xCA\xFE\xBA\xBE")) refuse_as("a compiled Java class");
  if (head.starts_with("PK\x03\x04")) refuse_as("an archive");
}

void check_executable(const fs::path& file, std::string_view head) {
  const auto refuse_with_cure = [&](std::string_view cause) {
    refuse_submission(file, fmt::format("{}. {}", cause, give_the_source));
  };
  if (!is_elf(head)) refuse_with_cure("is not a Linux executable");
  const auto header = record_at<ElfHeader>(head, 0);
  if (!header) refuse_with_cure("is cut short");
  if (header->e_machine != __ehdr_start.e_machine ||
      header->e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS]) {
    refuse_with_cure("was built for another kind of processor");
  }
  if ((header->e_type != ET_EXEC && header->e_type != ET_DYN) || header->e_entry == 0) {
    refuse_with_cure("is an object file or a library, not a linked program");
  }
  const auto segments = segments_of(head);
  if (segments.empty()) refuse_with_cure("is cut short");
  for (const ElfSegment& segment : segments) {
    if (segment.p_filesz > 0 && segment.p_offset + segment.p_filesz > fs::file_size(file)) {
      refuse_with_cure("is cut short");
    }
  }
  check_run_bit(file);
}

void check_run_bit(const fs::path& file) {
  constexpr auto run_bits = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  if ((fs::status(file).permissions() & run_bits) == fs::perms::none) {
    refuse_submission(file, "is not marked as executable. Give it the run bit with chmod +x");
  }
}

void check_interpreter(const fs::path& file, std::string_view head) {
  const auto name = interpreter_of(head);
  if (!name) refuse_submission(file, "does not start with a line such as #!/bin/sh");
  const fs::path first = shebang_words(head).front();
  const auto present = [](const fs::path& path) { return ::access(path.c_str(), X_OK) == 0; };
  const bool found = first.filename() == "env" ? present(fs::path("/usr/bin") / *name) ||
                                                     present(fs::path("/usr/local/bin") / *name)
                                               : first.is_absolute() && present(first);
  if (found) return;
  throw JudgeError(fmt::format("{} is a script for {}, which is not installed. Install it",
                               printable_line(file.string()), printable_line(*name)));
}

void check_libraries(const Sandbox& sandbox, const Program& program, std::string_view head) {
  const auto loader = loader_of(head);
  if (!loader) return;
  const auto refuse_for = [&](std::string_view lack) {
    refuse_submission(program.source,
                      fmt::format("needs a shared library that the system lacks ({}). Install "
                                  "it, link with -static, or pass the source file instead",
                                  printable_line(lack)));
  };
  const bool is_system_loader = loader->starts_with("/lib") || loader->starts_with("/usr/");
  if (!is_system_loader || ::access(loader->c_str(), X_OK) != 0) refuse_for(*loader);

  const Run listing =
      sandbox.open(program.policy)->run({.words = {*loader, "--list", program.entry}}, {}, {});
  const std::string said = listing.errors + listing.output.head(file_head_size);
  for (const std::string_view line : lines_of(said)) {
    if (!mentions(line, "not found") && !mentions(line, "loading shared librar")) continue;
    const std::string lack = replaced(replaced(line, program.entry + ": ", ""),
                                      "error while loading shared libraries: ", "");
    refuse_for(with_original_names(program, lack));
  }
}

}  // namespace gauntlet
