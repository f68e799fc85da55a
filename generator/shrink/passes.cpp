#include "generator/shrink/passes.hpp"

#include <algorithm>
#include <utility>

#include "generator/shrink/workbench.hpp"

namespace gauntlet {
namespace {

class PassList {
 public:
  explicit PassList(const Format& format) : format_(format), dimensions_(dimensions_of(format)) {}

  std::vector<Pass> build() && {
    add_cuts("cut ", References::dropped);
    add_slides();
    for (FieldId field = 0; field < format_.fields.size(); ++field) {
      if (is_count(format_, field) || format_.fields[field].kind == Field::Kind::derived) continue;
      add("lower " + name(field), [=](Workbench& bench) { lower_values(bench, field); });
    }
    add_cuts("merge ", References::merged);
    add_cuts("shorten ", References::kept);
    for (const Dimension& dimension : dimensions_) add_sums(dimension);
    for (SequenceId sequence = 1; sequence < format_.sequences.size(); ++sequence) {
      if (format_.sequences[sequence].kind == Sequence::Kind::branch) continue;
      add("sort " + format_.sequences[sequence].count_text,
          [=](Workbench& bench) { sort_items(bench, sequence); });
    }
    for (const Dimension& dimension : dimensions_) add_relabelling(dimension);
    return std::move(passes_);
  }

 private:
  const std::string& name(FieldId field) const { return format_.fields[field].name; }

  void add(std::string title, const std::function<void(Workbench&)>& work) {
    passes_.push_back({std::move(title), [work](Document best, const Offer& offer) {
                         Workbench bench(std::move(best), offer);
                         work(bench);
                       }});
  }

  void add_cuts(const std::string& verb, References references) {
    for (const Dimension& dimension : dimensions_) {
      const bool differs = references == References::merged || !dimension.counted.empty();
      if (references != References::dropped && (dimension.references.empty() || !differs)) continue;
      add(verb + name(dimension.field),
          [=](Workbench& bench) { cut_blocks(bench, dimension, references); });
    }
  }

  void add_slide(const std::string& what, std::vector<FieldId> fields) {
    std::erase_if(fields, [&](FieldId field) { return is_count(format_, field); });
    if (fields.empty()) return;
    add("slide " + what, [fields](Workbench& bench) { slide_values(bench, fields); });
  }

  void add_slides() {
    for (const Dimension& dimension : dimensions_) {
      std::vector<FieldId> fields = dimension.references;
      fields.push_back(dimension.field);
      if (fields.size() > 1) add_slide("within " + name(dimension.field), fields);
    }
    std::vector<FieldId> numbers;
    std::vector<FieldId> letters;
    for (FieldId id = 0; id < format_.fields.size(); ++id) {
      const Field& field = format_.fields[id];
      if (field.kind == Field::Kind::number) numbers.push_back(id);
      if (field.kind == Field::Kind::character) letters.push_back(id);
      if (field.sequence != 0 && field.words.empty() && field.kind != Field::Kind::derived)
        add_slide(field.name, {id});
    }
    add_slide("all numbers", numbers);
    add_slide("all letters", letters);
  }

  void add_sums(const Dimension& dimension) {
    for (FieldId id = 0; id < format_.fields.size(); ++id) {
      const Field& field = format_.fields[id];
      if (field.kind != Field::Kind::number || !field.high.fields().empty() ||
          is_count(format_, id) ||
          own_count(format_.sequences[field.sequence]) != dimension.field) {
        continue;
      }
      add("add up " + field.name,
          [=](Workbench& bench) { add_up_neighbours(bench, dimension, id); });
    }
  }

  void add_relabelling(const Dimension& dimension) {
    const auto is_an_end = [&](FieldId field) {
      return edge_rule(format_.sequences[format_.fields[field].sequence]) != nullptr;
    };
    if (std::none_of(dimension.references.begin(), dimension.references.end(), is_an_end)) return;
    add("relabel " + name(dimension.field),
        [=](Workbench& bench) { relabel_vertices(bench, dimension); });
  }

  const Format& format_;
  std::vector<Dimension> dimensions_;
  std::vector<Pass> passes_;
};

}  // namespace

std::vector<Pass> passes_for(const Format& format) { return PassList(format).build(); }

}  // namespace gauntlet
