#include "judge/course/classroom/similar_pairs.hpp"

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/course/classroom/selection.hpp"
#include "judge/engine/toolchain/notebook.hpp"

namespace judge::classroom {
namespace {

using toolchain::SourceFile;

/// A header is read like C.
const Language& language_of(const SourceFile& file, const Languages& languages) {
    const Language* language = toolchain::language_by_name(languages, file.name);
    return language != nullptr ? *language : languages.front();
}

void add_files(similarity::Fingerprint& fingerprint, const std::vector<SourceFile>& files,
               const Languages& languages) {
    for (const SourceFile& file : files)
        similarity::add_to_fingerprint(fingerprint, file.bytes, language_of(file, languages));
}

}  // namespace

std::vector<Author> authors_of(const SubmissionSet& submissions) {
    std::vector<Author> authors;
    for (const StudentFiles& own : submissions.by_student)
        authors.push_back({own.student, own.files.empty() ? nullptr : own.files[0].file});
    return authors;
}

std::vector<SimilarPair> find_similar_pairs(const std::vector<Author>& authors, const FilesOf& files_of,
                                            const Languages& languages, const SimilarityRequest& request) {
    similarity::Fingerprint starter;
    for (const std::string& path : request.starter) {
        const Download given(path, os::memory_file());
        StudentFiles everything = single_submission(given, {}, std::nullopt).by_student[0];
        add_files(starter, all_source_of(everything, given, languages), languages);
    }
    std::vector<similarity::Fingerprint> fingerprints(authors.size());
    for (std::size_t student = 0; student < fingerprints.size(); ++student)
        add_files(fingerprints[student], files_of(student), languages);
    const similarity::Corpus corpus(std::move(fingerprints), starter);

    const auto marked = [&](std::size_t student, std::size_t other) {
        std::vector<MarkedFile> files;
        for (const SourceFile& file : files_of(student))
            files.push_back({file.name, corpus.mark(std::string_view(file.bytes).substr(0, 100'000),
                                                    language_of(file, languages), other)});
        return files;
    };
    std::vector<SimilarPair> pairs;
    for (const similarity::Pair& pair : corpus.best_pairs(request.max_pairs)) {
        if (pair.score < request.min_score) break;
        const Author& a = authors[pair.a];
        const Author& b = authors[pair.b];
        if (a.first_file != nullptr && a.first_file == b.first_file) continue;
        SimilarPair& found = pairs.emplace_back(
            SimilarPair{request.problem, a.person, b.person, pair.score, {}, {}, pair.a, pair.b});
        if (pairs.size() > request.max_marked) continue;
        found.files_of_a = marked(pair.a, pair.b);
        found.files_of_b = marked(pair.b, pair.a);
    }
    return pairs;
}

std::vector<SimilarPair> find_similar_submissions(const Assignment& assignment, const Download& download,
                                                  const SubmissionSet& submissions,
                                                  const Languages& languages) {
    std::vector<std::vector<SelectedFiles>> by_task;
    by_task.reserve(submissions.by_student.size());
    for (const StudentFiles& submission : submissions.by_student)
        by_task.push_back(select_files(submission, download, assignment, languages).by_task);
    std::vector<SimilarPair> pairs;
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        const auto files_of = [&](std::size_t student) {
            StudentFiles program;
            const SelectedFiles& selected = by_task[student][task];
            for (const SubmittedFile* own : selected.files) program.files.push_back(*own);
            for (const SubmittedFile* own : selected.others) {
                if (contains(selected.libraries, own->file->path)) program.files.push_back(*own);
            }
            return all_source_of(program, download, languages);
        };
        add_similar_submissions(pairs, assignment.tasks[task], authors_of(submissions), files_of, languages);
    }
    return pairs;
}

void add_similar_submissions(std::vector<SimilarPair>& pairs, const Task& task,
                             const std::vector<Author>& authors, const FilesOf& files_of,
                             const Languages& languages) {
    std::ranges::move(
        find_similar_pairs(authors, files_of, languages, {task.problem.id, task.starter, 15, 15, 0.5}),
        std::back_inserter(pairs));
    std::ranges::stable_sort(pairs, std::greater(), &SimilarPair::score);
}

std::vector<SourceFile> all_source_of(const StudentFiles& submission, const Download& download,
                                      const Languages& languages) {
    std::string latest;
    bool is_all_in_clutter = true;
    for (const SubmittedFile& own : submission.files) {
        latest = std::max(latest, own.attempt, natural_less);
        is_all_in_clutter &= own.file->is_in_clutter();
    }
    std::vector<SourceFile> files;
    for (const SubmittedFile& own : submission.files) {
        if (!may_be_source(languages, own.inner) || own.attempt != latest ||
            own.file->kind != DownloadedFile::Kind::ordinary ||
            own.file->is_in_clutter() != is_all_in_clutter)
            continue;
        SourceFile file{own.inner, download.read(*own.file)};
        if (toolchain::is_notebook_name(file.name) && !toolchain::take_code_cells(file).empty()) continue;
        if (auto text = decode_text(file.bytes)) files.push_back({file.name, std::move(*text)});
    }
    return files;
}

}  // namespace judge::classroom
