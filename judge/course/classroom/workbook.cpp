#include "judge/course/classroom/workbook.hpp"

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/errors.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/child_process.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::classroom {

std::vector<Worksheet> read_workbook(const std::string& path) {
    // The system's own interpreter is the one that has the distribution's openpyxl.
    const std::string python = "/usr/bin/python3";
    const std::string remedy = "in Excel, use Save As and choose CSV";
    if (!os::exists(python))
        throw UserError({path}, "reading a workbook needs the package python3-openpyxl",
                        "install it, or " + remedy);
    const os::Fd file = os::open_user_file(path);
    const os::CapturedOutput read = os::capture(
        {.arguments = {python, "-I", "-c", std::string(bundled_text("course/classroom/read_workbook.py"))},
         .input = file.get()},
        120s);
    if (read.ending != 0)
        throw UserError(
            {path},
            "this cannot be read as an .xlsx workbook: " +
                (read.ending < 0 ? "it is too large" : printable_line(clip(trim(read.errors), 200))),
            remedy);
    std::vector<Worksheet> sheets;
    const auto parts = split(read.output, '\0');
    for (std::size_t at = 0; at + 1 < parts.size(); at += 2)
        sheets.push_back({std::string(parts[at]), std::string(parts[at + 1])});
    return sheets;
}

}  // namespace judge::classroom
