#include "body_files.hpp"

#include <nbody/files/hdf5.hpp>

#include <bit>
#include <cmath>
#include <numeric>
#include <random>

namespace nbody {
namespace {

using namespace baton::test;
using testing::ElementsAre;

/// What to put in a file, by path. It starts as two bodies of type 1, as Gadget-2 writes them.
struct Hdf5Contents {
    std::map<std::string, std::vector<double>> attributes{{"Header/NumPart_ThisFile", {0, 2}},
                                                          {"Header/NumPart_Total", {0, 2}},
                                                          {"Header/MassTable", {0, 0.5}}};
    std::map<std::string, Hdf5File::Shape> datasets{{"PartType1/Coordinates", {2, 3}},
                                                    {"PartType1/Velocities", {2, 3}},
                                                    {"PartType1/ParticleIDs", {2}}};
    /// Each dataset counts up from this.
    double first = 1;
};

class Hdf5 : public BodyFiles {
protected:
    void SetUp() override {
        try {
            check_output_name("any.hdf5");
        } catch (const baton::Error& error) {
            ASSERT_TRUE(mentions(error.what(), {"libhdf5-dev"}));
            EXPECT_ERROR(read(scratch.file("any", "\x89HDF\r\n\x1a\n")), unavailable,
                         "libhdf5-dev");
            GTEST_SKIP() << error.what();
        }
    }

    baton::Path make(const Hdf5Contents& wanted, std::string_view name = "misnamed.csv") {
        const auto file = Hdf5File::create(scratch / name, scratch / name);
        for (const auto& [path, values] : wanted.attributes)
            file->set_attribute(baton::Path{path}.parent_path(), baton::Path{path}.filename(),
                                values);
        for (const auto& [path, shape] : wanted.datasets) {
            std::vector<double> values(shape[0] * (shape.size() > 1 ? shape[1] : 1));
            std::iota(values.begin(), values.end(), wanted.first);
            file->write(path, shape, 0, values);
        }
        file->close();
        return scratch / name;
    }

    /// Reads the usual file with these attributes and datasets added or replaced.
    Bodies read_with(Hdf5Contents changes) {
        changes.attributes.merge(Hdf5Contents{}.attributes);
        changes.datasets.merge(Hdf5Contents{}.datasets);
        return read(make(changes));
    }

