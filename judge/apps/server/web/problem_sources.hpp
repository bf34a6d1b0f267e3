#pragma once

#include "judge/apps/server/web/html_view.hpp"

// Where an assignment's problems can come from: a template, the bundled problems, or an earlier assignment.

namespace judge::server {

struct CopiedProblem {
    std::string id;
    /// All are in the folder `id`.
    std::vector<SourceFile> files;
    /// What `problem` has to be in the assignment's file.
    std::string entry;
    double points = 100;
};

/// Fills the placeholder SOURCES with the fields that `copy_chosen_problem` reads.
void show_problem_sources(const RequestContext& context, const TemplateContext& page);

/// The one that the request's `source` names: `new:KIND` with an `id`, `bundled:ID` or
/// `earlier:ASSIGNMENT:ID`. Throws an HttpError.
CopiedProblem copy_chosen_problem(RequestContext& context);

}  // namespace judge::server
