#include <baton/io/splats.hpp>

#include <baton/core/text.hpp>
#include <baton/io/detail/mesh/ply_file.hpp>
#include <baton/io/detail/splats/formats.hpp>

namespace baton {

SplatScene read_splats(const Path& path, const SplatReadOptions& options) {
    const detail::SplatInput input{path, options};
    std::error_code unknown;
    if (is_directory(path, unknown)) {
        if (!is_regular_file(path / "meta.json", unknown))
            throw input.error("it is a folder without the meta.json of a SOG; name a file in it");
        return detail::read_loose_sog({path / "meta.json", options});
    }
    if (is_other(path, unknown))
        throw input.error("splats cannot come through a pipe; save them to a file first");

    const std::string start = read_start(path, 1 << 20); // Room for any PLY header.
    if (start.empty()) throw input.error("it is empty");
    if (detail::starts_as_ply(start)) return detail::read_splat_ply(input, start);
    if (start.starts_with("\x1f\x8b\x08") || start.starts_with("NGSP"))
        return detail::read_spz(input);
    if (start.starts_with("PK\3\4")) return detail::read_zipped_sog(input);
    // Before JSON, as one .splat in 256 starts with a brace.
    if (detail::looks_like_dot_splat(start)) return detail::read_dot_splat(input);
    if (lower_case(path.extension().string()) == ".splat") {
        SplatScene scene = detail::read_dot_splat(input);
        input.notify("is read as a .splat for its name alone; its values do not look like splats");
        return scene;
    }
    if (trim(without_byte_order_mark(start)).starts_with('{')) return detail::read_loose_sog(input);
    if (start.starts_with("RIFF") && exists(path.parent_path() / "meta.json", unknown))
        throw input.error("it is one image of a SOG; name its folder, or the meta.json there");
    throw input.error("it is not a PLY, .splat, .spz or SOG file");
}

} // namespace baton
