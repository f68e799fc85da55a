#include "generator/guide/observation.hpp"

#include <algorithm>
#include <cstring>

#include "generator/guide/record.h"

namespace gauntlet {

std::size_t record_size(bool with_places) {
  return sizeof(RunRecord) + (with_places ? record_places * sizeof(PlaceRecord) : 0);
}

std::string blank_record(std::uint64_t work_limit, bool with_places) {
  std::string start(offsetof(RunRecord, previous), '\0');
  const std::uint32_t flag = with_places ? 1 : 0;
  std::memcpy(&start[offsetof(RunRecord, work_limit)], &work_limit, sizeof work_limit);
  std::memcpy(&start[offsetof(RunRecord, with_places)], &flag, sizeof flag);
  return start;
}

Observation read_record(std::string_view memory) {
  if (memory.size() < sizeof(RunRecord)) return {};
  RunRecord record;
  std::memcpy(&record, memory.data(), sizeof record);
  Observation seen{.work = record.work, .cut_short = record.work > record.work_limit};
  for (std::uint32_t edge = 0; edge < record_edges; ++edge) {
    if (record.edges[edge] != 0) seen.edges.push_back({edge, record.edges[edge]});
  }
  for (const ComparisonRecord& slot : record.comparisons) {
    if (slot.site == 0) continue;
    seen.numbers.push_back({slot.site,
                            slot.times_equal,
                            slot.times_unequal > 0,
                            {slot.closest[0], slot.closest[1]},
                            {slot.sample[0], slot.sample[1]}});
  }
  for (const WordRecord& slot : record.words) {
    const auto text = [&](int side) {
      return std::string(slot.text[side], std::min<int>(slot.size[side], record_word_bytes));
    };
    if (slot.site != 0) seen.words.push_back({slot.site, slot.agreeing, text(0), text(1)});
  }
  for (std::size_t at = sizeof record; at + sizeof(PlaceRecord) <= memory.size();
       at += sizeof(PlaceRecord)) {
    PlaceRecord slot;
    std::memcpy(&slot, &memory[at], sizeof slot);
    if (slot.place != 0) seen.places.push_back({slot.place, slot.hits});
  }
  return seen;
}

}  // namespace gauntlet
