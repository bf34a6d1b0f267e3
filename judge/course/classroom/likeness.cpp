#include "judge/course/classroom/likeness.hpp"

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/selection.hpp"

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

std::vector<LikePair> find_like_pairs(const Intake& intake, const FilesOf& files_of,
                                      const Languages& languages, const LikenessRequest& request) {
    similarity::Fingerprint starter;
    for (const std::string& path : request.starter) {
        const Download given(path, os::memory_file());
        Handin everything = take_in_one(given, {}, std::nullopt).handins[0];
        add_files(starter, all_source_of(everything, given, languages), languages);
    }
    std::vector<similarity::Fingerprint> fingerprints(intake.handins.size());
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
    std::vector<LikePair> pairs;
    for (const similarity::Pair& pair : corpus.best_pairs(request.most_pairs)) {
        if (pair.score < request.least_score) break;
        const Handin& a = intake.handins[pair.a];
        const Handin& b = intake.handins[pair.b];
        if (!a.files.empty() && a.files.front().file == b.files.front().file) continue;  // one group's work
        LikePair& found = pairs.emplace_back(
            LikePair{request.problem, a.student, b.student, pair.score, {}, {}, pair.a, pair.b});
        if (pairs.size() > request.most_marked) continue;
        found.files_of_a = marked(pair.a, pair.b);
        found.files_of_b = marked(pair.b, pair.a);
    }
    return pairs;
}

std::vector<LikePair> find_like_work(const Assignment& assignment, const Download& download,
                                     const Intake& intake, const Languages& languages) {
    std::vector<std::vector<Pick>> picks;
    picks.reserve(intake.handins.size());
    for (const Handin& handin : intake.handins)
        picks.push_back(select_files(handin, download, assignment, languages).picks);
    std::vector<LikePair> pairs;
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        const auto files_of = [&](std::size_t student) {
            Handin picked;
            const Pick& pick = picks[student][task];
            for (const OwnFile* own : pick.files) picked.files.push_back(*own);
            for (const OwnFile* own : pick.others) {
                if (contains(pick.libraries, own->file->path)) picked.files.push_back(*own);
            }
            return all_source_of(picked, download, languages);
        };
        add_like_work(pairs, assignment.tasks[task], intake, files_of, languages);
    }
    return pairs;
}

void add_like_work(std::vector<LikePair>& pairs, const Task& task, const Intake& intake,
                   const FilesOf& files_of, const Languages& languages) {
    std::ranges::move(
        find_like_pairs(intake, files_of, languages, {task.problem.id, task.starter, 15, 15, 0.5}),
        std::back_inserter(pairs));
    std::ranges::stable_sort(pairs, std::greater(), &LikePair::score);
}

std::vector<SourceFile> all_source_of(const Handin& handin, const Download& download,
                                      const Languages& languages) {
    std::string latest;
    bool is_all_in_clutter = true;
    for (const OwnFile& own : handin.files) {
        latest = std::max(latest, own.attempt, natural_less);
        is_all_in_clutter &= own.file->is_in_clutter();
    }
    std::vector<SourceFile> files;
    for (const OwnFile& own : handin.files) {
        if (!may_be_source(languages, own.inner) || own.attempt != latest ||
            own.file->kind != DownloadedFile::Kind::ordinary ||
            own.file->is_in_clutter() != is_all_in_clutter)
            continue;
        if (auto text = decode_text(download.read(*own.file))) files.push_back({own.inner, std::move(*text)});
    }
    return files;
}

}  // namespace judge::classroom
