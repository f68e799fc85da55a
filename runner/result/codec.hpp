#pragma once

#include <chrono>
#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "runner/process/errors.hpp"
#include "runner/result/json.hpp"

// Values to JSON and back. A value describes itself once, by naming each member that is stored:
//
//   void fields(auto& field) { field("cpu_ms", usage.cpu); }
//
// A member is a number, a string, a path, a duration (milliseconds in JSON), Bytes (KiB), a
// Verdict, another such value, or an optional or a vector of these. One that a document lacks keeps
// its default, so a new member needs no new schema. This header is slow to compile: keep it out of
// others.

namespace gauntlet {

using Json = nlohmann::ordered_json;

/// Hands `field` the name and the member of each of a value's fields.
template <typename Value, typename Field>
  requires requires(Value value, Field field) { value.fields(field); }
void each_field(Value& value, Field field) {
  value.fields(field);
}

void each_field(Limits& limits, auto field) {
  field("time_ms", limits.time);
  field("memory_kib", limits.memory);
  field("output_kib", limits.output);
}

template <typename Value>
concept HasFields = requires(Value value) { each_field(value, [](const char*, auto&) {}); };

struct Codec {
  static Json encode(Verdict verdict) { return code_of(verdict); }
  static Json encode(Bytes bytes) { return bytes.count / 1024; }
  static Json encode(std::chrono::milliseconds time) { return time.count(); }
  static Json encode(std::chrono::microseconds time) { return time.count() / 1000.0; }
  static Json encode(const std::filesystem::path& path) { return path.string(); }

  template <typename Value>
  static Json encode(const std::optional<Value>& value) {
    return value ? encode(*value) : Json();
  }

  template <typename Value>
  static Json encode(const std::vector<Value>& values) {
    Json array = Json::array();
    for (const Value& value : values) array.push_back(encode(value));
    return array;
  }

  template <typename Value>
  static Json encode(const Value& value) {
    if constexpr (HasFields<Value>) {
      Json object = Json::object();
      // The list serves reading too, hence the cast; nothing is changed.
      each_field(const_cast<Value&>(value),
                 [&](const char* key, const auto& member) { object[key] = encode(member); });
      return object;
    } else {
      return value;
    }
  }

  static void decode(const Json& json, Verdict& verdict) {
    if (json.is_null()) return;
    const auto known = verdict_with_code(json.get<std::string>());
    if (!known) throw UsageError("it holds an unknown verdict");
    verdict = *known;
  }
  static void decode(const Json& json, Bytes& bytes) {
    bytes = kibibytes(json.get<std::uint64_t>());
  }
  static void decode(const Json& json, std::chrono::milliseconds& time) {
    time = std::chrono::milliseconds(json.get<std::int64_t>());
  }
  static void decode(const Json& json, std::chrono::microseconds& time) {
    time = std::chrono::microseconds(std::llround(json.get<double>() * 1000));
  }

  template <typename Value>
  static void decode(const Json& json, std::optional<Value>& value) {
    if (!json.is_null()) decode(json, value.emplace());
  }

  template <typename Value>
  static void decode(const Json& json, std::vector<Value>& values) {
    for (const Json& element : json.get_ref<const Json::array_t&>()) {
      decode(element, values.emplace_back());
    }
  }

  template <typename Value>
  static void decode(const Json& json, Value& value) {
    if constexpr (HasFields<Value>) {
      const auto& object = json.get_ref<const Json::object_t&>();
      each_field(value, [&](const char* key, auto& member) {
        if (const auto found = object.find(key); found != object.end()) {
          decode(found->second, member);
        }
      });
    } else {
      json.get_to(value);
    }
  }
};

/// Bytes that are not UTF-8 become U+FFFD.
std::string one_line(const Json& json);

/// An entry of a report's `submissions`: its fields, and those that follow from them.
Json submission_json(const SubmissionResult& result);

/// What a command other than a report's prints: `schema`, `command`, `problem`, then the fields.
template <HasFields Value>
std::string json_document(std::string_view command, const std::optional<std::string>& problem,
                          const Value& value) {
  Json document = {
      {"schema", report_schema}, {"command", command}, {"problem", Codec::encode(problem)}};
  document.update(Codec::encode(value));
  return one_line(document) + '\n';
}

}  // namespace gauntlet
