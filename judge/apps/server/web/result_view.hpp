#pragma once

#include "judge/apps/server/web/html_view.hpp"

namespace judge::server {

/// Fills the place RESULT: where the submission stands in the queue, or how it fared.
void show_result(const RequestContext& context, const report::TemplateContext& page,
                 const Submission& submission, const User& owner);

/// Fills the place HISTORY with the attempts, newest first.
void show_history(const RequestContext& context, const report::TemplateContext& page,
                  const TaskScorecard& card, const User& owner);

}  // namespace judge::server
