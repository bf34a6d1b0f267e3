#pragma once

#include <functional>

#include "judge/course/classroom/submission_set.hpp"
#include "judge/course/similarity/corpus.hpp"
#include "judge/engine/toolchain/sources.hpp"

namespace judge::classroom {

struct MarkedFile {
    std::string name;
    std::vector<similarity::Passage> passages;
};

struct SimilarPair {
    std::string problem;
    Person a;
    Person b;
    double score = 0;
    /// Filled in only for the best few.
    std::vector<MarkedFile> files_of_a;
    std::vector<MarkedFile> files_of_b;
    /// Among the authors.
    std::size_t position_of_a = 0;
    std::size_t position_of_b = 0;
};

struct Author {
    Person person;
    /// The first file of their work, which a group's members share. May be null.
    const DownloadedFile* first_file = nullptr;
};

std::vector<Author> authors_of(const SubmissionSet& submissions);

/// The source files of the author at this position.
using FilesOf = std::function<std::vector<toolchain::SourceFile>(std::size_t student)>;

struct SimilarityRequest {
    std::string problem;
    /// Paths of code that the students were given.
    Strings starter;
    std::size_t max_pairs = 0;
    std::size_t max_marked = 0;
    double min_score = 0;
};

/// Ranks pairs of students by how alike their code is, best first. It need not compile.
std::vector<SimilarPair> find_similar_pairs(const std::vector<Author>& authors, const FilesOf& files_of,
                                            const Languages& languages, const SimilarityRequest& request);

/// Adds one task's pairs that are most worth reading, and keeps the best first.
void add_similar_submissions(std::vector<SimilarPair>& pairs, const Task& task,
                             const std::vector<Author>& authors, const FilesOf& files_of,
                             const Languages& languages);

/// For the class report: the pairs most worth reading in each task, best first.
std::vector<SimilarPair> find_similar_submissions(const Assignment& assignment, const Download& download,
                                                  const SubmissionSet& submissions,
                                                  const Languages& languages);

/// All the source of a student's latest attempt.
std::vector<toolchain::SourceFile> all_source_of(const StudentFiles& submission, const Download& download,
                                                 const Languages& languages);

}  // namespace judge::classroom
