#include "tests/fuzz/targets.hpp"

#include <fcntl.h>

#include "judge/common/os/folders.hpp"

namespace judge::fuzz {

const std::map<std::string, Target*>& targets() {
    static const std::map<std::string, Target*> all{{"files", problem_or_assignment},
                                                    {"packages", package},
                                                    {"statements", statement_text},
                                                    {"input", input_language},
                                                    {"inference", inferred_input},
                                                    {"names", lms_names},
                                                    {"sheets", spreadsheet},
                                                    {"sources", source_code},
                                                    {"compare", comparer},
                                                    {"replies", program_replies},
                                                    {"requests", requests},
                                                    {"binary", binary_records},
                                                    {"events", suite_events},
                                                    {"validator", exported_validator},
                                                    {"courses", exported_course}};
    return all;
}

std::pair<std::string_view, std::string_view> halves(std::string_view bytes) {
    const std::size_t cut = bytes.find("\n%\n");
    return {bytes.substr(0, cut), cut == bytes.npos ? "" : bytes.substr(cut + 3)};
}

std::string saved(const std::string& name, std::string_view bytes) {
    static const os::TemporaryFolder folder("/tmp/judge-fuzz-");
    const auto write = [](const std::string& file, std::string_view text) {
        os::open(folder.path() + "/" + file, O_CREAT | O_TRUNC | O_WRONLY, 0600).write(text);
    };
    [[maybe_unused]] static const bool is_furnished = [&] {
        for (const char* file : {"a.py", "a.cpp", "a.sql", "a.md", "a.csv", "1.in", "1.out"})
            write(file, "1\n");
        write("sum.yaml", "format: 1\ntests: [{input: 1, output: 1}]");
        return true;
    }();
    write(name, bytes);
    return folder.path() + "/" + name;
}

}  // namespace judge::fuzz
