#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

/// The parts of a name that a course site gave to a student's file or folder.
struct SiteName {
  std::string student;  ///< "Kim Minsu". Blackboard, and Canvas's anonymous grading, give the id.
  std::string id;       ///< What the site's gradebook knows the student by.
  std::string owner;    ///< The same for all of one student's files, and for no one else's.
  std::string file;     ///< What the student called it. Empty for a folder or a receipt.
  std::string upload;   ///< Canvas's number for the file. Empty for the other sites.
  std::string attempt;  ///< Blackboard's time of handing in. Empty for the other sites.
};

/// Reads the names in exports from Moodle, Canvas and Blackboard.
std::optional<SiteName> read_site_name(std::string_view name);

/// As `read_site_name` for each entry of a class. Names such as hw_1_2024_kim.c have the form of
/// Canvas's, so that form counts only if the class as a whole is what Canvas would export.
std::vector<std::optional<SiteName>> read_site_names(const std::vector<std::string>& names);

/// "main.c" for the "main-1.c" or "main (1).c" that Canvas or a browser makes of a second copy.
std::string without_copy_number(const std::string& file);

/// Whether a file is plainly nobody's hand-in, such as a README or a grade sheet.
bool is_paperwork(std::string_view name);

}  // namespace gauntlet
