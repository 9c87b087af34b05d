#include <nbody/files/gadget/snapshot.hpp>

#include <baton/core/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nbody {
namespace {

bool is_present(const baton::Path& path) {
    std::error_code unknown;
    return std::filesystem::exists(path, unknown);
}

Index sum_of(const std::vector<Index>& counts) {
    return std::reduce(counts.begin(), counts.end());
}

/// The snapshot's files in order: STEM.0, STEM.1 and so on, before any suffix such as .hdf5.
std::vector<Source> files_of(const Source& source, const GadgetHeader& header) {
    if (header.files <= 1) return {source};
    const auto number_of = [](const baton::Path& path) {
        return baton::parse_number<Index>(path.extension().string().erase(0, 1));
    };
    baton::Path stem = source.name;
    const std::string suffix = number_of(stem) ? "" : stem.extension().string();
    if (!suffix.empty()) stem.replace_extension();
    const std::optional<Index> number = number_of(stem);
    // A tool that joins the files may leave their number in the header.
    if (!number && header.counts == header.totals) return {source};
    if (!number || *number >= header.files)
        throw source.error(fmt::format("its header makes it one of {} files, but its name has no "
                                       "number from .0 to .{} by which to find the others",
                                       header.files, header.files - 1));
    stem.replace_extension();
    std::vector<Source> files;
    for (Index i = 0; i < header.files; ++i) {
        files.push_back({fmt::format("{}.{}{}", stem.string(), i, suffix), source.memory});
        if (!is_present(files.back().name))
            throw source.error(fmt::format("it is one of {} files, and {} is missing", header.files,
                                           files.back().name));
    }
    return files;
}

void check_same_snapshot(const Source& file, const GadgetHeader& its, const Source& given,
                         const GadgetHeader& expected) {
    const auto compare = [&](std::string_view what, const auto& found, const auto& wanted) {
        if (found != wanted)
            throw file.error(fmt::format("it is not of the same snapshot as {}: its {} {}, not {}",
                                         given.name, what, found, wanted));
    };
    const auto text = [](const auto& counts) { return fmt::to_string(fmt::join(counts, " ")); };
    compare("time is", its.time, expected.time);
    compare("number of files is", its.files, expected.files);
    compare("totals are", text(its.totals), text(expected.totals));
}

/// Few files say whether their run was cosmological. If it was, the time is the scale factor.
void infer_comoving(Bodies& bodies) {
    const double redshift = attribute_of(bodies, "Redshift");
    const bool comoving = (redshift > 0 || attribute_of(bodies, "Omega0") > 0) &&
                          std::abs(bodies.time * (1 + redshift) - 1) < 1e-3;
    bodies.gadget_attributes.emplace("ComovingIntegrationOn", comoving);
}

/// Types 2 and 3 are a galaxy's disc and bulge, but coarse dark matter in a cosmological run.
Kind kind_of_type(Index type, bool comoving) {
    if (type == 0) return Kind::gas;
    return type == 4 || (!comoving && (type == 2 || type == 3)) ? Kind::star : Kind::dark;
}

/// Reads a part's bodies of one type into their places, from `first` on.
void read_type(const Source& file, GadgetPart& part, Index type, Index first, Bodies& bodies) {
    const std::span<Body> all{bodies.all.data() + first, part.header.counts[type]};
    std::ranges::fill(all, Body{.mass = part.header.masses[type],
                                .kind = kind_of_type(type, is_comoving(bodies))});
    std::fill_n(bodies.gadget_types.data() + first, all.size(), baton::Uint8(type));
    if (!bodies.ids.empty()) part.read_ids(type, {bodies.ids.data() + first, all.size()});
    for (const GadgetField field :
         {GadgetField::position, GadgetField::velocity, GadgetField::mass}) {
        auto body = all.begin();
        part.read(type, field, [&](std::span<const double> values) {
            if (field == GadgetField::mass) {
                for (const double mass : values) body++->mass = mass;
                return;
            }
            const auto vector = field == GadgetField::position ? &Body::position : &Body::velocity;
            for (Index i = 0; i < values.size(); i += 3)
                (*body++).*vector = {values[i], values[i + 1], values[i + 2]};
        });
    }
    for (Index n = 0; n < all.size(); ++n)
        if (const auto problem = why_invalid(all[n]))
            throw file.error(fmt::format("body {} of type {}: {}", n + 1, type, *problem));
}

std::string list_some(const std::set<std::string>& names) {
    constexpr Index most = 12;
    std::vector<std::string> some{names.begin(), names.end()};
    if (some.size() > most) {
        some.resize(most - 1);
        some.push_back(fmt::format("{} more", names.size() - some.size()));
    }
    return listed(some);
}

} // namespace

