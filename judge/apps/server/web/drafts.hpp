#pragma once

#include "judge/apps/server/db/drafts.hpp"
#include "judge/apps/server/web/request_context.hpp"
#include "judge/course/report/result_json.hpp"

namespace judge::server {

/// The user's own, of the problem that the request names, as far as exam rules allow.
std::vector<Draft> own_drafts(const RequestContext& context);

/// `[{name, text}]`
report::Json files_json(const std::vector<SourceFile>& files);
/// `[{language, files, revision, saved}]`
report::Json drafts_json(const std::vector<Draft>& drafts);

}  // namespace judge::server
