#pragma once

#include "judge/apps/server/db/providers.hpp"

namespace judge::server {

/// LTI's Dynamic Registration. `site` is this server's address. Returns the provider with what the platform
/// stated. It calls, and takes, only the addresses that the provider has. Throws an HttpError.
Provider register_with(Provider provider, const std::string& configuration_url, const std::string& token,
                       const std::string& site);

}  // namespace judge::server
