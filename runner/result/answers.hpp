#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runner/process/limits.hpp"
#include "runner/result/format_used.hpp"
#include "runner/result/verdict.hpp"

// The results of the commands that end in no Report. codec.hpp explains `fields`.

namespace gauntlet {

/// Of `solve`.
struct Solved {
  std::string problem;
  std::string answer;

  void fields(auto& field) { field("answer", answer); }
};

/// Of `validate`.
struct Validated {
  struct Fault {
    std::optional<int> line;
    std::string message;

    void fields(auto& field) {
      field("line", line);
      field("message", message);
    }
  };
  struct Input {
    std::string path;
    bool legal = true;
    std::vector<Fault> violations;

    void fields(auto& field) {
      field("path", path);
      field("legal", legal);
      field("violations", violations);
    }
  };

  std::string problem;
  std::vector<Input> inputs;

  void fields(auto& field) { field("inputs", inputs); }
};

struct WrittenCase {
  std::filesystem::path path;  ///< Of its input.
  std::string scenario;
  std::uint64_t bytes = 0;

  void fields(auto& field) {
    field("path", path);
    field("scenario", scenario);
    field("bytes", bytes);
  }
};

/// Of `generate`.
struct Generated {
  std::string problem;
  std::filesystem::path folder;
  std::uint64_t seed = 0;
  std::vector<WrittenCase> cases;

  void fields(auto& field) {
    field("seed", seed);
    field("cases", cases);
  }
};

/// Of `generate --against`.
struct GeneratedAgainst {
  struct Break {
    std::string path;  ///< Of the submission.
    Verdict verdict = Verdict::wrong_answer;
    bool flaky = false;

    void fields(auto& field) {
      field("path", path);
      field("verdict", verdict);
      field("flaky", flaky);
    }
  };
  struct Case : WrittenCase {
    std::vector<Break> breaks;

    void fields(auto& field) {
      WrittenCase::fields(field);
      field("breaks", breaks);
    }
  };
  struct Target {
    std::string path;
    std::string name;
    std::string language;
    Verdict verdict = Verdict::accepted;
    std::string message;
    bool ran = true;

    void fields(auto& field) {
      field("path", path);
      field("language", language);
      field("verdict", verdict);
      field("message", message);
    }
  };

  std::string problem;
  std::filesystem::path folder;
  std::uint64_t seed = 0;
  std::string sandbox;
  std::vector<Case> cases;
  std::vector<Target> submissions;
  std::vector<std::string> survivors;

  void fields(auto& field) {
    field("seed", seed);
    field("sandbox", sandbox);
    field("cases", cases);
    field("submissions", submissions);
    field("survivors", survivors);
  }
};

/// Of `problems`.
struct ProblemList {
  struct Item {
    std::string name;
    std::string description;

    void fields(auto& field) {
      field("name", name);
      field("description", description);
    }
  };
  struct Entry {
    std::string name;
    std::optional<std::string> number;  ///< On Baekjoon Online Judge.
    std::string title;
    std::optional<std::chrono::milliseconds> time_limit;  ///< Nothing when it is derived.
    Bytes memory_limit;
    std::vector<Item> scenarios;
    std::vector<Item> properties;
    std::vector<Item> mistakes;

    void fields(auto& field) {
      field("name", name);
      field("number", number);
      field("title", title);
      field("time_limit_ms", time_limit);
      field("memory_limit_kib", memory_limit);
      field("scenarios", scenarios);
      field("properties", properties);
      field("mistakes", mistakes);
    }
  };

  std::optional<std::string> problem;  ///< When one was asked for.
  std::vector<Entry> problems;

  void fields(auto& field) { field("problems", problems); }
};

/// Of `doctor`.
struct Checkup {
  struct Check {
    std::string name;
    bool works = false;
    std::string detail;

    void fields(auto& field) {
      field("name", name);
      field("works", works);
      field("detail", detail);
    }
  };

  std::string version;
  std::optional<std::string> sandbox;  ///< Nothing when none works.
  std::vector<Check> sandboxes;
  std::vector<Check> languages;

  void fields(auto& field) {
    field("version", version);
    field("sandbox", sandbox);
    field("sandboxes", sandboxes);
    field("languages", languages);
  }
};

/// Of `init`.
struct NewProblem {
  std::string problem;
  std::filesystem::path folder;
  std::vector<std::filesystem::path> files;

  void fields(auto& field) { field("files", files); }
};

/// Of `export`.
struct Exported {
  std::string problem;
  std::filesystem::path folder;
  std::size_t cases = 0;
  std::size_t counterexamples = 0;
  std::vector<std::string> notes;

  void fields(auto& field) {
    field("folder", folder);
    field("cases", cases);
    field("counterexamples", counterexamples);
    field("notes", notes);
  }
};

/// Of any command that ended before it had a result.
struct Refusal {
  std::string error;
  int status = 0;

  void fields(auto& field) {
    field("error", error);
    field("status", status);
  }
};

using Answer = std::variant<Solved, Validated, Generated, GeneratedAgainst, ProblemList, Checkup,
                            NewProblem, Exported, Inferred, Refusal>;

std::string to_json(std::string_view command, const Answer& answer);

}  // namespace gauntlet
