#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/course/classroom/intake.hpp"
#include "judge/course/similarity/corpus.hpp"
#include "judge/engine/toolchain/sources.hpp"

namespace judge::classroom {

struct MarkedFile {
    std::string name;
    std::vector<similarity::Passage> passages;
};

struct LikePair {
    std::string problem;
    Person a;
    Person b;
    double score = 0;
    /// Filled in only for the best few.
    std::vector<MarkedFile> files_of_a;
    std::vector<MarkedFile> files_of_b;
    /// In the intake.
    std::size_t position_of_a = 0;
    std::size_t position_of_b = 0;
};

/// The source files of the student at this position in the intake.
using FilesOf = std::function<std::vector<toolchain::SourceFile>(std::size_t student)>;

struct LikenessRequest {
    std::string problem;
    /// Paths of code that the students were given.
    Strings starter;
    std::size_t most_pairs = 0;
    std::size_t most_marked = 0;
    double least_score = 0;
};

/// Ranks pairs of students by how alike their code is, best first. It need not compile.
std::vector<LikePair> find_like_pairs(const Intake& intake, const FilesOf& files_of,
                                      const Languages& languages, const LikenessRequest& request);

/// Adds one task's pairs that are most worth reading, and keeps the best first.
void add_like_work(std::vector<LikePair>& pairs, const Task& task, const Intake& intake,
                   const FilesOf& files_of, const Languages& languages);

/// For the class report: the pairs most worth reading in each task, best first.
std::vector<LikePair> find_like_work(const Assignment& assignment, const Download& download,
                                     const Intake& intake, const Languages& languages);

/// All the source of a student's latest attempt.
std::vector<toolchain::SourceFile> all_source_of(const Handin& handin, const Download& download,
                                                 const Languages& languages);

}  // namespace judge::classroom
