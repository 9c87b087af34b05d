#include <nbody/files/gadget/hdf5_writer.hpp>

#include <nbody/files/hdf5.hpp>
#include <nbody/files/tipsy.hpp>

#include <fmt/core.h>

namespace nbody {
namespace {

using baton::Uint64;

Index gadget_type_of(const Bodies& bodies, Index n) {
    constexpr std::array<Index, 3> of_kind{0, 1, 4};
    return bodies.gadget_types.empty() ? of_kind[Index(bodies.all[n].kind)]
                                       : bodies.gadget_types[n];
}

void write_hdf5_header(Hdf5File& file, const Bodies& bodies, const std::vector<Uint64>& counts) {
    file.set_attribute("Header", "NumPart_ThisFile", counts);
    file.set_attribute("Header", "NumPart_Total", counts);
    file.set_attribute("Header", "NumPart_Total_HighWord", std::vector<Uint64>(counts.size()));
    file.set_attribute("Header", "MassTable", std::vector<double>(counts.size()));

    auto reals = bodies.gadget_attributes;
    // Other readers expect these, and the flags, in every file.
    reals.insert(
        {{"BoxSize", 0}, {"Redshift", 0}, {"Omega0", 0}, {"OmegaLambda", 0}, {"HubbleParam", 1}});
    if (reals["HubbleParam"] == 0) reals["HubbleParam"] = 1; // They divide by it.
    reals["Time"] = bodies.time;
    reals["GravitationalConstant"] = bodies.g;
    for (const auto& [name, value] : reals) file.set_attribute("Header", name, std::array{value});
    for (const char* name : {"NumFilesPerSnapshot", "Flag_DoublePrecision"})
        file.set_attribute("Header", name, std::array{Uint64{1}});
    for (const char* name : {"Flag_Sfr", "Flag_Cooling", "Flag_Feedback", "Flag_StellarAge",
                             "Flag_Metals", "Flag_Entropy_ICs"})
        file.set_attribute("Header", name, std::array{Uint64{0}});
}

/// Writes the `count` bodies of one type, a batch at a time.
void write_hdf5_type(Hdf5File& file, const Bodies& bodies, std::span<const Uint64> all_ids,
                     Index type, Index count) {
    constexpr Index batch = 1 << 16;
    const std::string group = fmt::format("PartType{}/", type);
    for (Index first = 0, n = 0; first < count; first += batch) {
        std::vector<double> positions, velocities, masses;
        std::vector<Uint64> ids;
        for (; n < bodies.all.size() && ids.size() < batch; ++n) {
            if (gadget_type_of(bodies, n) != type) continue;
            const auto& [p, v, mass, kind] = bodies.all[n];
            positions.insert(positions.end(), {p.x, p.y, p.z});
            velocities.insert(velocities.end(), {v.x, v.y, v.z});
            masses.push_back(mass);
            ids.push_back(all_ids.empty() ? n + 1 : all_ids[n]);
        }
        file.write(group + "Coordinates", {count, 3}, first, positions);
        file.write(group + "Velocities", {count, 3}, first, velocities);
        file.write(group + "Masses", {count}, first, masses);
        file.write(group + "ParticleIDs", {count}, first, ids);
    }
}

} // namespace

void write_hdf5(const baton::Path& path, const Bodies& bodies) {
    for (const Index size : {bodies.ids.size(), bodies.gadget_types.size()})
        if (size != 0 && size != bodies.all.size())
            throw baton::Error{baton::Errc::size_mismatch, "write", path.string(),
                               "the bodies and their IDs or types differ in number"};
    std::vector<Uint64> counts(6);
    for (Index n = 0; n < bodies.all.size(); ++n) {
        check_before_writing(path, bodies, n);
        const Index type = gadget_type_of(bodies, n);
        if (type >= counts.size()) counts.resize(type + 1);
        ++counts[type];
    }
    const std::vector<Uint64> from_tipsy = tipsy_ids(bodies);

    baton::OutputFile output{path};
    const auto file = Hdf5File::create(path, output.working_path());
    write_hdf5_header(*file, bodies, counts);
    for (Index type = 0; type < counts.size(); ++type)
        write_hdf5_type(*file, bodies, bodies.ids.empty() ? from_tipsy : bodies.ids, type,
                        counts[type]);
    file->close();
    output.commit();
}

} // namespace nbody
