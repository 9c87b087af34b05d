#include <nbody/files/files.hpp>

#include <nbody/files/gadget/binary.hpp>
#include <nbody/files/gadget/hdf5_reader.hpp>
#include <nbody/files/gadget/hdf5_writer.hpp>
#include <nbody/files/gadget/snapshot.hpp>
#include <nbody/files/hdf5.hpp>
#include <nbody/files/table.hpp>
#include <nbody/files/tipsy.hpp>
#include <nbody/files/units.hpp>

#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace nbody {
namespace {

/// How many of a file's first bytes decide its format.
constexpr Index start_size = 512;

bool is_control(char c) {
    return static_cast<unsigned char>(c) < ' ' && (c < '\t' || c > '\r');
}

/// Throws if the start and size of a file are enough to show that it cannot be read.
void check_start(const Source& source, std::string_view start, Index file_size) {
    if (is_tipsy(start)) return check_tipsy_header(source, start, file_size);
    if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff"))
        throw source.error("it is UTF-16 or UTF-32 text; save it as UTF-8");
    if (const auto control = std::ranges::find_if(start, is_control); control != start.end())
        throw source.error(fmt::format(
            "offset {}: it is not UTF-8 text, and has no Tipsy header, nor one of Gadget or HDF5; "
            "unpack an archive first, and save a spreadsheet or UTF-16 text as UTF-8 CSV",
            control - start.begin()));
}

/// Avoids reading a large file only to refuse it.
void check_before_reading(const Source& source, std::string_view start, Index size) {
    check_start(source, start, size);
    if (size > source.memory / 2)
        throw source.error(fmt::format("its {} are more than half of the {} of memory available",
                                       baton::format_bytes(double(size)),
                                       baton::format_bytes(double(source.memory))));
}

/// A Gadget file with one to three disc bodies starts like Tipsy too.
bool is_gadget_and_not_tipsy(std::string_view start) {
    return is_tipsy(start) ? has_whole_gadget_header(start) : is_gadget(start);
}

/// Reads by the content. A snapshot gets its G here, since its header may tell.
Bodies read_any(const Source& source, const std::optional<Columns>& columns,
                const baton::Notify& notify, std::optional<ChoiceOfG>& g) {
    const auto ignore_columns = [&](std::string_view format) {
        if (columns && notify)
            notify(fmt::format("{} is {}, so --columns is ignored", source.name, format));
    };
    const auto snapshot = [&](std::unique_ptr<GadgetPart> part, OpenPart open) {
        ignore_columns("a Gadget snapshot");
        const std::optional<double> recorded = part->header.g;
        Bodies bodies = read_snapshot(source, std::move(part), open, notify);
        g = g_of_snapshot(bodies, recorded);
        return bodies;
    };

    std::error_code not_a_file; // A pipe cannot be read twice.
    if (const Index size = std::filesystem::file_size(source.name, not_a_file); !not_a_file) {
        const std::string start = baton::read_start(source.name, start_size);
        if (is_hdf5(start)) return snapshot(open_hdf5_part(source), open_hdf5_part);
        if (is_gadget_and_not_tipsy(start))
            return snapshot(open_binary_part(source), open_binary_part);
        check_before_reading(source, start, size);
    }
    std::string bytes = baton::read_file(source.name, source.memory / 2);
    if (bytes.empty()) throw source.error("it is empty");
    const std::string start = bytes.substr(0, start_size);
    if (is_hdf5(start)) throw source.error("HDF5 cannot be read from a pipe; save it as a file");
    if (is_gadget_and_not_tipsy(start))
        return snapshot(binary_part(source, std::make_unique<std::istringstream>(std::move(bytes))),
                        open_binary_part);
    check_start(source, start, bytes.size());
    if (!is_tipsy(start)) return read_table(source, bytes, columns, notify);
    ignore_columns("Tipsy");
    return read_tipsy(source, bytes);
}

/// What the file has and the simulation lacks; empty if nothing.
std::string unsimulated_physics(const Bodies& bodies) {
    std::vector<std::string> found;
    if (attribute_of(bodies, "BoxSize") > 0) found.emplace_back("a box");
    if (is_comoving(bodies)) found.emplace_back("comoving coordinates");
    if (std::ranges::count(bodies.all, Kind::gas, &Body::kind) > 0) found.emplace_back("gas");
    return listed(found);
}

std::string extension_of(const baton::Path& path) {
    return baton::lower_case(path.extension().string());
}

bool is_named_hdf5(const baton::Path& path) {
    return extension_of(path) == ".hdf5" || extension_of(path) == ".h5";
}

} // namespace

Bodies read_bodies(const baton::Path& path, const ReadOptions& options) {
    std::optional<Columns> columns;
    if (!options.columns.empty()) columns = columns_from_option(options.columns);

    const Source source{.name = file_for_stem(path).string(),
                        .memory = baton::available_host_memory()};
    std::optional<ChoiceOfG> g;
    Bodies bodies = read_any(source, columns, options.notify, g);
    if (!g) g = g_without_units(bodies);
    bodies.g = g->value;
    if (!options.notify) return bodies;
    if (!options.has_g && !g->notice.empty()) options.notify(source.name + ": " + g->notice);
    if (const std::string physics = unsimulated_physics(bodies); !physics.empty())
        options.notify(fmt::format(
            "{} has {}, but periodic boxes, expansion and gas pressure are not simulated",
            source.name, physics));
    return bodies;
}

void check_output_name(const baton::Path& path) {
    if (is_named_hdf5(path)) return require_hdf5("write", path);
    if (const std::string extension = extension_of(path);
        extension != ".csv" && extension != ".tipsy")
        throw baton::Error{baton::Errc::bad_usage, "write", path.string(),
                           "the name must end in .hdf5, .h5, .csv or .tipsy"};
}

void write_bodies(const baton::Path& path, const Bodies& bodies, double softening,
                  const baton::Notify& notify) {
    check_output_name(path);
    const bool hdf5 = is_named_hdf5(path);
    if (hdf5)
        write_hdf5(path, bodies);
    else if (extension_of(path) == ".csv")
        write_csv(path, bodies);
    else
        write_tipsy(path, bodies, softening);

    std::vector<std::string> lost;
    if (hdf5 && !bodies.tipsy_fields.empty())
        lost.emplace_back("Tipsy's softenings, potentials, metals and other such fields");
    if (!hdf5 && !bodies.gadget_types.empty()) lost.emplace_back("Gadget's types");
    if (!hdf5 && !bodies.ids.empty()) lost.emplace_back("the IDs");
    if (!hdf5 && bodies.g != 1) lost.push_back(fmt::format("G (read it with --g {})", bodies.g));
    if (notify && !lost.empty())
        notify(fmt::format("{} does not keep {}; {} does", path.string(), listed(lost),
                           hdf5 ? ".tipsy" : ".hdf5"));
}

} // namespace nbody
