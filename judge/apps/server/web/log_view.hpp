#pragma once

#include <span>

#include "judge/apps/server/web/html_view.hpp"

namespace judge::server {

/// A preview leaves out when and by whom, and links to nothing: it may name people who do not exist yet.
enum class LogStyle { log, preview };

/// Fills the place LOG.
void show_log(const RequestContext& context, const report::TemplateContext& page,
              std::span<const LogEntry> entries, LogStyle style = LogStyle::log);

}  // namespace judge::server