    Bodies read_without(const std::string& path) {
        Hdf5Contents fewer;
        EXPECT_EQ(fewer.attributes.erase(path) + fewer.datasets.erase(path), 1u);
        return read(make(fewer));
    }
};

TEST_F(Hdf5, WhatIsWrittenReadsBackExactly) {
    std::mt19937_64 random{1};
    std::uniform_real_distribution<double> fraction;
    Bodies bodies{.time = 2.5, .g = 4.5, .gadget_attributes = {{"BoxSize", 7}}};
    for (int n = 0; n < 70000; ++n) { // More than one batch of a type.
        Quantities values{};
        for (double& value : values) value = fraction(random);
        bodies.all.push_back(body_from(values, Kind::star));
        bodies.gadget_types.push_back(n < 3 ? 0 : n < 69000 ? 3 : 8);
        bodies.ids.push_back(random());
    }
    const Bodies again = read(write("out.H5", bodies));
    EXPECT_TRUE(numbers_of(again) == numbers_of(bodies));
    EXPECT_TRUE(again.ids == bodies.ids);
    EXPECT_TRUE(again.gadget_types == bodies.gadget_types);
    EXPECT_EQ(again.time, 2.5);
    EXPECT_EQ(again.g, 4.5);
    EXPECT_EQ(again.gadget_attributes.at("BoxSize"), 7);
    EXPECT_TRUE(said_once({"G = 4.5 is used"}));
}

TEST_F(Hdf5, OtherBodiesGetTheTypeOfTheirKindAndTheirPlaceAsID) {
    Bodies bodies{.all = {{.mass = 1, .kind = Kind::star},
                          {.mass = 2, .kind = Kind::dark},
                          {.mass = 0, .kind = Kind::star}}};
    const Bodies again = read(write("out.hdf5", bodies));
    EXPECT_THAT(again.gadget_types, ElementsAre(1, 4, 4));
    EXPECT_THAT(again.ids, ElementsAre(2, 1, 3));
    EXPECT_THAT(notices, testing::IsEmpty());

    const auto ids_with = [&](baton::Uint32 last) {
        bodies.tipsy_fields = {{0, 0, 0, 7}, {0, 200000000}, {0, 0, 0, last}};
        const baton::Path path = write("out.hdf5", bodies);
        EXPECT_TRUE(said_once({"does not keep Tipsy's softenings"}));
        return read(path).ids;
    };
    EXPECT_THAT(ids_with(0), ElementsAre(200000000, 7, 0));
    EXPECT_THAT(ids_with(7), ElementsAre(2, 1, 3));
    EXPECT_THAT(ids_with(std::bit_cast<baton::Uint32>(-0.5f)), ElementsAre(2, 1, 3));
}

TEST_F(Hdf5, AFailedWriteLeavesTheOldFile) {
    const baton::Path path = scratch.file("out.hdf5", "old");
    EXPECT_ERROR(write("out.hdf5", {.all = {{.mass = std::nan("")}}}), bad_argument, "mass is NaN");
    EXPECT_ERROR(write("out.hdf5", {.all = {{}}, .ids = {1, 2}}), size_mismatch, "IDs");
    EXPECT_EQ(contents(path), "old");
    std::filesystem::create_symlink("/dev/full", scratch / "full.hdf5");
    EXPECT_ERROR(write("full.hdf5", {.all = {{}}}), io_failed, "full.hdf5", "No space left");
}

TEST_F(Hdf5, MassesComeFromTheTableUnlessThereIsADataset) {
    EXPECT_THAT(numbers_of(read_with({})),
                ElementsAre(Quantities{0.5, 1, 2, 3, 1, 2, 3}, Quantities{0.5, 4, 5, 6, 4, 5, 6}));
    for (const std::string name : {"Masses", "Mass", "DynamicalMasses"})
        EXPECT_EQ(read_with({.datasets = {{"PartType1/" + name, {2}}}}).all.at(1).mass, 2);
}

TEST_F(Hdf5, EachCodeGivesGInItsOwnWay) {
    constexpr double kpc = 3.085678e21, mass = 1.989e43;
    for (const std::string group : {"Header/", "Parameters/", "Units/"})
        EXPECT_NEAR(read_with({{{group + "UnitLength_in_cm", {kpc}},
                                {group + "UnitMass_in_g", {mass}},
                                {group + "UnitVelocity_in_cm_per_s", {1e5}},
                                {"Parameters/GravityConstantInternal", {0}}}})
                        .g,
                    43007.1, 0.01);
    EXPECT_NEAR(read_with({{{"Units/Unit length in cgs (U_L)", {1000 * kpc}},
                            {"Units/Unit mass in cgs (U_M)", {mass}},
                            {"Units/Unit time in cgs (U_t)", {1000 * kpc / 1e5}}}})
                    .g,
                43.0071, 1e-5);
    EXPECT_EQ(read_with({{{"Parameters/GravityConstantInternal", {2}}}}).g, 2);
    EXPECT_EQ(read_with({{{"Header/Gravitational_Constant_In_Code_Inits", {3}}}}).g, 3);
}

TEST_F(Hdf5, SwiftsBoxAndArepoTracersAreNamed) {
    const Bodies bodies = read_with({{{"Header/NumPart_ThisFile", {0, 2, 0, 5, 0, 0, 0}},
                                      {"Header/NumPart_Total", {0, 2, 0, 5, 0, 0, 0}},
                                      {"Header/BoxSize", {9, 9, 9}},
                                      {"Cosmology/Cosmological run", {1}}},
                                     {{"PartType1/Potential", {2}}, {"PartType3/TracerID", {5}}}});
    EXPECT_THAT(bodies.ids, ElementsAre(1, 2));
    EXPECT_TRUE(said_once({"not kept: \"Potential\" and the tracers of PartType3"}));
    EXPECT_TRUE(said_once({"has a box and comoving coordinates", "not simulated"}));
}

TEST_F(Hdf5, IDsMayBeAbsent) {
    EXPECT_THAT(read_without("PartType1/ParticleIDs").ids, testing::IsEmpty());
    EXPECT_TRUE(said_once({"not every body has an ID"}));
}

TEST_F(Hdf5, PartsAreNumberedBeforeTheSuffix) {
    Hdf5Contents part;
    part.attributes["Header/NumPart_Total"] = {0, 4};
    part.attributes["Header/NumFilesPerSnapshot"] = {2};
    make(part, "snap.0.hdf5");
    EXPECT_ERROR(read(scratch / "snap"), bad_input, "snap.1.hdf5 is missing");
    part.first = 11;
    make(part, "snap.1.hdf5");
    for (const char* name : {"snap", "snap.hdf5", "snap.1.hdf5"})
        EXPECT_THAT(read(scratch / name).ids, ElementsAre(1, 2, 11, 12)) << name;
}

TEST_F(Hdf5, DamageIsNamedAndTheLibraryPrintsNothing) {
    testing::internal::CaptureStderr();
    const std::string bytes = contents(make({}));
    EXPECT_ERROR(read(scratch.file("cut", bytes.substr(0, bytes.size() - 1))), bad_input,
                 "truncated file");
    EXPECT_ERROR(read_without("Header/NumPart_ThisFile"), bad_input, "no Gadget snapshot");
    EXPECT_ERROR(read_without("PartType1/Velocities"), bad_input,
                 "2 bodies of type 1, but PartType1/Velocities is missing");
    EXPECT_ERROR(read_without("Header/MassTable"), bad_input, "PartType1/Masses is missing");
    EXPECT_ERROR(read_with({.datasets = {{"PartType1/Coordinates", {3, 2}}}}), bad_input,
                 "Coordinates has the shape (3, 2), but the header calls for (2, 3)");
    EXPECT_ERROR(read_with({.datasets = {{"PartType0/Coordinates", {1, 3}}}}), bad_input, "(0, 3)");
    EXPECT_ERROR(read_with({.datasets = {{"PartType6/Masses", {1}}}}), bad_input,
                 "PartType6, but its header counts only 2 types");
    EXPECT_ERROR(read_with({{{"Header/NumPart_Total_HighWord", {0, 1}}}}), bad_input,
                 "total of 4294967298 bodies");
    EXPECT_ERROR(read_with({{{"Header/NumPart_ThisFile", {0, -2}}}}), bad_input,
                 "NumPart_ThisFile holds -2");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

} // namespace
} // namespace nbody
