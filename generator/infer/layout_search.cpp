#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "generator/infer/layout.hpp"

// The cheapest description wins: a layout costs bits for each of its parts, and for all that it
// leaves unexplained in the samples. Blocks grow a node at a time, cheapest first, over all samples
// at once. A repeat's body is grown in the same way on its first rounds, and then tried on the
// rest.

namespace gauntlet::infer {
namespace {

constexpr double line_bits = 2;
constexpr double field_bits = 2;
constexpr double repeat_bits = 2;
constexpr double least_repeat_bits = repeat_bits + 1 + line_bits + field_bits;
/// Layouts this much dearer than the best are still worth showing to the trusted program.
constexpr double margin_bits = 16;
constexpr std::size_t most_candidates = 14;
constexpr std::int64_t work_for_an_effort = 450'000;
constexpr std::size_t most_scalars = 12;

/// A block as far as it has grown.
struct Partial {
  std::vector<Node> nodes;
  double bits = 0;      ///< Of the nodes.
  double surprise = 0;  ///< Of what they read.
  std::vector<Cursor> cursors;
  std::vector<NodeId> scope;  ///< The fields that may be counts.
  std::size_t own_scope = 0;  ///< Those from here on are the block's own.
  std::vector<NodeId> used;
  NodeId next_id = 1;
  bool is_outermost = false;
  bool awaits_repeats = false;  ///< It is queued again, to be grown by repeats only if need be.

  double total() const { return bits + surprise; }
  bool is_finished() const {
    return std::all_of(cursors.begin(), cursors.end(), std::mem_fn(&Cursor::at_end));
  }
};

struct PricedCount {
  Count count;
  double bits = 0;
  std::string sentinel;
};

bool could_end_a_list(std::string_view word) {
  static const std::set<std::string_view> words{"0", "-1", "#", "*", ".", "END", "end", "0.0"};
  return words.contains(word);
}

bool is_plain(const Count& count) {
  return count.kind == Count::Kind::fixed ||
         (count.kind == Count::Kind::scaled && count.factor == 1 && count.offset == 0);
}

/// Every way in which the fields in scope may state a count.
std::vector<PricedCount> written_counts(const Partial& block, int depth) {
  using enum Count::Kind;
  std::vector<PricedCount> counts;
  double passed_over = 0;
  for (std::size_t place = 0; place < block.scope.size(); ++place) {
    const NodeId field = block.scope[place];
    const bool is_used = std::count(block.used.begin(), block.used.end(), field) > 0;
    const double bits = 1 + (is_used ? 1.5 : passed_over) + (place < block.own_scope ? 0.5 : 0);
    if (!is_used) passed_over += 0.1;
    counts.push_back({{scaled, field}, bits});
    counts.push_back({{scaled, field, no_node, 1, -1}, bits + 2});
    counts.push_back({{scaled, field, no_node, 1, 1}, bits + 4});
    counts.push_back({{scaled, field, no_node, 2}, bits + 3.5});
    counts.push_back({{scaled, field, no_node, 2, -1}, bits + 7});
    counts.push_back({{scaled, field, no_node, 3}, bits + 6});
    counts.push_back({{power, field}, bits + 6});
    counts.push_back({{power, field, no_node, 1, -1}, bits + 7});
    counts.push_back({{product, field, field}, bits + 6});
    if (place == 0) continue;
    counts.push_back({{sum, block.scope[place - 1], field}, bits + 5});
    counts.push_back({{product, block.scope[place - 1], field}, bits + 5});
  }
  if (depth > 0) counts.push_back({{index}, 4});
  return counts;
}

class LayoutSearch {
 public:
  explicit LayoutSearch(const WordRoles& roles) : roles_(roles) {}

