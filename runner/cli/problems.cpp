#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reference/text/text.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/context.hpp"
#include "runner/cli/options.hpp"
#include "runner/load/builtin.hpp"
#include "runner/report/layout.hpp"
#include "runner/search/properties.hpp"

namespace gauntlet {
namespace {

using Listing = nlohmann::ordered_json;

Listing listing_of(const Problem& problem, const BuiltinProblem* builtin) {
  Listing listing = {{"name", problem.name},
                     {"number", builtin ? Listing(builtin->number) : Listing()},
                     {"title", problem.title},
                     {"time_limit_ms", problem.limits.time.count()},
                     {"memory_limit_kib", problem.limits.memory.count / 1024},
                     {"scenarios", Listing::array()},
                     {"properties", Listing::array()},
                     {"mistakes", Listing::array()}};
  if (problem.derive_time_limit) listing["time_limit_ms"] = nullptr;
  const auto add = [&](const char* list, const std::string& name, const std::string& description) {
    listing[list].push_back({{"name", name}, {"description", description}});
  };
  for (const Scenario& one : problem.generator.scenarios)
    add("scenarios", one.name, one.description);
  for (const Property& one : properties_of(problem)) add("properties", one.name, one.description);
  for (const Mistake& one : problem.checker.mistakes) add("mistakes", one.id, one.message);
  return listing;
}

std::string describe_listing(const Listing& listing) {
  const auto text_of = [](const Listing& value) {
    return printable_line(value.get<std::string>());
  };
  const Listing& time = listing["time_limit_ms"];
  std::string text = fmt::format(
      "{}{}: {}; {}, {}\n", inked(text_of(listing["name"]), Ink::strong, use_colour()),
      listing["number"].is_null() ? "" : " (Baekjoon " + text_of(listing["number"]) + ")",
      text_of(listing["title"]),
      time.is_null() ? "time from the jury's solutions"
                     : fmt::format("{:g} s", time.get<double>() / 1000),
      describe(kibibytes(listing["memory_limit_kib"].get<std::uint64_t>())));
  for (const char* list : {"scenarios", "properties", "mistakes"}) {
    std::vector<std::vector<std::string>> rows;
    for (const Listing& item : listing[list]) {
      rows.push_back({"    " + text_of(item["name"]), text_of(item["description"])});
    }
    if (!rows.empty()) text += fmt::format("  {}\n{}", list, aligned(rows, "<<"));
  }
  return text;
}

ExitStatus run_problems(const Arguments& arguments) {
  Listing listings = Listing::array();
  if (const auto word = arguments.operand(0)) {
    listings.push_back(listing_of(Context(arguments).problem(), find_builtin(*word)));
  } else {
    for (const BuiltinProblem& builtin : builtin_problems()) {
      listings.push_back(listing_of(load_builtin(builtin), &builtin));
    }
  }
  if (arguments.has("json")) {
    const std::string name = arguments.operand(0) ? listings[0]["name"].get<std::string>() : "";
    print_json("problems", name, {{"problems", listings}});
    return ExitStatus::passed;
  }
  for (const Listing& listing : listings)
    print((has_printed() ? "\n" : "") + describe_listing(listing));
  return ExitStatus::passed;
}

}  // namespace

Command problems_command() {
  return {.name = "problems",
          .operands = "[PROBLEM]",
          .most_operands = 1,
          .summary = "List the problems with their scenarios, properties and known mistakes",
          .example = "gauntlet problems snake",
          .options = {sandbox_option},
          .run = run_problems};
}

}  // namespace gauntlet
