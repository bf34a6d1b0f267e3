#include "judge/common/os/confinement.hpp"

#include <algorithm>

#include "judge/common/base/errors.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::os {
namespace {

thread_local Confinement* current_confinement = nullptr;

[[noreturn]] void refuse_path(const std::string& path) {
    throw UserError({}, in_quotes(path, 300) + " is not part of the upload",
                    "upload every file that the assignment names, in one zip");
}

}  // namespace

Confinement::Confinement(const Strings& folders) {
    current_confinement = this;
    std::ranges::for_each(folders, make_reachable);
}

Confinement::~Confinement() { current_confinement = nullptr; }

void Confinement::require_nothing_refused() const {
    if (!refused_.empty()) refuse_path(refused_);
}

void require_reachable(const std::string& path) {
    if (current_confinement == nullptr) return;
    const std::string real = real_path(path);
    if (std::ranges::any_of(current_confinement->folders_,
                            [&](const std::string& folder) { return is_within(real, folder); }))
        return;
    current_confinement->refused_ = path;
    refuse_path(path);
}

void make_reachable(const std::string& folder) {
    if (current_confinement != nullptr) current_confinement->folders_.push_back(real_path(folder));
}

}  // namespace judge::os
