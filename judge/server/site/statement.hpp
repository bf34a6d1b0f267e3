#pragma once

#include <functional>

#include "judge/server/records/outline.hpp"

namespace judge::server {

/// Safe HTML: a statement can hold no tags of its own and no script, and its pictures come only from
/// `picture_path`, which gives the path of one by the name that the statement has for it, or nothing.
/// Mathematics is left in `x-equation` elements.
std::string statement_html(const StatementText& statement,
                           const std::function<std::string(const std::string&)>& picture_path);

}  // namespace judge::server
