#include "body_files.hpp"

#include <nbody/files/byte_order.hpp>
#include <nbody/files/gadget/binary.hpp>
#include <nbody/files/gadget/snapshot.hpp>

#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <sstream>

namespace nbody {
namespace {

using baton::Uint32;
using baton::Uint64;
using namespace baton::test;
using testing::ElementsAre;

/// A binary file whose body with ID i is at (i, 2i, 3i), with velocity (-i, 0, 0.5). Its mass is
/// 0.25, from the header, if its type is 1, and else i.
struct GadgetFile {
    std::array<Uint32, 6> counts{1, 2, 1}, totals = counts;
    Uint32 files = 1, first_id = 1;
    double time = 1.5, redshift = 0, box = 0, omega = 0;
    bool big_endian = false, labelled = false, doubles = false, long_ids = false, gadget4 = false;

    template <class T> std::string raw(T value) const {
        std::string bytes;
        append_big_endian(bytes, value);
        if (!big_endian) std::ranges::reverse(bytes);
        return bytes;
    }

    std::string record(const std::string& label, const std::string& data) const {
        const auto framed = [&](const std::string& inner) {
            return raw(Uint32(inner.size())) + inner + raw(Uint32(inner.size()));
        };
        return (labelled ? framed(label + raw(Uint32(data.size() + 8))) : "") + framed(data);
    }

    std::string head() const {
        std::string here, all, masses;
        for (Index type = 0; type < 6; ++type) {
            here += gadget4 ? raw(Uint64{counts[type]}) : raw(counts[type]);
            all += gadget4 ? raw(Uint64{totals[type]}) : raw(totals[type]);
            masses += raw(type == 1 ? 0.25 : 0.0);
        }
        const std::string when = raw(time) + raw(redshift);
        std::string bytes = gadget4 ? here + all + masses + when + raw(box) + raw(files)
                                    : here + masses + when + raw(0.0) + all + raw(0) + raw(files) +
                                          raw(box) + raw(omega);
        bytes.resize(gadget4 ? 192 : 256);
        return record("HEAD", bytes);
    }

    std::string bytes() const {
        const auto number = [&](double value) { return doubles ? raw(value) : raw(float(value)); };
        std::string positions, velocities, ids, masses;
        for (Uint32 type = 0, i = first_id; type < 6; ++type) {
            for (const Uint32 end = i + counts[type]; i < end; ++i) {
                positions += number(i) + number(2 * i) + number(3 * i);
                velocities += number(-1.0 * i) + number(0) + number(0.5);
                ids += long_ids ? raw(Uint64{i} << 32) : raw(i);
                if (type != 1) masses += number(i);
            }
        }
        if (ids.empty()) return head();
        return head() + record("POS ", positions) + record("VEL ", velocities) +
               record("ID  ", ids) + (masses.empty() ? "" : record("MASS", masses));
    }
};

class Gadget : public BodyFiles {
protected:
    Bodies read_bytes(std::string_view bytes) { return read(scratch.file("misnamed.csv", bytes)); }