  std::vector<Candidate> run(std::span<const Sample> samples) {
    Partial start{.is_outermost = true};
    for (const Sample& sample : samples) start.cursors.push_back({&sample});
    Node text{.kind = Node::Kind::line, .id = 2, .parts = {{.id = 3, .type = Node::Type::text}}};
    Node lines{.kind = Node::Kind::repeat, .id = 1, .count = {Count::Kind::open}, .parts = {text}};
    const Partial last_resort = *extended(start, lines, 24, 4);

    // Short bodies come first. What they achieve bounds the costlier search for long ones.
    std::vector<Partial> finished{last_resort};
    for (const Effort effort :
         {Effort{3, 1, 1}, Effort{12, 3, 1}, Effort{40, 6, 2}, Effort{120, 12, 3}}) {
      effort_ = effort;
      // Each has work of its own, or chance layouts with short bodies would use it all up.
      most_work_ += work_for_an_effort;
      std::vector<Partial> better = grow(start, 0, finished.front().total() + margin_bits);
      if (better.empty()) continue;
      if (work_ < most_work_ || better.front().total() < finished.front().total())
        finished = std::move(better);
    }
    std::vector<Candidate> found;
    found.reserve(finished.size());
    for (Partial& block : finished) {
      found.push_back(
          {{.kind = Node::Kind::input, .id = 0, .parts = std::move(block.nodes)}, block.total()});
    }
    return found;
  }

 private:
  using Queue = std::multimap<double, Partial>;
  /// How many bodies are tried for a repeat, at each depth.
  using Effort = std::array<std::size_t, 3>;

  /// At depth 0, the blocks that read all samples to their end. Deeper, any block is a body.
  std::vector<Partial> grow(const Partial& start, int depth, double most_bits) {
    const std::size_t most_blocks = depth == 0 ? breadth_ * most_candidates : effort_[depth - 1];
    Queue queue{{0, start}};
    std::map<std::vector<std::size_t>, std::size_t> visits;
    std::vector<Partial> found;
    while (!queue.empty() && found.size() < most_blocks) {
      Partial block = std::move(queue.extract(queue.begin()).mapped());
      if (block.total() > most_bits) break;
      if (block.awaits_repeats) {
        if (work_ < most_work_) add_repeats(block, depth, most_bits, queue);
        continue;
      }
      const bool is_finished = block.is_finished();
      std::vector<std::size_t> place;
      place.reserve(block.cursors.size());
      for (const Cursor& cursor : block.cursors) place.push_back(cursor.line);
      if (++visits[place] > breadth_ * (depth == 0 ? 4 : 3) && !(depth == 0 && is_finished))
        continue;
      if (depth == 0 && is_finished) most_bits = std::min(most_bits, block.total() + margin_bits);
      if (!is_finished && work_ < most_work_ && block.next_id < most_nodes / 2) {
        add_lines(block, depth, queue);
        if (depth < std::ssize(effort_) && block.total() + least_repeat_bits <= most_bits) {
          queue.emplace(block.total() + least_repeat_bits, block)->second.awaits_repeats = true;
        }
      }
      if (depth == 0 ? is_finished : !block.nodes.empty()) found.push_back(std::move(block));
    }
    return found;
  }

  /// The block with one more node, if that fits in every sample.
  std::optional<Partial> extended(const Partial& block, const Node& node, double bits,
                                  NodeId next_id) {
    Reader reader(roles_);
    std::vector<Cursor> cursors;
    bool has_moved = false;
    for (Cursor cursor : block.cursors) {
      const std::size_t before = cursor.line;
      const bool fits = reader.read(node, cursor);
      work_ += std::exchange(reader.work, 0);
      if (!fits) return std::nullopt;
      has_moved |= cursor.line != before;
      if (cursor.at_end() && block.is_outermost) reader.settle(cursor);
      cursors.push_back(cursor);
    }
    if (!has_moved) return std::nullopt;
    work_ += 20;
    Partial longer{block.nodes,        block.bits + bits, block.surprise + reader.surprise,
                   std::move(cursors), block.scope,       block.own_scope,
                   block.used,         next_id,           block.is_outermost};
    longer.nodes.push_back(node);
    note_uses(node, longer.used);
    for (const Node& part : node.parts) {
      if (node.kind == Node::Kind::line && part.is_integer()) longer.scope.push_back(part.id);
    }
    return longer;
  }

  static void note_uses(const Node& node, std::vector<NodeId>& used) {
    if (node.count.field != no_node) used.push_back(node.count.field);
    if (node.count.other != no_node) used.push_back(node.count.other);
    for (const Node& part : node.parts) note_uses(part, used);
  }

  void offer(const Partial& block, const Node& node, double bits, NodeId next_id, Queue& queue) {
    if (auto longer = extended(block, node, bits, next_id)) {
      const double total = longer->total();
      queue.emplace(total, *std::move(longer));
    }
  }

