#pragma once

#include "judge/apps/server/db/manifest.hpp"
#include "judge/problem/statement/title.hpp"

namespace judge::server {

inline std::string title_of(const TaskManifest& task, const std::string& language) {
    for (const StatementText& one : task.statements) {
        if (language == "ko" && one.language == language)
            return statement::korean_title(task.summary.title, one.format, one.text);
    }
    return task.summary.title;
}

/// An assignment that is named after its only problem is so in each language.
inline std::string title_of(const Manifest& manifest, const std::string& language) {
    const bool is_its_problems =
        manifest.tasks.size() == 1 && manifest.tasks[0].summary.title == manifest.title;
    return is_its_problems ? title_of(manifest.tasks[0], language) : manifest.title;
}

}  // namespace judge::server