    /// Three files, of which the second is empty.
    void write_parts() {
        const GadgetFile whole{.totals = {2, 3, 1}, .files = 3};
        std::array parts{whole, whole, whole};
        parts[1].counts = {};
        parts[2].counts = {1, 1};
        parts[2].first_id = 5;
        for (Index i = 0; i < 3; ++i) scratch.file(fmt::format("snap.{}", i), parts[i].bytes());
    }
};

TEST_F(Gadget, TheGalaxiesMatchTheirKnownFigures) {
    const baton::Path path = data_file("gadget/galaxy_littleendian.dat");
    SKIP_WITHOUT_FILE(path);
    const Bodies bodies = read(path);
    double squares = 0, kinetic = 0;
    for (const auto& [p, v, mass, kind] : bodies.all) {
        squares += p.x * p.x + p.y * p.y + p.z * p.z;
        kinetic += mass * (v.x * v.x + v.y * v.y + v.z * v.z) / 2;
    }
    EXPECT_EQ(std::ranges::count(bodies.gadget_types, 1), 40000);
    EXPECT_EQ(std::ranges::count(bodies.all, Kind::star, &Body::kind), 20000);
    EXPECT_NEAR(total_mass(bodies), 46.50394, 1e-5);
    EXPECT_NEAR(std::sqrt(squares / 60000), 108.840, 1e-3);
    EXPECT_NEAR(kinetic, 420817, 1);
    EXPECT_EQ(bodies.g, 43007.1);
    EXPECT_TRUE(said_once({"kpc", "G = 43007.1 is used", "--g"}));
    EXPECT_EQ(notices.size(), 1u);

    EXPECT_EQ(read(path, true).g, 43007.1);
    EXPECT_THAT(notices, testing::IsEmpty());
}

TEST_F(Gadget, TheGasSphereMatchesItsKnownFigures) {
    const baton::Path path = data_file("gadget/gassphere_bigendian.dat");
    SKIP_WITHOUT_FILE(path);
    const Bodies bodies = read(path);
    double squares = 0;
    for (const auto& [p, v, mass, kind] : bodies.all) squares += p.x * p.x + p.y * p.y + p.z * p.z;
    EXPECT_EQ(std::ranges::count(bodies.all, Kind::gas, &Body::kind), 1472);
    EXPECT_NEAR(total_mass(bodies), 1, 1e-6);
    EXPECT_NEAR(std::sqrt(squares / 1472), 0.715522, 1e-6);
    EXPECT_EQ(bodies.g, 1);
    EXPECT_TRUE(said_once({"has gas", "gas pressure are not simulated"}));
    EXPECT_TRUE(said_once({"not kept", "energies"}));
}

TEST_F(Gadget, EveryFormHoldsTheSameBodies) {
    for (int form = 0; form < 32; ++form) {
        SCOPED_TRACE(form);
        const auto has = [&](int bit) { return (form & bit) != 0; };
        const GadgetFile file{.big_endian = has(1),
                              .labelled = has(2),
                              .doubles = has(4),
                              .long_ids = has(8),
                              .gadget4 = has(16)};
        const Bodies bodies = read_bytes(file.bytes()); // With one disc body, it looks like Tipsy.
        EXPECT_THAT(numbers_of(bodies), ElementsAre(Quantities{1, 1, 2, 3, -1, 0, 0.5},
                                                    Quantities{0.25, 2, 4, 6, -2, 0, 0.5},
                                                    Quantities{0.25, 3, 6, 9, -3, 0, 0.5},
                                                    Quantities{4, 4, 8, 12, -4, 0, 0.5}));
        const Uint64 one = file.long_ids ? Uint64{1} << 32 : 1;
        EXPECT_THAT(bodies.ids, ElementsAre(one, 2 * one, 3 * one, 4 * one));
        EXPECT_THAT(bodies.gadget_types, ElementsAre(0, 1, 1, 2));
        EXPECT_EQ(bodies.time, 1.5);
    }
}

TEST_F(Gadget, BlocksLongerThanABatchAreReadWhole) {
    const Bodies bodies = read_bytes(GadgetFile{.counts = {3, 20000, 50000}}.bytes());
    ASSERT_EQ(bodies.all.size(), 70003u);
    for (Index n = 0; n < bodies.all.size(); ++n) {
        ASSERT_EQ(bodies.ids[n], n + 1);
        ASSERT_EQ(bodies.all[n].position.z, 3 * (n + 1));
        ASSERT_EQ(bodies.all[n].mass, bodies.gadget_types[n] == 1 ? 0.25 : double(n + 1));
    }
}

TEST_F(Gadget, LabelledBlocksThatAreNotReadAreNamed) {
    const GadgetFile file{.labelled = true};
    const std::string bytes = file.head() + file.record("U   ", "1234") +
                              file.bytes().substr(file.head().size()) + file.record("RHO ", "1234");
    EXPECT_EQ(read_bytes(bytes).all.at(3).mass, 4);
    EXPECT_TRUE(said_once({"not kept: \"RHO\" and \"U\""}));
}

TEST_F(Gadget, TheSizeOfARecordMayWrapAround) {
    const GadgetFile file;
    const baton::Path path = scratch.file("sparse", file.bytes() + file.raw(4));
    std::fstream{path}.seekp((std::streamoff{1} << 32) + 4, std::ios::end) << file.raw(4);
    EXPECT_EQ(read(path).all.size(), 4u);
}

TEST_F(Gadget, ACosmologicalBoxHasNoDiscStars) {
    const Bodies bodies =
        read_bytes(GadgetFile{.time = 0.25, .redshift = 3, .box = 1000, .omega = 0.3}.bytes());
    EXPECT_EQ(bodies.all.at(3).kind, Kind::dark);
    EXPECT_TRUE(said_once({"has a box, comoving coordinates and gas", "not simulated"}));
    EXPECT_EQ(read_bytes(GadgetFile{.omega = 0.3}.bytes()).all.at(3).kind, Kind::star);
}

TEST_F(Gadget, AnyPartOrTheStemGivesAllBodiesByType) {
    write_parts();
    for (const char* name : {"snap", "snap.0", "snap.1", "snap.2"}) {
        const Bodies bodies = read(scratch / name);
        EXPECT_THAT(bodies.ids, ElementsAre(1, 5, 2, 3, 6, 4)) << name;
        EXPECT_EQ(bodies.all.at(1).position.x, 5);
    }
    EXPECT_EQ(read_bytes(GadgetFile{.files = 8}.bytes()).all.size(), 4u); // Joined by a tool.
}

TEST_F(Gadget, PartsMustAllBeThereAndAgree) {
    write_parts();
    std::filesystem::copy(scratch / "snap.0", scratch / "renamed");
    EXPECT_ERROR(read(scratch / "renamed"), bad_input, "one of 3 files", "no number from .0 to .2");
    const auto with_last = [&](const GadgetFile& file) {
        scratch.file("snap.2", file.bytes());
        read(scratch / "snap.0");
    };
    EXPECT_ERROR(with_last({.totals = {2, 3, 1}, .files = 3}), bad_input,
                 "total of 3 bodies of type 1, but its files hold 4");
    EXPECT_ERROR(with_last({.totals = {2, 3, 1}, .files = 3, .time = 2}), bad_input, "snap.2\"",
                 "its time is 2, not 1.5");
    EXPECT_ERROR(with_last({.files = 3}), bad_input, "totals are 1 2 1 0 0 0, not 2 3 1 0 0 0");
    EXPECT_ERROR(with_last({.files = 4}), bad_input, "number of files is 4, not 3");
    std::filesystem::remove(scratch / "snap.2");
    EXPECT_ERROR(read(scratch / "snap"), bad_input, "one of 3 files", "snap.2 is missing");
}

TEST_F(Gadget, AFileCutAnywhereIsRefused) {
    for (const bool labelled : {false, true}) {
        const std::string bytes = GadgetFile{.counts = {1, 2}, .labelled = labelled}.bytes();
        for (Index size = 8; size < bytes.size(); ++size) {
            const Source source{"cut", 1 << 20};
            EXPECT_ERROR(
                binary_part(source, std::make_unique<std::istringstream>(bytes.substr(0, size))),
                bad_input, fmt::format("truncated at offset {}", size));
        }
    }
    const GadgetFile file;
    EXPECT_ERROR(read_bytes(file.bytes() + file.record("", "1234").substr(0, 9)), bad_input,
                 "truncated", "a further block");
    EXPECT_EQ(read_bytes(file.bytes() + "\n").all.size(), 4u);
}

TEST_F(Gadget, ContradictionsAreNamed) {
    const GadgetFile file;
    const auto with = [&](Index offset, auto value) {
        read_bytes(file.bytes().replace(offset, sizeof value, file.raw(value)));
    };
    EXPECT_ERROR(with(8, 2000000000), bad_input, "offset 268",
                 "positions of the header's 2000000002 bodies take 24000000024 or", "not 48");
    EXPECT_ERROR(with(8, -1), bad_input, "npart holds -1");
    EXPECT_ERROR(with(104, 9), bad_input, "total of 9 bodies of type 1, but its one file holds 2");
    EXPECT_ERROR(with(316, 47), bad_input, "offset 264", "size of 48, and closes with 47");
    EXPECT_ERROR(with(76, std::nan("")), bad_input, "time is not finite");
    EXPECT_ERROR(with(36, -1.0), bad_input, "body 1 of type 1: mass is negative");
    EXPECT_ERROR(with(296, std::nanf("")), bad_input, "body 2 of type 1: y is NaN");
    EXPECT_ERROR(read_bytes(GadgetFile{.counts = {}}.bytes()), bad_input, "no bodies");
}

TEST_F(Gadget, OnlyTheBodiesMustFitInMemory) {
    const auto read_in = [&](Index memory) {
        const Source source{scratch.file("snap", GadgetFile{}.bytes()), memory};
        return read_snapshot(source, open_binary_part(source), open_binary_part, {});
    };
    EXPECT_EQ(read_in(4 * 73).all.size(), 4u);
    EXPECT_ERROR(read_in(200), bad_input, "4 bodies need", "200 B");
}

TEST_F(Gadget, OtherFormatsSayWhatTheyDoNotKeep) {
    Bodies bodies = read_bytes(GadgetFile{}.bytes());
    bodies.g = 43007.1;
    write("out.tipsy", bodies);
    EXPECT_TRUE(said_once({"Gadget's types, the IDs and G (read it with --g 43007.1)"}));
    write("out.csv", {.all = bodies.all});
    EXPECT_THAT(notices, testing::IsEmpty());
}

} // namespace
} // namespace nbody
