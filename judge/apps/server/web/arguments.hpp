#pragma once

#include "judge/problem/model/signature.hpp"

namespace judge::server {

/// Throws an HttpError unless `input` has one JSON value of the right type on a line for each parameter.
/// Otherwise a driver would fail on it, and the failure would look like the program's.
void require_arguments(const Signature& function, std::string_view input);

}  // namespace judge::server
