#include <support/errors.hpp>
#include <support/files.hpp>

#include <baton/io/exr.hpp>
#include <baton/kernel/pixel.hpp>

#include <algorithm>
#include <limits>

namespace baton::test {
namespace {

template <class... T> std::string exr_bytes(T... values) {
    return (std::string{reinterpret_cast<const char*>(&values), sizeof values} + ...);
}

/// An uncompressed file of 2x2 pixels, made without the library. Its window starts at (-3, 5). The
/// channels are in alphabetical order, and channel c holds 10 c + 2 row + column, from the top.
template <class Value>
std::string plain_exr(const std::vector<std::string>& channels, bool tiled = false) {
    const auto attribute = [](const std::string& name, const char* type, const std::string& value) {
        return name + '\0' + type + '\0' + exr_bytes(int(value.size())) + value;
    };
    std::string list;
    for (const std::string& name : channels)
        list += name + '\0' + exr_bytes(int(sizeof(Value) / 2), 0, 1, 1);
    std::string file =
        exr_bytes(20000630, tiled ? 0x202 : 2) + attribute("channels", "chlist", list + '\0') +
        attribute("compression", "compression", {'\0'}) +
        attribute("dataWindow", "box2i", exr_bytes(-3, 5, -2, 6)) +
        attribute("displayWindow", "box2i", exr_bytes(0, 0, 9, 9)) +
        attribute("lineOrder", "lineOrder", {'\0'}) + attribute("owner", "string", "nobody");
    if (tiled) file += attribute("tiles", "tiledesc", exr_bytes(2, 1, '\0'));
    file += '\0';

    std::string chunks;
    const Index first_chunk = file.size() + 2 * sizeof(Index);
    for (int row = 0; row < 2; ++row) {
        file += exr_bytes(first_chunk + chunks.size());
        chunks += tiled ? exr_bytes(0, row, 0, 0) : exr_bytes(5 + row);
        chunks += exr_bytes(int(channels.size() * 2 * sizeof(Value)));
        for (int c = 0; c < int(channels.size()); ++c)
            chunks += exr_bytes(Value(float(10 * c + 2 * row)), Value(float(10 * c + 2 * row + 1)));
    }
    return file + chunks;
}

class ExrFile : public testing::Test {
protected:
    void SetUp() override {
        if (fails_with(Errc::unavailable, {"libopenexr-dev"}, [&] { read_exr(path); }))
            GTEST_SKIP() << "this build has no OpenEXR";
    }

    FloatPicture read(std::string_view bytes) const {
        return read_exr(scratch.file("a.exr", bytes));
    }

    const Scratch scratch;
    const Path path = scratch / "a.exr";
};

TEST_F(ExrFile, EveryValueReadsBackExactly) {
    FloatPicture saved{{37, 41}, {}};
    for (int i = 0; i < 37 * 41; ++i)
        saved.pixels.emplace_back(float(i) / 7, -1e30f, 1e-30f * float(i), 0.25f);
    saved.pixels[5].x = std::numeric_limits<float>::infinity();
    write_exr(path, saved);
    const FloatPicture picture = read_exr(path);
    EXPECT_EQ(picture.extent, saved.extent);
    EXPECT_EQ(picture.pixels, saved.pixels);
}

TEST_F(ExrFile, APictureIsEditedInPlace) {
    scratch.file("a.exr", plain_exr<float>({"Y"}));
    FloatPicture picture = read_exr(path);
    for (Vec4& pixel : picture.pixels) pixel *= Vec4{2, 2, 2, 1}; // One stop brighter.
    write_exr(path, picture);
    EXPECT_EQ(read_exr(path).pixels.at(1), Vec4(6, 6, 6, 1));
}

TEST_F(ExrFile, RowZeroIsTheBottomOne) {
    const std::vector<Vec4> expected{
        {22, 12, 2, 1}, {23, 13, 3, 1}, {20, 10, 0, 1}, {21, 11, 1, 1}};
    for (const bool tiled : {false, true}) {
        EXPECT_EQ(read(plain_exr<float>({"B", "G", "R"}, tiled)).pixels, expected);
        EXPECT_EQ(read(plain_exr<Half>({"B", "G", "R", "Z"}, tiled)).pixels, expected);
    }
}

TEST_F(ExrFile, ChannelsAreChosenByName) {
    const auto first = [&](const std::vector<std::string>& channels) {
        return read(plain_exr<Half>(channels)).pixels.at(0);
    };
    EXPECT_EQ(first({"A", "B", "G", "R"}), Vec4(32, 22, 12, 2));
    EXPECT_EQ(first({"G", "R"}), Vec4(12, 2, 0, 1));
    EXPECT_EQ(first({"A", "Y"}), Vec4(12, 12, 12, 2));
    for (const char* sole : {"Y", "R", "A", "depth.Z"}) EXPECT_EQ(first({sole}), Vec4(2, 2, 2, 1));
    EXPECT_ERROR(first({"left.B", "left.G", "left.R"}), bad_input, "left.B, left.G");
    EXPECT_ERROR(first({"BY", "RY", "Y"}), bad_input, "BY, RY, Y");
}

TEST_F(ExrFile, AFileThatIsCutAnywhereIsRefused) {
    write_exr(path, {{3, 20}, std::vector(60, Vec4{1})});
    for (const std::string& whole : {contents(path), plain_exr<float>({"Y"}, true)})
        for (Index size = 4; size < whole.size(); ++size)
            EXPECT_ERROR(read(whole.substr(0, size)), bad_input, "cut short") << size;
    EXPECT_ERROR(read(""), bad_input, "not an EXR");
    EXPECT_ERROR(read("\x89PNG\r\n"), bad_input, "not an EXR");
}

TEST_F(ExrFile, AbsurdSizesAreRefused) {
    const auto changed = [&](const std::string& old, const std::string& with) {
        std::string bytes = plain_exr<float>({"Y"}, true);
        read(bytes.replace(bytes.find(old), old.size(), with));
    };
    const std::string window = exr_bytes(-3, 5, -2, 6);
    EXPECT_ERROR(changed(window, exr_bytes(0, 0, 99'999, 99'999)), bad_input, "100000x100000");
    EXPECT_ERROR(changed(window, exr_bytes(0, 0, -5, 1)), bad_input, "empty");
    EXPECT_ERROR(changed(window, exr_bytes(0, 0, 3999, 3999)), bad_input, "cut short");
    EXPECT_ERROR(changed(exr_bytes(9, 2, 1), exr_bytes(9, 1 << 30, 1)), bad_input, "a tile");
    EXPECT_ERROR(changed(exr_bytes(6) + "nobody", exr_bytes(2'000'000'000)), bad_input, "header");
}

TEST_F(ExrFile, AFailedWriteLeavesTheOldFile) {
    scratch.file("a.exr", "old");
    EXPECT_ERROR(write_exr(path, {{2, 2}, {Vec4{1}}}), size_mismatch, "a.exr");
    EXPECT_ERROR(write_exr(path, {{-1, -1}, {Vec4{1}}}), size_mismatch, "a.exr");
    EXPECT_EQ(contents(path), "old");
    EXPECT_ERROR(write_exr("/dev/full", {{1, 1}, {Vec4{1}}}), io_failed, "/dev/full");
}

} // namespace
} // namespace baton::test
