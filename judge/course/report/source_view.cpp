#include "judge/course/report/source_view.hpp"

#include <algorithm>
#include <map>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/highlight.hpp"
#include "judge/course/report/line_diff.hpp"

namespace judge::report {
namespace {

constexpr std::size_t max_source_size = 200'000;

class Listing {
public:
    Listing(std::string_view name, std::string_view source)
        : lines_(highlight(name, clip(source, max_source_size))) {
        if (source.size() > max_source_size) lines_.push_back({{"comment", "…"}});
    }

    std::size_t size() const { return lines_.size(); }

    Strings texts() const {
        Strings all(lines_.size());
        for (std::size_t index = 0; index < all.size(); ++index) {
            for (const SourceRun& run : lines_[index]) all[index] += run.text;
        }
        return all;
    }

    /// `mark` names the template's section that wraps the line, if any.
    TemplateContext add_line(const TemplateContext& source, std::size_t number,
                             const std::string& mark) const {
        const TemplateContext line = source.add("LINES").set("NUMBER", number);
        if (!mark.empty()) line.add(mark);
        for (const SourceRun& run : lines_[number - 1])
            line.add("RUNS").set("TEXT", run.text).set_optional("KIND", run.style);
        return line;
    }

private:
    std::vector<std::vector<SourceRun>> lines_;
};

}  // namespace

void add_source_lines(const TemplateContext& fields, const toolchain::SourceFile& file, const Result& result,
                      const Translator& translate) {
    std::multimap<std::size_t, std::string> notes;
    for (const TestResult& test : result.tests) {
        for (const Finding& finding : test.findings) {
            if (finding.file == file.name) notes.emplace(finding.line, translate(finding.message));
        }
    }
    fields.show_if(!notes.empty(), "HAS_FINDINGS");
    const TemplateContext source = fields.include("SOURCE", "source.html");
    const Listing listing(file.name, file.bytes);
    for (std::size_t number = 1; number <= listing.size(); ++number) {
        const TemplateContext line = listing.add_line(source, number, notes.contains(number) ? "MARKED" : "");
        for (auto [note, end] = notes.equal_range(number); note != end; ++note)
            line.set_optional("SAID", note->second);
    }
}

void add_source_lines(const TemplateContext& fields, const classroom::MarkedFile& file) {
    std::string text;
    std::set<std::size_t> shared;
    std::size_t number = 1;
    for (const similarity::Passage& passage : file.passages) {
        text += passage.text;
        for (const char character : passage.text) {
            if (passage.is_match && !is_space(character)) shared.insert(number);
            number += character == '\n' ? 1 : 0;
        }
    }
    const TemplateContext source = fields.include("SOURCE", "source.html");
    const Listing listing(file.name, text);
    for (number = 1; number <= listing.size(); ++number)
        listing.add_line(source, number, shared.contains(number) ? "MARKED" : "");
}

bool add_source_changes(const TemplateContext& fields, const toolchain::SourceFile& before,
                        const toolchain::SourceFile& after) {
    const Listing old_lines(before.name, before.bytes);
    const Listing new_lines(after.name, after.bytes);
    const LineChanges changes = diff_lines(old_lines.texts(), new_lines.texts());
    const TemplateContext source = fields.include("SOURCE", "source.html");
    for (std::size_t old_number = 1, new_number = 1;
         old_number <= old_lines.size() || new_number <= new_lines.size();) {
        if (changes.removed.contains(old_number)) {
            old_lines.add_line(source, old_number++, "REMOVED");
            continue;
        }
        const bool is_added = changes.added.contains(new_number);
        new_lines.add_line(source, new_number++, is_added ? "ADDED" : "");
        old_number += is_added ? 0 : 1;
    }
    return !changes.removed.empty() || !changes.added.empty();
}

}  // namespace judge::report
