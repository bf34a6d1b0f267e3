#pragma once

#include "judge/apps/server/web/html_view.hpp"

namespace judge::server {

// The form in which a student sends code. Nothing that they typed is lost to an error, and no attempt is
// used on what they may not have meant.

/// With what `workspace_of` gives.
void show_editor(const RequestContext& context, const HtmlView& view,
                 const std::optional<Submission>& latest);
/// Shows what an attempt would meet now: a penalty, or rejection.
void show_attempt_warning(const RequestContext& context, const TemplateContext& fields,
                          const TaskScorecard& card);
/// Adds the section KEPT to a page that stands in for the problem's, if the request had code.
void keep_code(const RequestContext& context, const TemplateContext& fields);

/// Throws an HttpError, once, if the form would send older code in place of a file that it has lost, or would
/// cost a penalty that it did not show.
void require_attempt_is_meant(const RequestContext& context);

}  // namespace judge::server
