#include "splat_files.hpp"

namespace baton::test {
namespace {

const std::string camera_entry = R"({"id": 7, "img_name": "door", "width": 640, "height": 480.0,
    "position": [1, 2, 3], "rotation": [[0, 0, 1], [1, 0, 0], [0, 1, 0]], "fx": 500, "fy": 510.5})";

/// Of a file with the entry as it is, and then edited.
std::vector<SplatCamera> two_cameras(std::string_view old, std::string_view with) {
    const Scratch scratch;
    return read_splat_cameras(scratch.file("a", fmt::format("\xef\xbb\xbf[{},\r\n{}]", camera_entry,
                                                            edited(camera_entry, old, with))));
}

TEST(SplatCameras, HaveTheFilesFields) {
    const std::vector<SplatCamera> cameras = two_cameras("img_name", "other");
    ASSERT_EQ(cameras.size(), 2U);
    EXPECT_EQ(cameras[0].name, "door");
    EXPECT_EQ(cameras[0].size, IVec2(640, 480));
    EXPECT_EQ(cameras[0].position, Vec3(1, 2, 3));
    EXPECT_EQ(cameras[0].rotation * Vec3(0, 0, 1), Vec3(1, 0, 0)); // It looks along the world's x.
    EXPECT_EQ(cameras[0].focal, Vec2(500, 510.5f));
    EXPECT_EQ(cameras[1].name, "7");
    EXPECT_EQ(two_cameras("door", "")[1].name, "7");
    EXPECT_EQ(two_cameras(R"("id": 7, "img_name": "door",)", "")[1].name, "1");
}

TEST(SplatCameras, ErrorsNameTheEntryAndTheField) {
    EXPECT_ERROR(two_cameras("fy", "fz"), bad_input, "cameras[1] lacks \"fy\"");
    EXPECT_ERROR(two_cameras("500", "0"), bad_input, "cameras[1].fx must be above 0");
    EXPECT_ERROR(two_cameras("500", "1e99"), bad_input, "cameras[1].fx must be a finite number");
    EXPECT_ERROR(two_cameras("\"door\"", "[]"), bad_input, "cameras[1].img_name must be a string");
    EXPECT_ERROR(two_cameras("[1, 2, 3]", "[1, null, 3]"), bad_input, "cameras[1].position[1]");
    EXPECT_ERROR(two_cameras("[1, 0, 0]", "[1, 0]"), bad_input,
                 "rotation[1] must be an array of 3");
    for (const char* row : {"[2, 0, 0]", "[-1, 0, 0]", "[0, 0, 0]"})
        EXPECT_ERROR(two_cameras("[1, 0, 0]", row), bad_input,
                     "cameras[1].rotation must be a rotation");
    for (const char* width : {"0", "6.5", "1e30", "\"640\""})
        EXPECT_ERROR(two_cameras("640", width), bad_input,
                     "cameras[1].width must be a whole number");
    EXPECT_ERROR(two_cameras("640", "1000000"), bad_input, "cameras[1] is 1000000x480",
                 "megapixels");
    EXPECT_ERROR(two_cameras(camera_entry, "3"), bad_input, "cameras[1] must be an object");
    EXPECT_ERROR(two_cameras("500", "NaN"), bad_input, "not valid JSON", "line 4");
}

TEST(SplatCameras, OtherFilesAreRefused) {
    const Scratch scratch;
    for (const std::string& text : {std::string{"[]"}, camera_entry})
        EXPECT_ERROR(read_splat_cameras(scratch.file("a", text)), bad_input,
                     "an array of one or more");
    EXPECT_ERROR(read_splat_cameras(scratch.file("a", "\xff\xfe[")), bad_input, "UTF-16");
    resize_file(scratch / "a", 65 << 20);
    EXPECT_ERROR(read_splat_cameras(scratch / "a"), bad_input, "limit of 64 MiB");
}

TEST(SplatCameras, ATrainersLookAtTheScene) {
    const Path path = data_file("splats/cameras.json");
    SKIP_WITHOUT_FILE(path);
    const std::vector<SplatCamera> cameras = read_splat_cameras(path);
    EXPECT_EQ(cameras.size(), 8U);
    for (const SplatCamera& camera : cameras)
        EXPECT_GT(dot(camera.rotation[2], normalize(-camera.position)), 0.9f) << camera.name;
}

} // namespace
} // namespace baton::test
