#include "judge/engine/toolchain/java_outline.hpp"

#include <gmock/gmock.h>

namespace judge::toolchain {
namespace {

TEST(JavaOutline, CommentsStringsAndCallsAreNotDeclarations) {
    const JavaOutline outline = outline_java(R"(package a . b;
        import java.util.*; /* public class Decoy { static void main( */
        @SuppressWarnings({"x"}) class First { char c = '{'; String s = """
            static void main( } """; Class<?> k = First.class; void main() { Real.main(null); } }
        public final class Real<T> { enum Kind { A } static class In { static public void main(String... a) { main(a); } } })",
                                             Language(), "main");
    EXPECT_EQ(outline.public_class, "Real");
    EXPECT_THAT(outline.owners, testing::ElementsAre("a.b.Real$In"));
}

}  // namespace
}  // namespace judge::toolchain
