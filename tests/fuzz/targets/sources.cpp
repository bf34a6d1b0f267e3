// Students' code and teachers' suites, in every language at once.

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/course/report/highlight.hpp"
#include "judge/course/similarity/fingerprints.hpp"
#include "judge/engine/authoring/constants.hpp"
#include "judge/engine/authoring/mutants.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/harness/outline.hpp"
#include "judge/engine/task_types/suite/references.hpp"
#include "judge/engine/task_types/suite/suite_program.hpp"
#include "judge/engine/task_types/suite/unity.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/layout.hpp"
#include "judge/engine/toolchain/notebook.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

void read_outline(const std::string& source, const Language& language) {
    const harness::Outline outline = harness::outline_of(source, language);
    std::vector<harness::Edit> edits;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const harness::Declaration& one = outline[index];
        require(one.begin <= one.end && one.end <= source.size(), "a declaration lies in its source");
        require(!one.parent || *one.parent < index, "a parent comes before its members");
        if (index % 2 == 1) edits.push_back({one.begin, one.end});
    }
    require(std::ranges::count(harness::edited(source, edits), '\n') == std::ranges::count(source, '\n'),
            "an edit keeps the numbers of lines");
    harness::declaration_at(outline, source, 2, 5);
    harness::with_suffix(source, harness::names_used(source, language), harness::missing_suffix, language);
    harness::names_defined(source, language);
    harness::names_mentioned(source, language);
}

void read_submission(const toolchain::SourceFile& file, const Language& language) {
    const toolchain::Sources sources = toolchain::identify({file}, formats::load_languages(), &language, "");
    if (!sources.defect.empty()) return;
    toolchain::lay_out(sources, std::nullopt);
    toolchain::lay_out(sources, Signature{.name = "f"});
    authoring::mutants_of(sources, 3);
    authoring::Constants().add(sources, true);
}

void read_suite(const toolchain::SourceFile& file, const Language& language) try {
    const task_types::Framework* framework = task_types::framework_of(file, formats::load_languages());
    if (framework == nullptr) return;
    const task_types::Suite suite{.framework = framework, .tests = {file}};
    if (language.name == "python") task_types::python_references(file, "bank");
    if (language.name == "cpp") task_types::cpp_references(file);
    if (language.name == "java") task_types::java_references(file, language);
    if (framework->name == "unity") {
        task_types::unity_tests_in(suite, language);
        task_types::as_unity_program(task_types::without_absent_tests(file.bytes, language), language, true);
    } else if (language.name == "java") {
        task_types::java_tests_in(suite, language);
    } else if (language.name == "cpp") {
        task_types::cpp_tests_in(suite, language);
    }
} catch (const UserError&) {
    return;
}

}  // namespace

void source_code(std::string_view bytes) {
    toolchain::SourceFile notebook{"a.ipynb", std::string(bytes)};
    toolchain::take_code_cells(notebook);
    const std::string source = decode_text(bytes).value_or("");
    for (const char* name : {"python", "java", "cpp", "c", "javascript"}) {
        const Language& language = require_language(formats::load_languages(), name, {});
        const toolchain::SourceFile file{"test_bank" + language.extensions[0], source};
        read_outline(source, language);
        read_submission({file.name, std::string(bytes)}, language);
        read_suite(file, language);
        toolchain::imports_of(source, &language);
        for (const similarity::Gram& gram : similarity::grams_of(source, language))
            require(gram.begin <= gram.end && gram.end <= source.size(), "a match lies in its source");
        std::string shown;
        for (const auto& line : report::highlight(file.name, source)) {
            for (const report::SourceRun& run : line) shown += run.text;
            shown += '\n';
        }
        require(trim_end(shown) == trim_end(source), "highlighting changes no text");
    }
}

}  // namespace judge::fuzz
