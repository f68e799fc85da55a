#include "runner/session/infer.hpp"

#include "runner/load/loose.hpp"
#include "runner/process/errors.hpp"
#include "runner/session/guess.hpp"

namespace gauntlet {

Inferred infer_format(const InferRequest& request, Listener& listener) {
  Hints hints{.statement = request.statement ? read_statement_file(*request.statement) : ""};
  const LooseSamples loose = read_loose_samples(request.samples, hints.statement);
  hints.samples = loose.samples;
  Problem problem;
  std::optional<Sandbox> sandbox;
  if (request.program) {
    listener.begin("Building the trusted program");
    problem = loose_problem({.trusted = *request.program}, loose,
                            Toolchain(sandbox.emplace(Sandbox::choose(request.sandbox))),
                            [&](std::string_view message) { listener.warn(message); });
    for (const LooseSample& sample : hints.samples) problem.reference.solve(sample.input);
  }
  listener.begin("Guessing the input format");
  try {
    const Guess guess = guess_for(problem, hints, sandbox ? &*sandbox : nullptr, nullptr);
    Inferred inferred{guess.used(guess.format.cautious)};
    if (guess.format.readings.back() != guess.format.cautious)
      inferred.format.widest = guess.format.readings.back();
    for (const std::string& note : guess.format.notes) listener.warn(note);
    if (guess.format.readings.front() != guess.format.cautious) {
      listener.warn(
          "This keeps all that the samples have in common, and some of it will be chance. Widen it "
          "by the statement, or give --statement FILE.");
    }
    return inferred;
  } catch (const CannotGuess& error) {
    throw UsageError(error.what());
  }
}

}  // namespace gauntlet
