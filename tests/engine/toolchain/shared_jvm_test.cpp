#include "judge/engine/toolchain/shared_jvm.hpp"

#include <gmock/gmock.h>

#include "judge/engine/toolchain/runtime_lease.hpp"

namespace judge::toolchain {
namespace {

using testing::HasSubstr;

std::string obstacle_in_using(const std::string& owner, const std::string& name,
                              const std::string& type = "()V") {
    return obstacle_to_shared_jvm(
        {{.name = "Main", .references = {{owner, name, type}}}, {.name = "judge/driver/JudgeCalls"}},
        {"judge/driver/JudgeCalls"});
}

TEST(SharedJvm, TakesOnlyWhatIsKnownToKeepNoState) {
    using Members = std::vector<std::pair<std::string, std::string>>;
    for (const auto& [owner, name] : Members{{"java/util/Map$Entry", "getKey"},
                                             {"[I", "clone"},
                                             {"Main", "f"},
                                             {"java/lang/System", "out"},
                                             {"java/util/Locale", "US"},
                                             {"java/io/IOException", "<init>"}})
        EXPECT_EQ(obstacle_in_using(owner, name), "") << owner;
    for (const auto& [owner, name] : Members{{"java/lang/Thread", "<init>"},
                                             {"java/lang/String", "intern"},
                                             {"java/lang/System", "setOut"},
                                             {"java/lang/System", "getProperties"},
                                             {"java/util/Locale", "setDefault"},
                                             {"java/lang/Class", "forName"},
                                             {"java/io/FileWriter", "<init>"},
                                             {"Main", "parallelStream"},
                                             {"java/util/Timer", "<init>"},
                                             {"java/util/Map", "of"},
                                             {"java/lang/Math", "random"},
                                             {"java/util/Random", "<init>"},
                                             {"java/lang/invoke/MethodHandles", "lookup"},
                                             {"java/util/stream/StreamSupport", "stream"},
                                             {"judge/driver/JudgeCalls", "main"},
                                             {"org/junit/Assert", "fail"}})
        EXPECT_EQ(obstacle_in_using(owner, name), "it uses " + owner + "." + name);
    EXPECT_EQ(obstacle_in_using("java/io/PrintWriter", "<init>", "(Ljava/io/Writer;)V"), "");
    EXPECT_NE(obstacle_in_using("java/io/PrintWriter", "<init>", "(Ljava/lang/String;)V"), "");
    EXPECT_EQ(obstacle_in_using("java/util/Random", "<init>", "(J)V"), "");
    EXPECT_THAT(obstacle_to_shared_jvm({{.name = "A", .methods = {"finalize"}}}, {}), HasSubstr("finalizer"));
    EXPECT_THAT(obstacle_to_shared_jvm({{.name = "sun/misc/Unsafe"}}, {}), HasSubstr("defines"));
}

TEST(SharedJvm, RefusesHashTablesWhoseOrderCouldDependOnEarlierTests) {
    const auto obstacle = [](const std::string& table, const std::string& cast) {
        return obstacle_to_shared_jvm(
            {{.name = "Main", .references = {{table, "<init>", "()V"}}, .cast_types = {cast}},
             {.name = "Plain"},
             {.name = "Value", .methods = {"hashCode"}},
             {.name = "Child", .superclass = "Value"}},
            {});
    };
    for (const char* type : {"LPlain;", "[I", "Ljava/lang/StringBuilder;"}) {
        EXPECT_THAT(obstacle("java/util/HashSet", type), HasSubstr(type));
        EXPECT_EQ(obstacle("java/util/LinkedHashSet", type), "");
    }
    for (const char* type : {"LValue;", "LChild;", "Ljava/lang/Long;"})
        EXPECT_EQ(obstacle("java/util/HashMap", type), "");
}

TEST(ClassFile, IsReadWholeOrNotAtAll) {
    using namespace std::string_literals;
    // Constants: 1 "A", 2 class A, 3 and 4 a long, 5 "Code", 6 A:Code, 7 the method A.A. One method, which
    // casts to A.
    const std::string bytes = "\xCA\xFE\xBA\xBE\0\0\0\x3D\0\x08"s +
                              "\1\0\1A"
                              "\7\0\1"
                              "\5\0\0\0\0\0\0\0\0"
                              "\1\0\4Code"
                              "\x0C\0\1\0\5"
                              "\x0A\0\2\0\6"s +
                              "\0\0\0\2\0\0\0\0\0\0"s +
                              "\0\1"
                              "\0\0\0\1\0\1\0\1"
                              "\0\5\0\0\0\3\xC0\0\2"s;
    const auto file = read_class_file(bytes);
    ASSERT_TRUE(file);
    EXPECT_EQ(file->name, "A");
    EXPECT_EQ(file->methods, Strings{"A"});
    EXPECT_EQ(file->cast_types, Strings{"LA;"});
    ASSERT_EQ(file->references.size(), 1U);
    EXPECT_EQ(file->references[0].descriptor, "Code");
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_FALSE(read_class_file(bytes.substr(0, size))) << size;
}

TEST(RuntimeGroup, ALostRuntimeIsNeverUsedAgainAndEachLossBringsALongerPause) {
    RuntimeGroup group;
    const auto use = [&](std::size_t slot, bool keeps) {
        RuntimeGroup::Lease lease(group, slot);
        if (keeps) lease.keep();
        return lease.id();
    };
    const auto pause = [&] {
        int runs = 0;
        while (!group.is_worth_trying()) ++runs;
        return runs;
    };
    const std::uint64_t first = use(0, true);
    EXPECT_NE(use(1, true), first);
    EXPECT_EQ(pause(), 0);
    EXPECT_EQ(use(0, false), first);
    EXPECT_EQ(pause(), 2);
    EXPECT_NE(use(0, false), first);
    EXPECT_EQ(pause(), 8);
}

}  // namespace
}  // namespace judge::toolchain
