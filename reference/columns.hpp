#pragma once

#include <vector>

#include "reference/format/document.hpp"

namespace gauntlet {

/// One member of every record, as a document's column. An enum is in its field's order of choices.
template <typename Record, typename Value>
Column column_of(const std::vector<Record>& records, Value Record::*member) {
  Column column;
  column.reserve(records.size());
  for (const Record& record : records) column.push_back(static_cast<std::int64_t>(record.*member));
  return column;
}

}  // namespace gauntlet
