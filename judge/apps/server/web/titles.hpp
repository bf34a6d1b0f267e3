#pragma once

#include "judge/apps/server/db/outline.hpp"
#include "judge/problem/statement/title.hpp"

namespace judge::server {

inline std::string title_of(const TaskOutline& task, const std::string& language) {
    for (const StatementText& one : task.statements) {
        if (language == "ko" && one.language == language)
            return statement::korean_title(task.face.title, one.format, one.text);
    }
    return task.face.title;
}

/// An assignment that is named after its only problem is so in each language.
inline std::string title_of(const Outline& outline, const std::string& language) {
    const bool is_its_problems = outline.tasks.size() == 1 && outline.tasks[0].face.title == outline.title;
    return is_its_problems ? title_of(outline.tasks[0], language) : outline.title;
}

}  // namespace judge::server
