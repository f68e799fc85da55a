#include "runner/classroom/gradebook.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <regex>
#include <set>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "reference/text/unicode.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/result/score.hpp"

namespace gauntlet {
namespace {

constexpr Bytes largest_gradebook = mebibytes(32);
constexpr std::size_t most_title_rows = 20;

/// The first group of `pattern` in `text`, if it is found. Longer cells are prose.
std::optional<std::string> found_in(const std::string& text, const std::regex& pattern) {
  std::smatch found;
  if (text.size() > 1000 || !std::regex_search(text, found, pattern)) return std::nullopt;
  return found[1].str();
}

/// Moodle's "Participant 123", in any language.
std::optional<std::string> participant_in(const std::string& cell) {
  static const std::regex participant(R"(^[^\d]+(\d+)$)");
  return found_in(cell, participant);
}

/// A name or id without what people write in different ways: case, spaces and punctuation.
std::string bare(const std::string& name) {
  std::string letters = is_utf8(name) ? composed(name) : name;
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  for (char& c : letters) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return letters;
}

/// A spreadsheet takes an id for a number, and drops its leading zeros or adds decimals.
std::string comparable_id(const std::string& id) {
  static const std::regex number(R"(^0*(\d+)(?:[.,]0+)?$)");
  std::string plain = found_in(id, number).value_or(id);
  for (char& c : plain) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return plain;
}

}  // namespace

Gradebook::Gradebook(const std::filesystem::path& file, const std::optional<std::string>& column,
                     const std::string& problem, const std::vector<Submission>& submissions)
    : shown_(printable_line(file.string())) {
  const std::string saved = read_file(file, largest_gradebook);
  if (saved.starts_with("PK\3\4") || saved.starts_with("\xD0\xCF\x11\xE0")) {
    refuse("it is a workbook. Export or save it as CSV");
  }
  start_ = saved.substr(0, 4);
  text_ = decode_text(saved);
  if (text_.find('\0') != std::string::npos) {
    refuse("it is not text, or is UTF-16 with no byte order mark. Save it as CSV in UTF-8");
  }
  find_header();
  read_students();
  choose_column(column, problem);
  read_maximum();
  match(submissions);
}

void Gradebook::refuse(std::string_view reason) const {
  throw UsageError(fmt::format("cannot fill in {}: {}.", shown_, reason));
}

std::string Gradebook::cell(std::size_t row, std::optional<std::size_t> column) const {
  const bool is_there = column && row < rows_.size() && *column < rows_[row].size();
  return is_there ? rows_[row][*column].value : "";
}

std::optional<std::size_t> Gradebook::column_titled(
    std::initializer_list<std::string_view> titles) const {
  for (const std::string_view title : titles) {
    for (std::size_t column = 0; column < rows_[header_].size(); ++column) {
      if (bare(cell(header_, column)) == title) return column;
    }
  }
  return std::nullopt;
}

void Gradebook::find_header() {
  for (const char separator : {',', ';', '\t', '|'}) {
    rows_ = read_sheet(text_, separator_ = separator);
    for (header_ = 0; header_ < std::min(rows_.size(), most_title_rows); ++header_) {
      if (rows_[header_].size() < 2) continue;
      const bool has_names = column_titled({"student", "lastname", "surname"}).has_value();
      id_column_ = column_titled({"identifier", has_names ? "id" : "identifier", "username"});
      is_worksheet_ = id_column_ && id_column_ == column_titled({"identifier"});
      if (id_column_ || (has_names && column_titled({"firstname"}))) return;
    }
  }
  // In another language, Moodle's worksheet is still known by its first column.
  for (const char separator : {',', ';', '\t'}) {
    rows_ = read_sheet(text_, separator_ = separator);
    header_ = 0;
    id_column_ = 0;
    is_worksheet_ = true;
    if (rows_[0].size() > 5 && participant_in(cell(1, 0))) return;
  }
  refuse(
      "no column says who the students are. Expected Moodle's 'Identifier', Canvas's 'Student' and "
      "'ID', or Blackboard's 'Username'");
}

void Gradebook::read_students() {
  const auto whole_name = is_worksheet_ ? std::optional(column_titled({"fullname"}).value_or(1))
                                        : column_titled({"student"});
  const auto first_name = column_titled({"firstname"});
  const auto last_name = column_titled({"lastname", "surname"});
  for (std::size_t row = header_ + 1; row < rows_.size(); ++row) {
    Student student{row, cell(row, id_column_), cell(row, whole_name)};
    if (!whole_name) student.name = cell(row, first_name) + " " + cell(row, last_name);
    if (is_worksheet_) student.id = participant_in(student.id).value_or("");
    if (bare(id_column_ ? student.id : student.name).empty()) {
      const auto is_number = [](const SheetCell& one) { return is_digit(one.value[0]); };
      if (students_.empty() && std::ranges::any_of(rows_[row], is_number)) points_row_ = row;
      continue;
    }
    if (bare(student.name).empty()) student.name = student.id;
    students_.push_back(std::move(student));
  }
  if (students_.empty()) refuse("it lists no students");
}

void Gradebook::choose_column(const std::optional<std::string>& wanted,
                              const std::string& problem) {
  // Canvas ends an assignment's title with "(123)", Blackboard with "|123", Moodle with "(Real)".
  static const std::regex item(R"(^(.*?) *(?:\(\d+\)|(?:\[[^\[]*)?\|\d+|\(Real\))$)");
  std::map<std::size_t, std::string> open;
  std::vector<std::size_t> exact;
  for (std::size_t column = 0; column < rows_[header_].size(); ++column) {
    const std::string title = cell(header_, column);
    const auto name = is_worksheet_ && bare(title) == "grade" ? title : found_in(title, item);
    const bool is_calculated = boost::contains(title, "Pts: up to") ||
                               boost::iends_with(title, "total (Real)") ||
                               (points_row_ && cell(*points_row_, column) == "(read only)");
    if (name && !is_calculated) open[column] = *name;
    const auto is_wanted = [&](const std::string& text) {
      return wanted && bare(text) == bare(*wanted);
    };
    if (is_wanted(title) || (name && is_wanted(*name))) exact.push_back(column);
  }
  std::vector<std::string> titles;
  std::vector<std::size_t> likely;
  for (const auto& [column, name] : open) {
    titles.push_back("'" + printable_line(name) + "'");
    const bool fits = wanted ? boost::icontains(cell(header_, column), *wanted)
                             : open.size() == 1 || bare(name) == bare(problem);
    if (fits) likely.push_back(column);
  }
  if (!exact.empty()) likely = exact;
  if (likely.size() == 1 && likely.front() != id_column_) {
    column_ = likely.front();
    return;
  }
  refuse(fmt::format("{}. Name one with --column{}{}",
                     !wanted ? "it is not clear which column is for these marks"
                             : fmt::format("{} column is called '{}'",
                                           likely.size() < 2 ? "no open" : "more than one",
                                           printable_line(*wanted)),
                     titles.empty() ? "" : ": ", fmt::join(titles, ", ")));
}

void Gradebook::read_maximum() {
  static const std::regex stated(R"(\[[^\d\[]*([\d.,]+)[^\[]*\|\d+$)");
  // Three digits after the mark may as well be thousands.
  static const std::regex decimals(R"(^\d+([.,])(?:\d{1,2}|\d{4,})$)");
  const std::string title = printable_line(cell(header_, column_));
  if (is_worksheet_ && column_titled({"scale"})) {
    refuse(fmt::format("'{}' takes words of a scale, and not points", title));
  }
  std::string most = found_in(cell(header_, column_), stated)
                         .value_or(cell(points_row_.value_or(SIZE_MAX), column_));
  const std::size_t beside = column_titled({"maximumgrade"}).value_or(column_ + 1);
  for (const Student& student : students_) {
    if (is_worksheet_ && most.empty()) most = cell(student.row, beside);
  }
  // Marks are written as the file's other numbers are, or else as its separator suggests.
  decimal_comma_ = separator_ == ';';
  for (std::size_t row = header_ + 1; row < rows_.size(); ++row) {
    for (const SheetCell& other : rows_[row]) {
      if (const auto mark = found_in(other.value, decimals)) decimal_comma_ = mark == ",";
    }
  }
  if (most.empty() && !is_worksheet_ && !points_row_) return;
  static const std::regex plain(R"(^(\d{1,9}(?:[.,](?:\d{1,2}|\d{4,11}))?|\d[.,]\d{1,15}E\+0\d)$)");
  if (!found_in(most, plain)) {
    refuse(fmt::format("'{}' is out of '{}', which is not clearly one number. Write it like 100",
                       title, printable_line(most)));
  }
  std::ranges::replace(most, ',', '.');
  if (const double number = std::stod(most); number > 0) maximum_ = number;
}

/// What a hand-in may be called, when it does not have the site's id in its name.
std::vector<std::string> Gradebook::other_keys(const Student& student) const {
  const auto titled = [&](std::string_view title) {
    return cell(student.row, column_titled({title}));
  };
  const std::string& name = student.name;
  const std::size_t comma = name.find(',');
  const std::string email = titled("emailaddress");
  return {student.id,
          name,
          comma == std::string::npos ? titled("lastname") + titled("firstname")
                                     : name.substr(comma + 1) + name.substr(0, comma),
          email.substr(0, email.find('@')),
          titled("idnumber"),
          titled("studentid"),
          titled("sisuserid"),
          titled("sisloginid")};
}

void Gradebook::match(const std::vector<Submission>& submissions) {
  std::map<std::string, std::set<Student*>> by_id;
  std::map<std::string, std::set<Student*>> by_other;
  for (Student& student : students_) {
    by_id[comparable_id(student.id)].insert(&student);
    for (const std::string& key : other_keys(student)) by_other[bare(key)].insert(&student);
  }
  by_other.erase("");
  // Moodle's gradebook, unlike its worksheet, lacks the number that is in the names of its files.
  const bool has_ids =
      id_column_ && (is_worksheet_ || !column_titled({"lastdownloadedfromthiscourse"}));
  bool any = false;
  for (std::size_t at = 0; at < submissions.size(); ++at) {
    const auto& [name, id] = std::tie(submissions[at].name, submissions[at].student_id);
    const std::string plain = !id.empty() ? name.substr(0, name.rfind(" (" + id + ")"))
                              : by_other.contains(bare(name)) ? name
                                                              : name.substr(0, name.rfind('.'));
    const auto& rows = has_ids && !id.empty() ? by_id[comparable_id(id)] : by_other[bare(plain)];
    if (rows.empty()) continue;
    Student& student = **rows.begin();
    if (rows.size() > 1) {
      refuse(fmt::format("{} fits both row {} and row {}. Use an export with one id for each",
                         printable_line(name), student.row + 1,
                         (*std::next(rows.begin()))->row + 1));
    }
    if (student.submission) {
      refuse(fmt::format("both {} and {} fit {} in row {}. Keep one",
                         printable_line(submissions[*student.submission].name),
                         printable_line(name), printable_line(student.name), student.row + 1));
    }
    if (rows_[student.row].size() > rows_[header_].size() &&
        !rows_[student.row].back().value.empty()) {
      refuse(fmt::format("row {}, of {}, has more cells than the header. Export it again",
                         student.row + 1, printable_line(student.name)));
    }
    student.submission = at;
    any = true;
  }
  if (any) return;
  refuse(
      fmt::format("no hand-in, such as {}, is of a student in its column '{}'. Export both from "
                  "one assignment, with names shown",
                  printable_line(submissions.front().name),
                  printable_line(cell(header_, id_column_.value_or(0)))));
}

std::string Gradebook::filled(const std::vector<SubmissionResult>& results,
                              FilledGradebook& summary) const {
  summary.column = cell(header_, column_);
  std::optional<double> out_of = maximum_;
  for (const SubmissionResult& result : results) out_of = out_of ? out_of : result.max_points;
  summary.out_of = out_of.value_or(100);

  std::string text;
  std::size_t copied = 0;
  std::set<std::size_t> listed;
  for (const Student& student : students_) {
    if (!student.submission) {
      summary.no_handin.push_back(student.name);
      continue;
    }
    listed.insert(*student.submission);
    const SubmissionResult& result = results.at(*student.submission);
    if (!result.score) {
      summary.no_mark.push_back(result.name);
      continue;
    }
    std::string mark = as_points(*result.score * summary.out_of / 100, 2);
    if (decimal_comma_) std::ranges::replace(mark, '.', ',');
    const SheetRow& row = rows_[student.row];
    const std::string before = cell(student.row, column_);
    ++summary.filled;
    if (!before.empty() && is_digit(before.front()) && before != mark) ++summary.replaced;
    // A spreadsheet may leave out the empty cells at the end of a row.
    const SheetCell place =
        column_ < row.size() ? row[column_] : SheetCell{"", row.back().end, row.back().end};
    const bool quote = text_[place.begin] == '"' || mark.find(separator_) != std::string::npos;
    text.append(text_, copied, place.begin - copied);
    text.append(column_ + 1 - std::min(row.size(), column_ + 1), separator_);
    text += quote ? '"' + mark + '"' : mark;
    copied = place.end;
  }
  for (std::size_t at = 0; at < results.size(); ++at) {
    if (!listed.contains(at)) summary.not_listed.push_back(results[at].name);
  }
  return encode_like(start_, text.append(text_, copied));
}

}  // namespace gauntlet
