#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reference/text/text.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/context.hpp"
#include "runner/cli/options.hpp"
#include "runner/process/errors.hpp"
#include "runner/report/layout.hpp"

namespace gauntlet {
namespace {

/// The things of one kind that were tried, as both a table and JSON.
struct Checklist {
  std::vector<std::vector<std::string>> rows;
  nlohmann::ordered_json json = nlohmann::ordered_json::array();

  void add(std::string_view name, bool works, const std::string& detail) {
    const bool colour = use_colour();
    rows.push_back({"  " + printable_line(name),
                    works ? inked("works", Ink::good, colour) : inked("missing", Ink::bad, colour),
                    printable_line(detail, 1000)});
    json.push_back({{"name", name}, {"works", works}, {"detail", detail}});
  }
};

ExitStatus run_doctor(const Arguments& arguments) {
  const std::optional<SandboxLevel> wanted = wanted_sandbox(arguments);
  Checklist sandboxes;
  for (const SandboxStatus& status : probe_sandboxes()) {
    sandboxes.add(name_of(status.level), status.works, status.reason);
  }
  std::optional<Sandbox> sandbox;
  try {
    sandbox = Sandbox::choose(wanted);
  } catch (const JudgeError& error) {
    complain(error.what());
  }
  Checklist languages;
  if (sandbox) {
    for (const LanguageStatus& status : Toolchain(*sandbox).probe_languages()) {
      languages.add(status.name, status.works, status.detail);
    }
  }

  if (arguments.has("json")) {
    nlohmann::ordered_json level;
    if (sandbox) level = name_of(sandbox->level());
    print_json("doctor", "",
               {{"version", GAUNTLET_VERSION},
                {"sandbox", level},
                {"sandboxes", sandboxes.json},
                {"languages", languages.json}});
  } else {
    print(fmt::format("gauntlet {}\n\nSandbox: {}\n{}", GAUNTLET_VERSION,
                      sandbox ? name_of(sandbox->level()) : "unavailable",
                      aligned(sandboxes.rows, "<<<")));
    if (sandbox) print("\nLanguages\n" + aligned(languages.rows, "<<<"));
  }
  return sandbox ? ExitStatus::passed : ExitStatus::judge_error;
}

}  // namespace

Command doctor_command() {
  return {.name = "doctor",
          .summary = "Say which sandbox and languages work here, and how to mend the rest",
          .example = "gauntlet doctor",
          .options = {sandbox_option},
          .run = run_doctor};
}

}  // namespace gauntlet
