#pragma once

#include <boost/core/noncopyable.hpp>

#include "judge/common/base/text.hpp"

namespace judge::os {

/// While this lives, the calling thread may read users' files only below these folders, and in the archives
/// that it unpacks. It is for loading what somebody wrote who is not trusted with this machine's account.
class Confinement : boost::noncopyable {
public:
    explicit Confinement(const Strings& folders);
    ~Confinement();

    /// Throws a UserError if anything was refused, even if its reader went on without it.
    void require_nothing_refused() const;

private:
    friend void require_reachable(const std::string& path);
    friend void make_reachable(const std::string& folder);

    Strings folders_;
    std::string refused_;
};

// These do nothing unless the thread is confined.

/// Throws a UserError that does not tell whether there is such a file.
void require_reachable(const std::string& path);
void make_reachable(const std::string& folder);

}  // namespace judge::os
