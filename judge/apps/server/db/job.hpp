#pragma once

#include "judge/apps/server/db/manifest.hpp"

namespace judge::server {

/// The numbers are stored.
enum class JobKind { attempt = 0, samples = 1, own_input = 2, search = 3, replay = 4 };

/// All that a machine needs to do one piece of judging.
struct Job {
    JobId id{};
    JobKind kind = JobKind::attempt;
    std::string judge_version;
    /// What the teacher uploaded.
    std::vector<StoredFile> assignment;
    std::size_t task = 0;
    TestSetVersion test_set;
    std::string student;
    std::string language;
    std::vector<SourceFile> files;
    std::string input;
    /// For a search: how the attempt fared.
    Result earlier;
};

/// What comes of a job. A search fills in only `smallest`.
struct JobResult {
    Result result;
    std::vector<classroom::TestText> texts;
    std::optional<authoring::StressResult> smallest;

    bool has_failed() const { return result.verdict == Verdict::JE && !smallest; }
};

inline JobResult failed_job(std::string cause) {
    return {{.verdict = Verdict::JE, .message = std::move(cause)}};
}

}  // namespace judge::server
