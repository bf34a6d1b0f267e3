#pragma once

#include "judge/apps/server/web/html_view.hpp"

namespace judge::server {

/// What the editor holds when a problem's page opens.
struct Workspace {
    std::string language;
    /// All in UTF-8.
    std::vector<SourceFile> files;
    std::string input;
    /// The submission that was asked for, if it is that.
    std::optional<SubmissionId> taken_up;
    /// For workspace.js: the same, with every language's draft and starter code.
    std::string json;
};

/// The code that was refused, or else that of the submission asked for, or else the newest draft or
/// submission, or else the starter code.
Workspace workspace_of(const RequestContext& context, const std::optional<Submission>& latest);

}  // namespace judge::server
