#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

/// Joins the separate letters that macOS stores into Hangul syllables, as in Unicode's NFC.
std::string composed_hangul(std::string_view utf8);

/// The parts of a name that a course site gave to a student's file or folder.
struct SiteName {
  std::string student;  ///< "Kim Minsu".
  std::string owner;    ///< The same for all of one student's files, and for no one else's.
  std::string file;     ///< What the student called it. Empty for a folder or a receipt.
};

/// Reads the names in exports from Moodle, Canvas and Blackboard.
std::optional<SiteName> read_site_name(std::string_view name);

/// Whether a file is what a teacher or a site keeps beside the submissions, such as a grade sheet.
bool is_paperwork(std::string_view name);

}  // namespace gauntlet
