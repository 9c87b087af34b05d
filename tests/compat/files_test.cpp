// Files that release 1.0 wrote are read as it read them.
#include <support/program.hpp>

#include <nbody/files/files.hpp>

#include <nlohmann/json.hpp>

namespace baton::test {
namespace {

class FilesOfRelease1 : public testing::Test {
protected:
    using Arguments = std::vector<std::string>;
    using Report = nlohmann::json;
    using Numbers = std::array<double, 7>;

    void SetUp() override {
        if (!exists(folder)) GTEST_SKIP() << "the sources are not on this machine";
    }

    Report report_of(Arguments arguments) const {
        arguments.insert(arguments.end(), {"--json", "-"});
        const ProcessResult run = run_baton(scratch, arguments);
        EXPECT_EQ(run.status, 0) << run.errors;
        return Report::parse(run.output);
    }

    /// The sample's settings file gives these results, and the same picture as `flags`.
    void expect_settings(const std::string& sample, const Arguments& flags,
                         const Report& expected) const {
        const auto run = [&](Arguments arguments, const std::string& picture) {
            arguments.insert(arguments.begin(), {sample, "--device=cpu", "--headless", "--frames=2",
                                                 "--size=160x90", "--screenshot", picture});
            return report_of(arguments).at("results");
        };
        const Report results = run({"--config", folder / (sample + ".ini")}, "file.png");
        for (const auto& [key, value] : expected.items()) EXPECT_EQ(results.at(key), value) << key;
        run(flags, "flags.png");
        EXPECT_LE(
            compare(read_picture(scratch / "file.png"), read_picture(scratch / "flags.png")).worst,
            1);
    }

    /// The file has three bodies, and the last has this position, velocity and mass.
    nbody::Bodies expect_bodies(const std::string& name, const Numbers& last) const {
        nbody::Bodies bodies = nbody::read_bodies(folder / name);
        EXPECT_EQ(bodies.all.size(), 3) << name;
        const auto& [p, v, mass, kind] = bodies.all.at(2);
        EXPECT_EQ((Numbers{p.x, p.y, p.z, v.x, v.y, v.z, mass}), last) << name;
        EXPECT_EQ(kind, nbody::Kind::star) << name;

        nbody::write_bodies(scratch / name, bodies, 0);
        EXPECT_EQ(contents(scratch / name), contents(folder / name)) << name;
        return bodies;
    }

    const Path folder = source_folder() / "tests/compat/1.0";
    const Scratch scratch;
};

TEST_F(FilesOfRelease1, NbodySettings) {
    expect_settings("nbody",
                    {"--scene=plummer", "--bodies=300", "--precision=double", "--dt=0.002",
                     "--softening=0.05", "--steps-per-frame=3", "--colour=speed", "--repeatable"},
                    {{"bodies", 300}, {"dt", 0.002}, {"softening", 0.05}, {"steps", 6}});
}

TEST_F(FilesOfRelease1, ParticlesSettings) {
    expect_settings("particles",
                    {"--scene=lattice", "--particles=512", "--radius=0.03", "--tilt=-20",
                     "--substeps=2", "--raster=gl"},
                    {{"particles", 512}, {"radius", 0.03f}, {"substeps", 2}, {"raster", "gl"}});
}

TEST_F(FilesOfRelease1, PostprocessSettings) {
    expect_settings(
        "postprocess",
        {"--focus=4.5", "--no-film", "--rows=90", "--filter=gaussian:sigma=1.5",
         "--filter=convolve:matrix=1,2,1;2,4,2;1,2,1"},
        {{"focus", 4.5},
         {"filters", "gaussian:sigma=1.5 | "
                     "convolve:matrix=1,2,1,2,4,2,1,2,1,normalize=1,scale=1,offset=0"}});
}

TEST_F(FilesOfRelease1, VolumeSettings) {
    expect_settings("volume",
                    {"--grid=12", "--rows=45", "--no-inset", "--transfer=0:000000:0,1:ff8000:0.5"},
                    {{"voxels", "12x12x12"}, {"rays", "80x45"}});
}

TEST_F(FilesOfRelease1, ProfileReportKeepsEveryValue) {
    const Report loaded = report_of({"profile", "--load", folder / "profile.json"}).flatten();
    EXPECT_EQ(loaded.at("/results/2/resource"), "rgba8");
    EXPECT_EQ(loaded.at("/results/2/us"), 54.06384999752045);

    Report saved = Report::parse(contents(folder / "profile.json"));
    saved.erase("advice"); // It is worked out again, and its words may change.
    saved = saved.flatten();
    for (const auto& [key, value] : saved.items()) EXPECT_EQ(loaded.at(key), value) << key;
}

TEST_F(FilesOfRelease1, CsvBodies) {
    expect_bodies("single.csv",
                  {0.06912293285131454, 0.014022042974829674, 0.8170965909957886,
                   0.005952998995780945, 0.06360353529453278, -1.2773773670196533, 0.001});
    expect_bodies("double.csv",
                  {0.06912293725288418, 0.014022043764396235, 0.8170966451297815,
                   0.005953020234532411, 0.06360354397885797, -1.277377235370132, 0.001});
}

TEST_F(FilesOfRelease1, TipsyBodies) {
    const nbody::Bodies bodies =
        expect_bodies("single.tipsy", {0.06912293f, 0.014022043f, 0.8170966f, 0.005952999f,
                                       0.063603535f, -1.2773774f, 0.001f});
    EXPECT_EQ(bodies.time, 0.5);
    expect_bodies("double.tipsy", {0.06912294f, 0.014022044f, 0.81709665f, 0.0059530204f,
                                   0.06360354f, -1.2773772f, 0.001f});
}

} // namespace
} // namespace baton::test
