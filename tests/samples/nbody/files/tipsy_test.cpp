#include <nbody/files/files.hpp>
#include <nbody/files/tipsy.hpp>

#include <support/errors.hpp>
#include <support/files.hpp>

#include <algorithm>
#include <bit>

namespace nbody {
namespace {

using baton::Uint32;
using namespace baton::test;

std::string word(Uint32 bits) {
    return {char(bits >> 24), char(bits >> 16), char(bits >> 8), char(bits)};
}

std::string real(float value) {
    return word(std::bit_cast<Uint32>(value));
}

/// Standard Tipsy at time 1.5, with one body of each species. The floats count up from 1.
std::string three_bodies() {
    std::string bytes;
    for (const Uint32 bits : {0x3ff80000, 0, 3, 3, 1, 1, 1, 0}) bytes += word(bits);
    for (int i = 1; i <= 12 + 9 + 11; ++i) bytes += real(float(i));
    return bytes;
}

class Tipsy : public testing::Test {
protected:
    Bodies read(std::string_view bytes) { return read_bodies(scratch.file("misnamed.csv", bytes)); }
    std::string written(const Bodies& bodies) {
        write_bodies(scratch / "out.tipsy", bodies, 0.25);
        return contents(scratch / "out.tipsy");
    }

    Scratch scratch;
};

struct PublicFile {
    const char* name;
    std::array<Index, 3> counts;
    std::array<double, 3> masses, centre;
    double kinetic_energy, first_x;
};

const std::array<PublicFile, 4> public_files{{
    {"galaxy_20K.bin",
     {0, 2500, 17500},
     {0, 106.761949, 24.1554325},
     {3.937099e-07, -6.455188e-07, 1.173918e-06},
     97.6393904,
     0.471853733},
    {"model3_child_compact.tipsy",
     {0, 20000, 2000},
     {0, 88.6583421, 8.61974806},
     {1.086871e-08, -4.192909e-08, 4.161144e-08},
     411.732719,
     -0.0120858643},
    {"king_soft.bin",
     {0, 36000, 0},
     {0, 25.0540639, 0},
     {-1.781377e-08, -6.254832e-08, 7.161464e-08},
     32.6558044,
     0.0765613616},
    {"onestar.tbin",
     {1088, 0, 1},
     {0.999872014, 0, 0.000275700004},
     {2.978274e-04, 5.516926e-04, -1.245156e-04},
     0.00640182831,
     0.0355031043},
}};

TEST_F(Tipsy, PublicFilesMatchTheirKnownFigures) {
    for (const PublicFile& known : public_files) {
        SCOPED_TRACE(known.name);
        const baton::Path path = data_file("bodies") / known.name;
        SKIP_WITHOUT_FILE(path);
        const Bodies bodies = read_bodies(path);
        PublicFile found{};
        for (const Body& body : bodies.all) {
            ++found.counts[Index(body.kind)];
            found.masses[Index(body.kind)] += body.mass;
            for (int i = 0; i < 3; ++i) {
                found.centre[i] += body.mass * body.position[i];
                found.kinetic_energy += body.mass * body.velocity[i] * body.velocity[i] / 2;
            }
        }
        EXPECT_EQ(found.counts, known.counts);
        for (int i = 0; i < 3; ++i) {
            EXPECT_NEAR(found.masses[i], known.masses[i], 1e-8 * known.masses[i]);
            EXPECT_NEAR(found.centre[i] / total_mass(bodies), known.centre[i], 1e-10);
        }
        EXPECT_NEAR(found.kinetic_energy, known.kinetic_energy, 1e-8 * known.kinetic_energy);
        EXPECT_NEAR(bodies.all[0].position.x, known.first_x, 1e-9);

        EXPECT_TRUE(read(written(bodies)).tipsy_fields == bodies.tipsy_fields);
        const std::string bytes = contents(path);
        EXPECT_ERROR(read(bytes.substr(0, bytes.size() - 4)), bad_input, "truncated");
    }
}

TEST_F(Tipsy, IdsSurviveTheChangeOfByteOrder) {
    const baton::Path path = data_file("bodies/galaxy_20K.bin");
    SKIP_WITHOUT_FILE(path);
    const Bodies bodies = read(written(read_bodies(path)));
    Uint32 highest = 0;
    for (Index i = 0; i < 2500; ++i) highest = std::max(highest, bodies.tipsy_fields[i][1]);
    EXPECT_EQ(highest, 200002499u);
}

TEST_F(Tipsy, EveryByteOrderAndPaddingIsWrittenBackAsStandard) {
    std::string little = three_bodies();
    std::reverse(little.begin(), little.begin() + 8);
    for (auto at = little.begin() + 8; at != little.end(); at += 4) std::reverse(at, at + 4);
    for (const std::string& bytes : {three_bodies(), little}) {
        for (const char* padding : {"", "junk"}) {
            const Bodies bodies = read(std::string{bytes}.replace(28, 4, padding));
            EXPECT_EQ(bodies.time, 1.5);
            EXPECT_EQ(quantities_of(bodies.all.at(1)), (Quantities{13, 14, 15, 16, 17, 18, 19}));
            EXPECT_EQ(written(bodies), three_bodies());
        }
    }
}

TEST_F(Tipsy, NewRecordsAreGroupedBySpeciesAndGetTheSoftening) {
    const Bodies bodies = read(written({.all = {{.mass = 1, .kind = Kind::star},
                                                {.mass = 2, .kind = Kind::dark},
                                                {.mass = 0, .kind = Kind::gas}}}));
    const auto soft = std::bit_cast<Uint32>(0.25f);
    EXPECT_EQ(bodies.tipsy_fields,
              (decltype(bodies.tipsy_fields){{0, 0, soft}, {soft}, {0, 0, soft}}));
    EXPECT_EQ(bodies.all.at(1).mass, 2);
    EXPECT_EQ(bodies.all.at(2).kind, Kind::star);
}

TEST_F(Tipsy, AValueThatNoFloatHoldsLeavesTheOldFile) {
    const baton::Path path = scratch.file("out.tipsy", "old");
    EXPECT_ERROR(written({.all = {{}, {.position = {0, 1e39, 0}}}}), unsupported, "y of body 2");
    EXPECT_ERROR(written({.all = {{.mass = 1e-60}}}), unsupported, "mass of body 1");
    EXPECT_EQ(contents(path), "old");
}

TEST_F(Tipsy, DamageIsReportedWithItsOffset) {
    const auto with = [](Index offset, const std::string& bytes) {
        return three_bodies().replace(offset, bytes.size(), bytes);
    };
    EXPECT_ERROR(read(three_bodies().substr(0, 100)), bad_input, "truncated at offset 100", "160");
    EXPECT_ERROR(read(three_bodies().substr(0, 20)), bad_input, "truncated at offset 20");
    EXPECT_ERROR(read(three_bodies() + "x"), bad_input, "extra bytes from offset 160", "161");
    EXPECT_ERROR(read(with(8, word(4))), bad_input, "offset 8", "4 bodies");
    EXPECT_ERROR(read(with(12, word(2))), bad_input, "offset 12", "2 dimensions");
    EXPECT_ERROR(read(with(20, word(~0u))), bad_input, "offset 20", "negative");
    EXPECT_ERROR(read(with(8, word(2000000002) + word(3) + word(2000000000))), bad_input,
                 "96000000112 bytes", "has 160");
    EXPECT_ERROR(read(with(80, real(-1))), bad_input, "offset 80 (body 2)", "mass is negative");
    EXPECT_ERROR(read(with(36, word(0x7fc00000))), bad_input, "offset 36", "x is NaN");
    EXPECT_ERROR(read(written({})), bad_input, "no bodies");
}

TEST_F(Tipsy, TheHeaderAloneShowsThatMemoryIsShort) {
    EXPECT_ERROR(check_tipsy_header({"big", 300}, three_bodies().substr(0, 32), 160), bad_input,
                 "3 bodies need", "300 B");
}

} // namespace
} // namespace nbody
