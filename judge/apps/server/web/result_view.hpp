#pragma once

#include "judge/apps/server/web/screen.hpp"

namespace judge::server {

/// Fills the place RESULT: where the submission stands in the queue, or how it fared.
void show_result(const Visit& visit, const report::Fields& page, const Submission& submission,
                 const User& owner);

/// Fills the place HISTORY with the attempts, newest first.
void show_history(const Visit& visit, const report::Fields& page, const TaskScorecard& card,
                  const User& owner);

}  // namespace judge::server
