#include "judge/common/base/text.hpp"

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/packing.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/unicode.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

TEST(Text, NaturalOrderComparesNumbersByValue) {
    Strings names{"t10", "t2", "10", "t02b", "9", "t"};
    std::ranges::sort(names, natural_less);
    EXPECT_THAT(names, ElementsAre("9", "10", "t", "t2", "t02b", "t10"));
}

TEST(Text, TheNearestWordIsOfferedOnlyWhenClose) {
    const Strings keys{"limits", "reference", "title", "time"};
    EXPECT_EQ(nearest("refrence", keys), "reference");
    EXPECT_EQ(nearest("tilte", keys), "title");
    EXPECT_EQ(nearest("time_limit", keys), "time");
    EXPECT_EQ(nearest("author", keys), std::nullopt);
}

TEST(Text, PrintableEscapesWhatATerminalWouldObey) {
    EXPECT_EQ(printable(std::string("한\x1b[1m\0\xff\r\n\xc2\x9b\xe2\x80\x8b", 16)),
              "한\\x1b[1m\\x00\\xff\\r\n\\u009b\\u200b");
    EXPECT_EQ(in_quotes("가나다", 4), "'가...'");
    EXPECT_EQ(display_width("a한"), 3);
}

TEST(Text, JsonStringsRoundTrip) {
    const std::string written = json_string("a\"\\\n\x01가") + R"("\ud83d\ude00")";
    std::string_view rest = written;
    EXPECT_EQ(take_json_string(rest), U"a\"\\\n\x01가");
    EXPECT_EQ(take_json_string(rest), U"\U0001F600");
    rest = "\"unclosed\\";
    EXPECT_EQ(take_json_string(rest), std::nullopt);
}

TEST(Encodings, EveryWayOfSavingGivesTheSameText) {
    const std::string text = "title: 똠방각하\nanswer: 3\n";
    for (const char* encoding : {"UTF-8", "CP949", "UTF-16", "UTF-16LE", "UTF-16BE"}) {
        const std::string saved = encoded_as(encoding, with_crlf(text));
        EXPECT_EQ(decode_text(saved), text) << encoding;
        // One byte at a time splits every character and every line end.
        bool has_matched = false;
        for (const Encoding candidate : likely_encodings(saved)) {
            std::size_t next = 0;
            std::string streamed;
            const auto one_byte = [&] {
                return std::string_view(saved).substr(std::min(next++, saved.size()), 1);
            };
            has_matched |=
                clean_text(one_byte, candidate, [&](std::string_view piece) { streamed += piece; }) &&
                streamed == text;
        }
        EXPECT_TRUE(has_matched) << encoding;
    }
    EXPECT_EQ(decode_text("\xEF\xBB\xBF"
                          "a\rb"),
              "a\nb");
    EXPECT_EQ(decode_text("caf\xE9\n"), "café\n");
    EXPECT_EQ(decode_text(std::string("\1\2\3\0\0\0\7", 7)), std::nullopt);
}

TEST(Packing, TheBytesBehindSeedsAndDigestsNeverChange) {
    using namespace std::string_literals;
    EXPECT_EQ(pack("ab", "c"s, std::uint64_t{258}, 3),
              "\2\0\0\0\0\0\0\0ab\1\0\0\0\0\0\0\0c\2\1\0\0\0\0\0\0\3\0\0\0"s);
    EXPECT_EQ(pack(Digest{{7}}), "\7" + std::string(31, '\0'));
}

TEST(Packing, KeysKeepValuesApartAndShortRecordsAreRefused) {
    EXPECT_NE(key_of("ab", "c"), key_of("a", "bc"));
    const std::string packed = pack(Strings{"one", "two"});
    EXPECT_THAT(unpack<Strings>(packed), ElementsAre("one", "two"));
    EXPECT_THROW(unpack<Strings>(packed.substr(0, packed.size() - 1)), HostError);
    EXPECT_EQ(digest_of("").hex(), "0e5751c026e543b2e8ab2eb06099daa1d1e5df47778f7787faab45cdf12fe3a8");
}

}  // namespace
}  // namespace judge::test