  /// A line is some fields, and then perhaps an array and a field after it.
  void add_lines(const Partial& block, int depth, Queue& queue) {
    Cursor longest;
    for (const Cursor& cursor : block.cursors) {
      if (cursor.at_end()) continue;
      if (!longest.sample || cursor.next().words.size() > longest.next().words.size())
        longest = cursor;
    }
    const std::vector<std::string_view>& words = longest.next().words;
    const bool is_steady =
        std::ranges::all_of(block.cursors,
                            [&](const Cursor& cursor) {
                              return !cursor.at_end() && cursor.next().words.size() == words.size();
                            }) &&
        words.size() <= 5;
    const NodeId id = block.next_id;
    const auto field = [&](NodeId own, std::size_t word) {
      const bool is_numeric = looks_numeric(words[std::min(word, words.size() - 1)]);
      return Node{.id = own, .type = is_numeric ? Node::Type::number : Node::Type::string};
    };
    const Node text{.id = id + 1, .type = Node::Type::text};
    offer(block, {.kind = Node::Kind::line, .id = id, .parts = {text}}, 8, id + 2, queue);
    if (depth > 0) offer(block, {.kind = Node::Kind::choice, .id = id}, 6, id + 1, queue);

    Node line{.kind = Node::Kind::line, .id = id};
    Partial head{.scope = block.scope, .own_scope = block.own_scope, .used = block.used};
    for (std::size_t leading = 0; leading <= std::min(words.size(), most_scalars); ++leading) {
      const NodeId next = id + 1 + static_cast<NodeId>(leading);
      const double bits = line_bits + field_bits * static_cast<double>(leading);
      if (leading == words.size()) offer(block, line, bits, next, queue);
      if (leading <= 3) {
        work_ += 2 * std::ssize(head.scope);
        for (const PricedCount& count : array_counts(head, depth, words, leading)) {
          const std::size_t length = words.size() - leading;
          const std::int64_t after =
              static_cast<std::int64_t>(length) - longest.evaluate(count.count);
          if (count.count.is_written() && after != 0 && after != 1) continue;
          Node listed = line;
          listed.parts.push_back(
              {Node::Kind::array, next, count.count, count.sentinel, {field(next + 1, leading)}});
          // Two or three words are as likely to be fields that happen to match a count.
          const double doubt = length <= 1 ? 3 : length == 2 || (length == 3 && depth > 0) ? 2 : 0;
          const bool is_fluke = is_steady && count.count.is_written() && !is_plain(count.count);
          const double array_bits = bits + field_bits + count.bits + doubt + (is_fluke ? 3 : 0);
          offer(block, listed, array_bits, next + 2, queue);
          if (count.count.field == no_node || count.bits > 3) continue;
          listed.parts.push_back(field(next + 2, words.size()));
          offer(block, listed, array_bits + field_bits + 3, next + 3, queue);
        }
      }
      line.parts.push_back(field(next, leading));
      if (leading == words.size() || !line.parts.back().is_integer()) continue;
      head.scope.push_back(next);
      longest.counts[next] = count_in(words[leading]);
    }
  }

  static std::vector<PricedCount> array_counts(const Partial& head, int depth,
                                               const std::vector<std::string_view>& words,
                                               std::size_t leading) {
    std::vector<PricedCount> counts = written_counts(head, depth);
    // A count on the array's own line comes right before it, or else is rare.
    for (PricedCount& count : counts) count.bits += leading > 0 && count.bits > 2 ? 2 : 0;
    const auto length = static_cast<std::int64_t>(words.size() - leading);
    // The columns of a short row mostly mean different things.
    if (length >= 4) counts.push_back({{.offset = length}, length <= 7 ? 13.0 : 7.0});
    if (length >= 1 && looks_numeric(words.back())) counts.push_back({{Count::Kind::open}, 7});
    if (length >= 2 && could_end_a_list(words.back())) {
      counts.push_back({{Count::Kind::sentinel}, 8, std::string(words.back())});
    }
    return counts;
  }

