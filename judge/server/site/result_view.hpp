#pragma once

#include "judge/server/records/gradebook.hpp"
#include "judge/server/site/screen.hpp"

namespace judge::server {

/// The work, with what this visitor may not know taken out. Empty while there is no result, or it is
/// withheld.
std::optional<classroom::Work> visible_work(const Visit& visit, const Submission& submission);

/// Fills the place RESULT: where the submission stands in the queue, or how it fared.
void show_result(const Visit& visit, const report::Fields& page, const Submission& submission,
                 const User& owner);

/// Fills the place HISTORY with the attempts, newest first.
void show_history(const Visit& visit, const report::Fields& page, const TaskScorecard& card,
                  const User& owner);

}  // namespace judge::server
