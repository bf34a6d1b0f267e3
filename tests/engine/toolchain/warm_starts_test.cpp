#include "judge/engine/toolchain/warm_starts.hpp"

#include <gmock/gmock.h>

#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::toolchain {
namespace {

std::string start_of(const std::string& source) {
    return warm_start_text(*find_language(formats::load_languages(), "cpp"),
                           {.files = {{"main.cpp", source}}});
}

TEST(WarmStarts, TakeOnlyWhatTheSourceIncludesFirst) {
    EXPECT_EQ(start_of("// 가나\n/* #include <map> **/\n#include<bits/stdc++.h> // all\n #include "
                       "<math.h>\nint x;\n#include <set>\n"),
              "#include<bits/stdc++.h>\n#include <math.h>\n");
    for (const char* before : {"// goes on \\\n", "// goes on ?\?/\n", "/*\n", "/*/\n", "#if 0\n",
                               "#define int long\n", "#pragma GCC optimize(3)\n", "auto s = R\"(\n", "//"})
        EXPECT_EQ(start_of(before + std::string("#include <vector>\n")), "") << before;
    EXPECT_EQ(start_of("#include <../source/main.cpp>\n"), "");
}

}  // namespace
}  // namespace judge::toolchain