baton::Path file_for_stem(const baton::Path& path) {
    std::error_code unknown;
    if (is_present(path) && !std::filesystem::is_directory(path, unknown)) return path;
    const std::string name = path.string();
    const std::string numbered =
        baton::Path{path}.replace_extension(".0" + path.extension().string()).string();
    for (const std::string& first :
         {name + ".0", name + ".0.hdf5", name + ".0.h5", name + ".hdf5", numbered})
        if (is_present(first)) return first;
    return path;
}

Bodies read_snapshot(const Source& source, std::unique_ptr<GadgetPart> given, OpenPart open,
                     const baton::Notify& notify) {
    const GadgetHeader& header = given->header;
    if (!std::isfinite(header.time)) throw source.error("the header's time is not finite");
    const std::vector<Source> files = files_of(source, header);
    // The others are opened anew for each pass, as there may be more than a process can keep open.
    const auto for_each_part = [&](const auto& visit) {
        for (const Source& file : files) {
            const std::unique_ptr<GadgetPart> other =
                file.name == source.name ? nullptr : open(file);
            GadgetPart& part = other ? *other : *given;
            check_same_snapshot(file, part.header, source, header);
            visit(file, part);
        }
    };

    const Index types = header.counts.size();
    std::vector<Index> counted(types), kept(types);
    std::set<std::string> unread;
    bool all_have_ids = true;
    for_each_part([&](const Source&, const GadgetPart& part) {
        for (Index type = 0; type < types; ++type) {
            counted[type] += part.header.counts[type];
            if (!part.tracers.contains(type)) kept[type] += part.header.counts[type];
        }
        unread.insert(part.unread.begin(), part.unread.end());
        all_have_ids = all_have_ids && part.has_ids;
    });
    for (Index type = 0; type < types; ++type)
        if (sum_of(header.totals) > 0 && counted[type] != header.totals[type])
            throw source.error(fmt::format(
                "the header gives a total of {} bodies of type {}, but {} {}", header.totals[type],
                type, files.size() == 1 ? "its one file holds" : "its files hold", counted[type]));
    const Index count = sum_of(kept);
    source.check_count(count, sizeof(Body) + sizeof(baton::Uint64) + sizeof(baton::Uint8), 0);

    Bodies bodies{.time = header.time, .gadget_attributes = header.attributes};
    infer_comoving(bodies);
    bodies.all.resize(count);
    bodies.gadget_types.resize(count);
    if (all_have_ids) bodies.ids.resize(count);
    std::vector<Index> next(types);
    std::exclusive_scan(kept.begin(), kept.end(), next.begin(), Index{0});
    for_each_part([&](const Source& file, GadgetPart& part) {
        for (Index type = 0; type < types; ++type) {
            const Index more = part.tracers.contains(type) ? 0 : part.header.counts[type];
            if (more > kept[type]) throw file.error("it changed while it was read");
            if (more > 0) read_type(file, part, type, next[type], bodies);
            next[type] += more;
            kept[type] -= more;
        }
    });
    if (notify && !all_have_ids)
        notify(source.name + ": not every body has an ID, so HDF5 output numbers them from 1");
    if (notify && !unread.empty())
        notify(fmt::format("{}: not read, and so not kept: {}", source.name, list_some(unread)));
    return bodies;
}

} // namespace nbody
