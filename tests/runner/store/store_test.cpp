#include "judge/runner/store/store.hpp"

#include <fcntl.h>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Storing : public testing::Test, public Workspace {};

TEST_F(Storing, BlobsAndRecordsOutliveTheStore) {
    const std::string large(100'000, 'x');
    {
        store::Store store(folder(), 1_GiB);
        store.take(large);
        store.save(store::Blob("small"));
        store.save_record(digest_of("key"), "record");
    }
    const store::Store store(folder(), 1_GiB);
    EXPECT_EQ(store.find(digest_of(large))->read(), large);
    EXPECT_EQ(store.find(digest_of("small"))->open().read(), "small");
    EXPECT_EQ(store.load_record(digest_of("key")), "record");
    EXPECT_EQ(store.load_record(digest_of("another key")), std::nullopt);
}

TEST_F(Storing, ABlobOutlivesItsDeletedFile) {
    store::Store store(path("cache"), 1_GiB);
    const store::Blob blob = store.take(std::string(100'000, 'x'));
    os::remove_tree(path("cache"));
    EXPECT_EQ(blob.open().read().size(), 100'000);
    EXPECT_FALSE(store.find(blob.digest()));
    EXPECT_TRUE(store.find(store.take(std::string(100'000, 'y')).digest()));
}

TEST_F(Storing, TextIsCleanedAtAnySizeAndBinaryDataIsLeftAlone) {
    store::Store store(path("cache"), 1_GiB);
    std::string text(600'000, '\n');
    text += "끝\n";
    EXPECT_EQ(store.take_text(os::open(write("a", encoded_as("CP949", with_crlf(text))), O_RDONLY)).digest(),
              digest_of(text));
    const std::string binary("\1\r\n\0\0\0\2", 7);
    EXPECT_EQ(store.take_text(os::open(write("b", binary), O_RDONLY)).read(), binary);
}

TEST_F(Storing, ItStaysWithinItsLimitAndKeepsWhatIsNewest) {
    Digest last;
    for (char filler = 'a'; filler <= 'z'; ++filler) {
        last = store::Store(folder(), 1_MiB).take(std::string(100'000, filler)).digest();
        EXPECT_LE(os::expand(folder(), "*/files/*/*").size(), 10);
    }
    EXPECT_GE(os::expand(folder(), "*/files/*/*").size(), 5);
    EXPECT_TRUE(store::Store(folder(), 1_MiB).find(last));
}

}  // namespace
}  // namespace judge::test
