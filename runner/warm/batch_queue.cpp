#include "runner/warm/batch_queue.hpp"

#include <algorithm>
#include <climits>
#include <cstring>

#include "runner/sandbox/fork_server/queue.h"
#include "runner/warm/launcher.hpp"

namespace gauntlet {

std::string request_line(const RunRequest& request) {
  std::string line = "r";
  const auto add = [&](char kind, const std::string& word) {
    line.append(1, kind).append(word, 0, word.find('\0')).push_back('\0');
  };
  for (const std::string& argument : request.arguments) add('a', argument);
  for (const std::string& setting : request.environment) add('e', setting);
  if (line.size() > PIPE_BUF) throw CannotKeepWarm("its arguments are too long");
  return line;
}

bool same_shape(const RunRequest& one, const RunRequest& other) {
  const auto name = [](std::string_view setting) { return setting.substr(0, setting.find('=')); };
  return one.arguments.size() == other.arguments.size() &&
         std::ranges::equal(one.environment, other.environment, {}, name, name);
}

BatchQueue::BatchQueue() : memory_(Bytes{sizeof(RunQueue)}) {}

RunQueue& BatchQueue::queue() const { return *reinterpret_cast<RunQueue*>(memory_.bytes().data()); }

void BatchQueue::allow_reuse_of_process(bool allowed) {
  queue().may_reuse_process = allowed ? 1 : 0;
}

void BatchQueue::fill(std::span<const RunRequest> requests) {
  const auto can_go_together = [&](const RunRequest& request) {
    return request.files.empty() && request.wanted.empty() && same_shape(request, requests.front());
  };
  std::span<char> room = queue().requests;
  const auto put = [&](std::string_view bytes) {
    room = room.subspan(bytes.copy(room.data(), bytes.size()));
  };
  queued_ = 0;
  for (const RunRequest& request : requests.subspan(1)) {
    if (queued_ == worth_queueing_ || !can_go_together(requests.front()) ||
        !can_go_together(request)) {
      break;
    }
    const std::string line = request_line(request);
    const std::size_t input_size = request.input.size().count;
    if (sizeof(QueuedRequest) + line.size() + input_size + request.shared.size() > room.size())
      break;
    const QueuedRequest sizes{static_cast<std::uint32_t>(line.size()),
                              static_cast<std::uint32_t>(input_size),
                              static_cast<std::uint32_t>(request.shared.size())};
    put({reinterpret_cast<const char*>(&sizes), sizeof sizes});
    put(line);
    put(request.input.text());
    put(request.shared);
    ++queued_;
  }
  queue().request_count = static_cast<std::uint32_t>(queued_);
  queue().result_count = 0;
}

std::vector<Run> BatchQueue::results(std::size_t shared) {
  // The program can write here too.
  const std::size_t count = std::min<std::size_t>(queue().result_count, queued_);
  std::string_view rest(queue().results, sizeof queue().results);
  const auto take = [&](std::size_t size) {
    if (size > rest.size()) throw CannotKeepWarm("it writes to its driver's memory");
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  };
  std::vector<Run> runs;
  runs.reserve(count + 1);
  while (runs.size() < count) {
    QueuedResult result{};
    std::memcpy(&result, take(sizeof result).data(), sizeof result);
    const std::chrono::microseconds cpu(std::int64_t{result.cpu_microseconds});
    runs.push_back({.code = static_cast<int>(result.status),
                    .usage = {cpu, cpu, kibibytes(result.peak_kibibytes)},
                    .output = Content(std::string(take(result.output_size))),
                    .errors = std::string(take(result.errors_size)),
                    .shared = std::string(take(shared))});
  }
  if (queued_ > 0) worth_queueing_ = std::max(2 * count + 1, worth_queueing_ / 2);
  return runs;
}

}  // namespace gauntlet
