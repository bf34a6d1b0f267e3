#include "judge/course/export/classroom50.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/export/tarball.hpp"

namespace judge::exporting {
namespace {

/// Its runner fetches the folder as a .tar.gz of at most 10 MiB. The rest is for a tar and gzip that differ
/// from ours.
constexpr Bytes max_bundle_size = 10_MiB - 128_KiB;

std::string in_mebibytes(Bytes size) {
    return fmt::format("{:.1f} MiB", static_cast<double>(size.count) / (1 << 20));
}

/// Through the cache, as it takes seconds.
store::Blob packed_runtime(exec::Executor& executor, const Bundle& runtime) {
    Hasher contents;
    for (const Bundle::File& file : runtime.files())
        contents.add(pack(file.name, digest_of(file.open().read())));
    const Digest key = key_of("packed runtime", contents.finish());
    if (const auto known = executor.load_blob(key)) return *known;
    store::Blob packed = executor.store().take(tarball_of(runtime, Compression::xz, 1_GiB).value());
    executor.save_blob(key, packed);
    return packed;
}

std::string largest_problem_in(const Bundle& assignment) {
    std::map<std::string, Bytes> sizes;
    for (const Bundle::File& file : assignment.files())
        sizes[std::string(split(file.name, '/').at(1))].count += file.open().size().count;
    const auto largest = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; });
    return in_quotes(largest->first) + " has " + in_mebibytes(largest->second) + " before packing";
}

}  // namespace

Bundle classroom50_bundle(exec::Executor& executor, const Bundle& runtime, const Bundle& assignment,
                          const std::string& origin) {
    Bundle bundle;
    bundle.add_text("autograder.py", std::string(bundled_text("course/export/scripts/autograder.py")), true);
    // The folder travels through git, which must not change a test's line ends.
    bundle.add_text(".gitattributes", "* -text\n");
    const store::Blob packed = packed_runtime(executor, runtime);
    bundle.add("runtime.tar.xz", packed);
    const Bytes room = max_bundle_size - std::min(packed.size(), max_bundle_size);
    if (tarball_of(assignment, Compression::gzip, room)) {
        bundle.add_all(assignment);
    } else if (auto tighter = tarball_of(assignment, Compression::xz, room)) {
        bundle.add_text("assignment.tar.xz", std::move(*tighter));
    } else {
        throw UserError({origin},
                        "Classroom 50 takes 10 MiB, which leaves " + in_mebibytes(room) +
                            " for the packed tests, and they need more: " + largest_problem_in(assignment),
                        "use fewer or smaller tests, or give each problem an assignment of its own");
    }
    return bundle;
}

}  // namespace judge::exporting
