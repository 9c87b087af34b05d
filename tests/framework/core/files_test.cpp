#include <support/errors.hpp>
#include <support/program.hpp>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

TEST(Files, OutputAppearsWholeOrNotAtAll) {
    const Scratch scratch;
    const Path path = scratch.file("kept.txt", "old");
    {
        OutputFile abandoned{path};
        abandoned.write("half");
    }
    EXPECT_EQ(contents(path), "old");
    write_file(path, "new");
    EXPECT_EQ(contents(path), "new");
    EXPECT_EQ(std::distance(fs::directory_iterator{scratch.path()}, {}), 1);
}

TEST(Files, OutputKeepsLinksAndPermissions) {
    const Scratch scratch;
    const Path real = scratch.file("real.txt", "old");
    fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(real, scratch / "link.txt");
    write_file(scratch / "link.txt", "new");
    EXPECT_TRUE(fs::is_symlink(scratch / "link.txt"));
    EXPECT_EQ(contents(real), "new");
    EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, OutputGoesThroughALinkToAFileThatIsNotThereYet) {
    const Scratch scratch;
    fs::create_symlink("real.txt", scratch / "link.txt");
    write_file(scratch / "link.txt", "new");
    EXPECT_TRUE(fs::is_symlink(scratch / "link.txt"));
    EXPECT_EQ(contents(scratch / "real.txt"), "new");
}

TEST(Files, StandardOutputThatGoesToAFileIsAddedTo) {
    const Scratch scratch;
    const Path log = scratch.file("log", "earlier\n");
    const ProcessResult run = run_process(
        {"sh", "-c", R"({ "$0" launch --items 9 --json /dev/stdout; echo later; } >>"$1")",
         baton_command({}).at(0), log});
    const std::string text = contents(log);
    EXPECT_TRUE(mentions(text, {"\"format\""})) << run.errors;
    EXPECT_TRUE(text.starts_with("earlier\n") && text.ends_with("later\n")) << text;
}

TEST(Files, FullDiskIsAnError) {
    EXPECT_ERROR(write_file("/dev/full", "text"), io_failed, "/dev/full", "No space");
}

TEST(Files, HopelessOutputIsFoundEarly) {
    const Scratch scratch;
    EXPECT_ERROR(check_writable(scratch / "absent/out.png"), bad_usage, "out.png", "No such");
    EXPECT_ERROR(check_writable(scratch.path()), bad_usage, "folder");
    check_writable(scratch / "fine.png");
    EXPECT_TRUE(fs::is_empty(scratch.path()));
}

TEST(Files, ReadingNamesTheCause) {
    const Scratch scratch;
    EXPECT_ERROR(read_file(scratch / "absent", 10), bad_input, "absent", "No such");
    EXPECT_ERROR(read_file(scratch.path(), 10), bad_input, "directory");
    EXPECT_ERROR(read_file(scratch.file("long", "123456"), 5), bad_input, "limit of 5 B");
    EXPECT_ERROR(read_file("/dev/zero", 1 << 20), bad_input, "limit of 1 MiB");
}

} // namespace
} // namespace baton::test
