#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/load/problem_files.hpp"
#include "runner/problem/scoring.hpp"

// Each way in which a problem states its points, read into the one tree. They throw UsageError for
// points that contradict each other, and give nothing where the problem states none.

namespace gauntlet {

/// How `cases` are scored: as gauntlet.yaml says, or else as the package does if they are its own.
std::optional<Scoring> scoring_of(const ProblemFiles& files, const std::vector<std::string>& cases);

/// `points` in gauntlet.yaml, which gives them by pattern to whichever tests are run.
std::optional<Scoring> pattern_scoring(const Yaml& settings, const std::vector<std::string>& cases);

/// The groups of an ICPC package of the type `scoring`, in either version.
std::optional<Scoring> package_scoring(const ProblemFiles& files);

/// The score that a source promises in DOMjudge's way: `@EXPECTED_SCORE@: 60` in a comment.
std::optional<double> domjudge_promise(const std::filesystem::path& source);

/// The points and groups in Polygon's problem.xml.
std::optional<Scoring> polygon_scoring(const ProblemFiles& files);

/// The sum of `parts`, which are worth all that they add up to.
Scoring sum_of(std::string name, std::vector<Scoring> parts);

/// A group that earns as much of `points` as its worst case does.
Scoring all_or_nothing(std::string name, const std::vector<std::string>& cases, double points);

}  // namespace gauntlet
