#pragma once

// The fork server's side of runner/warm/driver.hpp and of queue.h.

#include <sys/resource.h>
#include <sys/wait.h>

#include "effects.h"
#include "queue.h"

/// The descriptors that a driver is started with.
enum { input, output, errors, shared_file, request_pipe, reply_pipe, filter_file, queue_file };

enum Phase { awaiting_request, staged, running };

/// Lives in memory that the server and its children share. Only one of them works at a time.
struct Requests {
  int copies[reply_pipe + 1];  ///< Of those descriptors, where the program will not close them.
  struct RunQueue* queue;
  const char* next_request;
  char* next_result;
  long batch_cpu;

  enum Phase phase;
  char line[4096];
  long line_size;
  long input_size;
  bool depends_on_start;
  /// The output ends at its offset, and what follows is an earlier run's. Emptying the file would
  /// free its page, and cost more than most runs do.
  bool has_stale_output;

  unsigned char* shared;
  long shared_size;
  const char* shared_start;  ///< What the staged run is to find there.
  long shared_start_size;
  char shared_as_given[];
};

static char* put_text(char* end, const char* text) {
  while (*text != '\0') *end++ = *text++;
  return end;
}

static char* put_digits(char* end, long number) {
  if (number >= 10) end = put_digits(end, number / 10);
  *end = (char)('0' + number % 10);
  return end + 1;
}

static void say(int pipe, const char* words, const long* numbers, int count) {
  char line[128];
  char* end = put_text(line, words);
  for (int i = 0; i < count; ++i) end = put_digits(put_text(end, " "), numbers[i]);
  *end++ = '\n';
  call(SYS_write, pipe, (long)line, end - line, 0);
}

static long cpu_in(const struct rusage* usage) {
  return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 + usage->ru_utime.tv_usec +
         usage->ru_stime.tv_usec;
}

/// Waits until gauntlet has staged a run, or ends the process with the pipe.
static void await_request(struct Requests* self) {
  self->line_size =
      call(SYS_read, self->copies[request_pipe], (long)self->line, sizeof self->line, 0);
  if (self->line_size <= 0) leave(0);
  self->next_request = self->queue->requests;
  self->next_result = self->queue->results;
  self->batch_cpu = 0;
  self->input_size = -1;
  self->depends_on_start = self->has_stale_output = false;
  copy(self->shared_as_given, self->shared, self->shared_size);
  self->shared_start = self->shared_as_given;
  self->shared_start_size = self->shared_size;
  self->phase = staged;
}

static void empty_stream(int stream) {
  call(SYS_ftruncate, stream, 0, 0, 0);
  call(SYS_lseek, stream, 0, SEEK_SET, 0);
}

static long output_size(const struct Requests* self) {
  return call(SYS_lseek, self->copies[output], 0, self->has_stale_output ? SEEK_CUR : SEEK_END, 0);
}

/// Before anyone sees the output other than through its descriptor.
static void cut_stale_output(struct Requests* self) {
  if (self->has_stale_output) call(SYS_ftruncate, self->copies[output], output_size(self), 0, 0);
  self->has_stale_output = false;
}

static void rewind_input_and_shared(struct Requests* self) {
  call(SYS_lseek, self->copies[input], 0, SEEK_SET, 0);
  copy(self->shared, self->shared_start, self->shared_start_size);
  copy(self->shared + self->shared_start_size, 0, self->shared_size - self->shared_start_size);
  self->phase = staged;
}

/// Takes back a run that was begun.
static void stage_again(struct Requests* self) {
  empty_stream(self->copies[output]);
  empty_stream(self->copies[errors]);
  self->has_stale_output = false;
  rewind_input_and_shared(self);
}

static void stage_from_queue(struct Requests* self) {
  const struct QueuedRequest* request = (const struct QueuedRequest*)self->next_request;
  const char* line = (const char*)(request + 1);
  const char* text = line + request->line_size;
  copy(self->line, line, self->line_size = request->line_size);
  call(SYS_pwrite64, self->copies[input], (long)text, request->input_size, 0);
  if (self->input_size < 0 || request->input_size < self->input_size) {
    call(SYS_ftruncate, self->copies[input], request->input_size, 0, 0);
  }
  self->input_size = request->input_size;
  self->shared_start = text + request->input_size;
  self->shared_start_size = request->shared_size;
  self->next_request = self->shared_start + request->shared_size;
  rewind_input_and_shared(self);
}

static char* copy_stream(int stream, long size, char* to) {
  if (size > 0) call(SYS_pread64, stream, (long)to, size, 0);
  return to + size;
}

/// Records a run that exited, and stages the next. False if the batch ends with this run.
static bool go_on_in_queue(struct Requests* self, int status, long cpu, long peak) {
  enum { longest_batch_cpu = 10000 };  // gauntlet times a batch as one run, and has a budget.
  struct RunQueue* queue = self->queue;
  self->batch_cpu += cpu;
  if (queue->result_count >= queue->request_count || self->batch_cpu > longest_batch_cpu ||
      self->depends_on_start) {
    return false;
  }
  const long printed = output_size(self);
  const long complained = call(SYS_lseek, self->copies[errors], 0, SEEK_END, 0);
  struct QueuedResult* result = (struct QueuedResult*)self->next_result;
  char* end = (char*)(result + 1);
  if (printed + complained + self->shared_size > queue->results + sizeof queue->results - end) {
    return false;
  }
  *result = (struct QueuedResult){status, cpu, peak, printed, complained};
  end = copy_stream(self->copies[output], printed, end);
  end = copy_stream(self->copies[errors], complained, end);
  call(SYS_lseek, self->copies[output], 0, SEEK_SET, 0);
  self->has_stale_output = true;
  if (complained > 0) empty_stream(self->copies[errors]);
  copy(end, self->shared, self->shared_size);
  self->next_result = end + self->shared_size;
  ++queue->result_count;
  stage_from_queue(self);
  return true;
}

/// `status` is as `wait` gives it.
static void reply_with_run(struct Requests* self, int status, long cpu, long peak) {
  const long numbers[] = {WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status), cpu, peak,
                          self->depends_on_start};
  cut_stale_output(self);
  self->phase = awaiting_request;
  say(self->copies[reply_pipe], WIFEXITED(status) ? "exit" : "signal", numbers, 4);
}
