#include <support/errors.hpp>

#include <volume/transfer.hpp>

namespace baton::test {
namespace {

using namespace volume;

TEST(VolumeTransfer, ReadsBackWhatItWrites) {
    EXPECT_EQ(to_text(parse_transfer(" 0 : #FF8000 : 0.25, 1:000001:1,")),
              "0:ff8000:0.25,1:000001:1");
    for (const std::string& name : preset_names()) {
        const std::string text = to_text(parse_transfer(name));
        EXPECT_EQ(to_text(parse_transfer(text)), text);
    }
}

TEST(VolumeTransfer, IsLevelPastItsEndsAndMayJump) {
    const Transfer transfer = parse_transfer("0.2:000000:0.1,0.5:000000:0.4,0.5:ffffff:1");
    EXPECT_FLOAT_EQ(transfer_at(transfer, 0).opacity, 0.1f);
    EXPECT_FLOAT_EQ(transfer_at(transfer, 0.4f).opacity, 0.3f);
    EXPECT_FLOAT_EQ(transfer_at(transfer, 0.5f).opacity, 1);
}

TEST(VolumeTransfer, NamesWhatIsWrong) {
    for (const char* stop : {"embers", "0:fff:1", "2:ffffff:1", "0:ffffff:nan", "0:gggggg:1"})
        EXPECT_ERROR(parse_transfer(stop), bad_usage, stop, "VALUE:RRGGBB:OPACITY");
    EXPECT_ERROR(parse_transfer("1:ffffff:1,0:ffffff:1"), bad_usage, "lower value");
    EXPECT_ERROR(parse_transfer("1:ffffff:1"), bad_usage, "2 to 64");
}

} // namespace
} // namespace baton::test
