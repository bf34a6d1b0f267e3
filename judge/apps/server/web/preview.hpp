#pragma once

#include "judge/apps/server/web/html_view.hpp"

namespace judge::server {

/// Makes a change and puts what it logged in `context.changes`. If the request asks for a preview, the change
/// is rolled back instead, and this returns the response. So a preview can never differ from the change.
///
/// `change` returns whether it bears on people, points or times; a page's preview is skipped if it does not.
/// A `revision` goes into the form that confirms the preview.
std::optional<Response> write_or_preview(RequestContext& context, const std::function<bool(Sql&)>& change,
                                         const std::string& revision = "");

/// Turns what the confirming form carries of an uploaded file into a file again.
void unpack_previewed_file(Request& request);

}  // namespace judge::server
