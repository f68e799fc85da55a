#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "generator/infer/statement.hpp"
#include "generator/infer/table.hpp"

namespace gauntlet::infer {

/// The field that each variable of a statement stands for, or `no_node`.
using Matching = std::vector<NodeId>;

/// The matching under which the statement best fits the samples, and its score in bits: its claims
/// hold, its lists are lists, and it names the fields in their order.
std::pair<double, Matching> best_matching(const Table& table, const Statement& statement,
                                          const std::vector<Claim>& claims);

/// Whether a claim bounds one variable by a number.
bool is_plain_bound(const Claim& claim);

/// Subtasks bound a variable many times. The widest bound on each side is the problem's own.
std::vector<Claim> without_subtasks(const std::vector<Claim>& claims);

/// The last field that a claim names, if it can be checked as that field is read.
NodeId subject_of(const Table& table, const Claim& claim, const Matching& matching);

/// The first of the `most` first values of `subject` for which a claim is false.
std::optional<std::size_t> exception_to(const Table& table, const Claim& claim, NodeId subject,
                                        const Matching& matching, std::size_t most = SIZE_MAX);

}  // namespace gauntlet::infer
