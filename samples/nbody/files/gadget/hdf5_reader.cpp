#include <nbody/files/gadget/hdf5_reader.hpp>

#include <nbody/files/fields.hpp>
#include <nbody/files/hdf5.hpp>

#include <baton/core/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace nbody {
namespace {

using Spellings = std::initializer_list<const char*>;

/// The first of these attributes, in any group where some code keeps its settings.
std::optional<double> setting_in(Hdf5File& file, Spellings names) {
    for (const char* group : {"Header", "Parameters", "Units", "Cosmology"})
        for (const char* name : names)
            if (const std::vector<double> values = file.attribute(group, name); !values.empty())
                return std::ranges::max(values); // SWIFT's BoxSize has three sides.
    return std::nullopt;
}

/// The box, cosmology and units, under Gadget's names.
decltype(GadgetHeader::attributes) attributes_in(Hdf5File& file) {
    decltype(GadgetHeader::attributes) found;
    const auto keep = [&](Spellings names) {
        if (const auto value = setting_in(file, names)) found[*names.begin()] = *value;
    };
    keep({"BoxSize"});
    keep({"Redshift"});
    keep({"Omega0", "Omega_Matter"});
    keep({"OmegaLambda", "Omega_Lambda"});
    keep({"HubbleParam"});
    keep({"ComovingIntegrationOn", "Cosmological run"});
    keep({"UnitLength_in_cm", "UnitLength_In_CGS", "Unit length in cgs (U_L)"});
    keep({"UnitMass_in_g", "UnitMass_In_CGS", "Unit mass in cgs (U_M)"});
    keep({"UnitVelocity_in_cm_per_s", "UnitVelocity_In_CGS"});
    if (const auto seconds = setting_in(file, {"Unit time in cgs (U_t)"});
        seconds && found.contains("UnitLength_in_cm"))
        found.emplace("UnitVelocity_in_cm_per_s", found["UnitLength_in_cm"] / *seconds);
    return found;
}

/// G as the file records it, or else as its units imply.
std::optional<double> g_in(Hdf5File& file, decltype(GadgetHeader::attributes) units) {
    if (const auto ours = setting_in(file, {"GravitationalConstant"}); ours && std::isfinite(*ours))
        return ours;
    const auto usable = [](double g) { return g > 0 && std::isfinite(g); };
    // Gadget's 0 means "from the units". The misspelling is GIZMO's.
    if (const auto theirs =
            setting_in(file, {"GravityConstantInternal", "Gravitational_Constant_In_Code_Inits"});
        theirs && usable(*theirs))
        return theirs;
    constexpr double g_in_cgs = 6.672e-8; // Gadget-2's, from which its 43007.1 comes.
    const double speed = units["UnitVelocity_in_cm_per_s"];
    const double g =
        g_in_cgs * units["UnitMass_in_g"] / (units["UnitLength_in_cm"] * speed * speed);
    return usable(g) ? std::optional{g} : std::nullopt;
}

GadgetHeader header_in(const Source& source, Hdf5File& file) {
    const auto counts = [&](const char* name) {
        std::vector<Index> values;
        for (const double value : file.attribute("Header", name))
            values.push_back(header_count(source, name, value));
        return values;
    };
    GadgetHeader header{.counts = counts("NumPart_ThisFile"),
                        .totals = counts("NumPart_Total"),
                        .masses = file.attribute("Header", "MassTable"),
                        .time = setting_in(file, {"Time"}).value_or(0),
                        .attributes = attributes_in(file)};
    const Index types = header.counts.size();
    if (types == 0)
        throw source.error("it is HDF5, but no Gadget snapshot: it has no /Header with the "
                           "attribute NumPart_ThisFile");
    if (types > 256) throw source.error(fmt::format("it has {} types; the most is 256", types));
    header.totals.resize(types);
    header.masses.resize(types);
    std::vector<Index> high_words = counts("NumPart_Total_HighWord");
    high_words.resize(types);
    // A 64-bit total may have its high word already.
    for (Index type = 0; type < types; ++type) header.totals[type] |= high_words[type] << 32;
    header.files = header_count(source, "NumFilesPerSnapshot",
                                setting_in(file, {"NumFilesPerSnapshot"}).value_or(1));
    header.g = g_in(file, header.attributes);
    return header;
}

class Hdf5Part final : public GadgetPart {
public:
    explicit Hdf5Part(const Source& source) : source_(source), file_(Hdf5File::open(source.name)) {
        header = header_in(source_, *file_);
        datasets_.resize(header.counts.size());
        for (Index type = 0; type < header.counts.size(); ++type) find_datasets(type);
        constexpr std::string_view prefix = "PartType";
        for (const std::string& name : file_->members("/"))
            if (name.starts_with(prefix) &&
                baton::parse_number<Index>(name.substr(prefix.size())) >= header.counts.size())
                throw source_.error(fmt::format("it has {}, but its header counts only {} types",
                                                name, header.counts.size()));
    }

    void read(Index type, GadgetField field, const GadgetSink& sink) override {
        if (const std::string& dataset = datasets_[type][Index(field)]; !dataset.empty())
            file_->read(dataset, sink);
    }

    void read_ids(Index type, std::span<baton::Uint64> ids) override {
        file_->read(datasets_[type].back(), ids);
    }

private:
    void find_datasets(Index type) {
        const std::string group = fmt::format("PartType{}", type);
        const Index count = header.counts[type];
        std::vector<std::string> others;
        if (file_->has(group)) others = file_->members(group);
        if (std::ranges::count(others, "TracerID") > 0 && !file_->has(group + "/Coordinates")) {
            tracers.insert(type);
            unread.insert("the tracers of " + group);
            return;
        }
        const auto take = [&](Spellings names, const Hdf5File::Shape& expected, bool needed) {
            for (const char* name : names) {
                if (std::erase(others, name) == 0) continue;
                std::string dataset = group + "/" + name;
                const Hdf5File::Shape shape = file_->shape(dataset);
                if (shape == expected || (count == 0 && shape == Hdf5File::Shape{0}))
                    return dataset;
                throw source_.error(
                    fmt::format("{} has the shape ({}), but the header calls for ({})", dataset,
                                fmt::join(shape, ", "), fmt::join(expected, ", ")));
            }
            if (!needed || count == 0) return std::string{};
            throw source_.error(fmt::format("the header counts {} bodies of type {}, but {}/{} is "
                                            "missing",
                                            count, type, group, *names.begin()));
        };
        datasets_[type] = {
            take({"Coordinates"}, {count, 3}, true),
            take({"Velocities", "Velocity"}, {count, 3}, true),
            take({"Masses", "Mass", "DynamicalMasses"}, {count}, header.masses[type] == 0),
            take({"ParticleIDs"}, {count}, false)};
        if (count == 0) return;
        has_ids = has_ids && !datasets_[type].back().empty();
        for (const std::string& name : others) unread.insert(excerpt(name));
    }

    Source source_;
    std::unique_ptr<Hdf5File> file_;
    /// By type: one for each `GadgetField`, then the IDs. Empty where the file has none.
    std::vector<std::array<std::string, 4>> datasets_;
};

} // namespace

std::unique_ptr<GadgetPart> open_hdf5_part(const Source& source) {
    return std::make_unique<Hdf5Part>(source);
}

} // namespace nbody