  static std::vector<PricedCount> repeat_counts(const Partial& block, int depth) {
    std::vector<PricedCount> counts = written_counts(block, depth);
    if (depth == 0) counts.push_back({{Count::Kind::open}, 11});
    const Cursor& first = block.cursors.front();
    if (first.at_end()) return counts;
    const std::span<const Line> rest = std::span(*first.sample).subspan(first.line);
    const auto unlike = std::find_if(rest.begin() + 1, rest.end(), [&](const Line& line) {
      return line.words.size() != rest.front().words.size() || line.follows_blank;
    });
    const std::int64_t alike = unlike - rest.begin();
    if (alike >= 3) counts.push_back({{.offset = alike}, 11});
    // The rounds of the repeat around it may share those lines out.
    const std::int64_t shares =
        depth > 0 && !block.scope.empty() ? first.counts[block.scope.back()] : 0;
    if (shares > 1 && alike % shares == 0 && alike >= 3 * shares)
      counts.push_back({{.offset = alike / shares}, 11});

    const auto closes = [](const Line& line) {
      return std::all_of(line.words.begin(), line.words.end(), could_end_a_list);
    };
    const auto closing = std::find_if(rest.begin() + 1, rest.end(), closes);
    const Line& last = rest.back();
    if (closing != rest.end() && closing->text != last.text) {
      counts.push_back({{Count::Kind::sentinel}, 9, std::string(closing->text)});
    }
    if (rest.size() > 1 && (closes(last) || depth == 0)) {
      counts.push_back(
          {{Count::Kind::sentinel}, closes(last) ? 5.0 : 17.0, std::string(last.text)});
    }
    return counts;
  }

  void add_repeats(const Partial& block, int depth, double most_bits, Queue& queue) {
    // Counts that are zero in the same samples start their bodies at the same places.
    std::map<std::vector<bool>, std::vector<Partial>> bodies;
    for (const PricedCount& count : repeat_counts(block, depth)) {
      std::vector<bool> enters;
      std::int64_t most_rounds = 0;
      std::int64_t least_rounds = INT64_MAX;
      for (const Cursor& cursor : block.cursors) {
        const std::int64_t left = std::ssize(*cursor.sample) - static_cast<int>(cursor.line);
        const int closing = count.count.kind == Count::Kind::sentinel ? 1 : 0;
        const auto rounds =
            count.count.is_written() ? cursor.evaluate(count.count) : left - closing;
        if (rounds < 0 || rounds > left) break;
        enters.push_back(rounds > 0);
        most_rounds = std::max(most_rounds, rounds);
        least_rounds = std::min(least_rounds, rounds);
      }
      if (enters.size() < block.cursors.size() || most_rounds == 0) continue;
      if (!bodies.contains(enters)) {
        bodies[enters] =
            grow(body_start(block, enters), depth + 1, most_bits - block.total() - repeat_bits);
      }
      for (const Partial& body : bodies[enters]) {
        if (work_ > most_work_) return;
        const Node repeat{Node::Kind::repeat, block.next_id, count.count, count.sentinel,
                          body.nodes};
        // One count for rows and columns is common, and one for two repeats is not.
        double bits = repeat_bits + count.bits + body.bits + (most_rounds == 1 ? 2 : 0);
        // Lines that only look alike are better kept apart, each with bounds of its own.
        const bool joins_two = count.count.kind == Count::Kind::sum ||
                               (count.count.field != no_node && count.count.offset > 0);
        if (joins_two) bits += body.bits + 1;
        if (count.count.factor > 1 && least_rounds == most_rounds) bits += 3;
        for (const Node& node : body.nodes) {
          std::vector<NodeId> inner;
          note_uses(node, inner);
          if (std::ranges::count(inner, count.count.field) > 0) bits += node.is_list() ? 7 : 2;
        }
        offer(block, repeat, bits, body.next_id, queue);
      }
    }
  }

  static Partial body_start(const Partial& block, const std::vector<bool>& enters) {
    Partial start{.scope = block.scope,
                  .own_scope = block.scope.size(),
                  .used = block.used,
                  .next_id = block.next_id + 1};
    for (std::size_t sample = 0; sample < enters.size(); ++sample) {
      if (enters[sample]) start.cursors.emplace_back(block.cursors[sample]).index = 1;
    }
    return start;
  }

  const WordRoles& roles_;
  const std::size_t breadth_ = roles_.empty() ? 1 : 3;
  Effort effort_{};
  std::int64_t work_ = 0;
  std::int64_t most_work_ = 0;
};

}  // namespace

std::vector<Candidate> search_layouts(std::span<const Sample> samples, const WordRoles& roles) {
  return LayoutSearch(roles).run(samples);
}

}  // namespace gauntlet::infer
