// libFuzzer's way in. JUDGE_FUZZ_TARGET names the target.

#include <cstdint>

#include "judge/common/os/paths.hpp"
#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static judge::fuzz::Target* const target =
        judge::fuzz::targets().at(judge::os::environment_value("JUDGE_FUZZ_TARGET"));
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
