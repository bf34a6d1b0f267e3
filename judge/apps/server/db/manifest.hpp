#pragma once

#include "judge/apps/server/db/data_folder.hpp"
#include "judge/course/classroom/assignment.hpp"
#include "judge/course/classroom/judged_submission.hpp"
#include "judge/course/report/task_view.hpp"

namespace judge::server {

using classroom::DateTime;
using toolchain::SourceFile;

// What verifying an assignment leaves for pages and grades, so that neither has to load it. It holds no seed
// and no hidden test.

struct LanguageChoice {
    std::string name;
    std::string title;
    Strings extensions;
    /// Of the other files that may come with a source.
    Strings companions;
    Duration time_limit{};
    Bytes memory_limit;
    /// Of a function problem's function.
    std::string declaration;
};

struct StatementText {
    std::string language;
    /// The extension of its file. A PDF has no text, and is among the attachments as `<language>.pdf`.
    std::string format;
    std::string text;
};

/// What makes every machine judge by the tests and limit that were verified.
struct TestSetVersion {
    int draw = 0;
    Duration time_limit{};
    std::string inputs_digest;
};

struct TaskManifest {
    std::string id;
    report::ProblemSummary summary;
    double points = 0;
    /// Those that are allowed, and installed on the server. None for an output-only problem.
    std::vector<LanguageChoice> languages;
    std::vector<StatementText> statements;
    /// What students may fetch: pictures and PDF statements, then what they are offered.
    std::vector<StoredFile> attachments;
    std::size_t first_download = 0;
    /// So many of the downloads, from the first, are code to start from.
    std::size_t starter_files = 0;
    std::vector<classroom::TestText> samples;

    std::string input_file;
    std::string output_file;
    Strings required_files;
    bool is_output_only = false;
    /// The program needs no interactor and has one pass, so it can run on a student's own input.
    bool runs_own_input = true;
    TestSetVersion test_set;

    bool is_function() const { return !languages.empty() && !languages[0].declaration.empty(); }
};

struct Manifest {
    std::string title;
    std::vector<TaskManifest> tasks;
    std::optional<DateTime> due;
    std::string time_zone;
    classroom::LatePolicy late;
    std::vector<classroom::Extension> extensions;
    std::vector<classroom::Adjustment> adjustments;
    bool searches_smallest = true;
    /// The keys of the settings above that its own file states; the others are inherited. Schema 1 has none.
    std::optional<Strings> stated_keys;

    /// It is a problem by itself, whose id may come from the name of its file. This is not stored.
    bool is_lone_problem = false;

    std::optional<std::size_t> find_task(const std::string& id) const {
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            if (tasks[index].id == id) return index;
        }
        return std::nullopt;
    }
};

}  // namespace judge::server
