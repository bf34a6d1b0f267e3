#include "judge/course/classroom/candidates.hpp"

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::classroom {
namespace {

constexpr Bytes max_source_of_a_student = 64_MiB;

/// `language` is null for a header.
std::set<std::string, std::less<>> stems_used_by(std::string_view source, const Language* language) {
    std::set<std::string, std::less<>> stems;
    if (language != nullptr && language->has_java_layout) {
        for (const SourceToken& token : tokenize(source, *language)) stems.emplace(token.text);
    }
    for (const toolchain::Import& import : toolchain::imports_of(source, language)) {
        if (toolchain::is_standard(import)) continue;
        stems.insert(import.stem());
        if (language == nullptr || toolchain::has_c_headers(*language))
            stems.insert(lower_case(import.stem()));
    }
    return stems;
}

/// Only what was uploaded is renamed, and not what is inside an archive.
std::string as_uploaded(const SubmittedFile& own) {
    const std::size_t end = std::min(own.inner.find('/'), own.inner.size());
    return own.may_be_renamed ? without_copy_number(own.inner.substr(0, end)) + own.inner.substr(end)
                              : own.inner;
}

/// How the file is listed if it is not graded.
SkippedFile listing_of(const Candidate& one) {
    if (one.is_in_clutter()) return as_clutter(*one.own->file);
    if (one.is_refused())
        return {.path = one.path(), .reason = one.own->file->refusal, .remedies = {ignore_line(one.path())}};
    if (one.is_code())
        return {one.path(), tr("its name fits no problem"), true, SkippedFile::Cause::no_problem};
    return {one.path(), tr("it is not source code in a known language"), true,
            SkippedFile::Cause::not_source};
}

}  // namespace

Strings Candidate::stems() const {
    Strings all{os::stem_of(bare_name(name) + ".x"),
                os::stem_of(bare_name(without_copy_number(own->inner)) + ".x"), os::stem_of(own->inner)};
    if (all[0] == "__init__" || all[0] == "index" || all[0] == "mod")
        all.push_back(os::name_of(os::parent_of(name)));
    if (is_companion) all.push_back(lower_case(all[0]));  // Windows finds a header in any case
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

std::vector<Candidate> read_candidates(const StudentFiles& submission, const Download& download,
                                       const Assignment& assignment, const Languages& languages) {
    // `ex1-1.c` beside `ex1-2.c` are the student's own names: they would not hand in two `ex1.c`.
    std::map<std::string, int> uploads;
    // `q2-1.c` beside `q1-1.c` is no answer to the first problem: they would not both be.
    std::map<std::vector<std::size_t>, int> readings;
    for (const SubmittedFile& own : submission.files) {
        ++uploads[as_uploaded(own)];
        if (as_uploaded(own) != own.inner) ++readings[tasks_named_by(assignment, own.inner)];
    }
    std::vector<Candidate> all;
    Bytes total;
    for (const SubmittedFile& own : submission.files) {
        if (own.file->kind == DownloadedFile::Kind::clutter) continue;
        Candidate one{&own, uploads[as_uploaded(own)] == 1 ? as_uploaded(own) : own.inner};
        one.language = toolchain::language_by_name(languages, without_copy_number(own.inner));
        if (one.is_notebook()) one.language = language_of_extension(languages, ".py");
        one.is_companion = one.language == nullptr && may_be_source(languages, own.inner);
        one.tasks = own.placed.empty() ? tasks_named_by(assignment, one.name) : own.placed;
        if (own.placed.empty() && one.name != own.inner) {
            const auto by_full_name = tasks_named_by(assignment, own.inner);
            one.is_name_ambiguous =
                !by_full_name.empty() && by_full_name != one.tasks &&
                (one.tasks.empty() ? assignment.tasks.size() > 1 : readings[by_full_name] == 1);
            if (one.tasks.empty()) one.tasks = by_full_name;
        }
        if (one.is_code() && !one.is_refused()) {
            toolchain::SourceFile file{one.name, download.read(*own.file)};
            if (one.is_notebook() && !toolchain::take_code_cells(file).empty()) file.bytes = "?";
            one.text = decode_text(file.bytes).value_or("?");
            total.count += one.text.size();
            if (total > max_source_of_a_student)
                throw std::length_error("they hold more than " + to_string(max_source_of_a_student) +
                                        " of source");
            one.used_stems = stems_used_by(one.text, one.language);
        }
        one.skipped = listing_of(one);
        all.push_back(std::move(one));
    }
    return all;
}

bool can_join(const Candidate& user, const Candidate& used) {
    if (&user == &used || user.own->attempt != used.own->attempt || used.is_refused() || !used.is_code() ||
        used.is_notebook())
        return false;
    if (user.language == nullptr) return used.is_companion || !used.language->companions.empty();
    const std::string extension = os::extension_of(used.name);
    return user.language == used.language || contains(user.language->also_compiles, extension) ||
           contains(user.language->companions, extension);
}

void keep_latest_attempt(Candidates& candidates) {
    std::string latest;
    for (const Candidate* one : candidates) latest = std::max(latest, one->own->attempt, natural_less);
    for (Candidate* one : candidates) one->is_superseded = one->own->attempt != latest;
    const auto is_latest = [](const Candidate& one) { return !one.is_superseded; };
    prefer(candidates, is_latest, tr("a later attempt replaces it"), false);
}

}  // namespace judge::classroom
