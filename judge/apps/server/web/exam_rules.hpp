#pragma once

#include "judge/apps/server/web/request_context.hpp"

// These throw an HttpError that names the rule.

namespace judge::server {

/// Holds a student to the rules of every exam that they are sitting, in any course. Nobody is held to them in
/// a course where they are staff, or outside all courses if they are staff anywhere. `device` is empty for an
/// API token, and absent where any will do.
void apply_exam_rules(RequestContext& context, const std::optional<std::string>& device);

/// The first device to open an exam that allows only one is the one.
void bind_device(const RequestContext& context, const CourseAssignment& exam);

/// Of the request's session; empty for a token.
std::string device_of(const RequestContext& context);

}  // namespace judge::server
