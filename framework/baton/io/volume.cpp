#include <baton/io/volume.hpp>

#include <baton/io/detail/volume/stored.hpp>

namespace baton {
namespace {

enum class VolumeFormat { unknown, nifti, nrrd };

VolumeFormat volume_format_of(const Path& path) {
    const auto refuse = [&](std::string_view what, std::string_view remedy) {
        return Error{Errc::bad_input, "read", path.string(),
                     fmt::format("it is {}, which Baton does not read; {}", what, remedy)};
    };
    constexpr std::string_view by_dcm2niix =
        "convert a DICOM series to NIfTI with: dcm2niix -z y -o . FOLDER";
    constexpr std::string_view by_itk = "convert it with: python3 -c 'import SimpleITK as s; "
                                        R"(s.WriteImage(s.ReadImage("FILE"), "volume.nrrd")')";
    std::error_code unknown;
    if (is_directory(path, unknown)) throw refuse("a folder", by_dcm2niix);
    if (is_other(path, unknown)) return VolumeFormat::unknown;

    const std::string start = read_start(path, 512);
    const auto has = [&](Index offset, std::string_view bytes) {
        return std::string_view{start}.substr(std::min(offset, start.size())).starts_with(bytes);
    };
    const auto mentions = [&](std::string_view text) { return start.find(text) != start.npos; };
    if (has(0, "NRRD000")) return VolumeFormat::nrrd;
    if (has(344, "n+1") || has(344, "ni1") || has(4, "n+2") || has(4, "ni2") ||
        has(0, "\x1f\x8b\x08"))
        return VolumeFormat::nifti;
    if (has(128, "DICM")) throw refuse("DICOM", by_dcm2niix);
    if (mentions("NDims") && mentions("=")) throw refuse("MetaImage", by_itk);
    if (has(0, "# vtk DataFile")) throw refuse("VTK", by_itk);
    if (mentions("<VTKFile"))
        throw refuse("VTK's XML", fmt::format("save it as .mhd in ParaView, and {}", by_itk));
    if (lower_case(path.extension().string()) == ".hdr" && start.size() == 348)
        throw refuse("Analyze 7.5", by_itk);
    return VolumeFormat::unknown;
}

} // namespace

bool has_volume_header(const Path& path) {
    return volume_format_of(path) != VolumeFormat::unknown;
}

Volume read_volume(const Path& path, const VolumeOptions& options) {
    const VolumeFormat format = volume_format_of(path);
    if (format == VolumeFormat::unknown)
        throw Error{Errc::bad_input, "read", path.string(), "it is not a NIfTI or NRRD file"};
    return detail::decode_volume(
        path, format == VolumeFormat::nifti ? detail::read_nifti(path) : detail::read_nrrd(path),
        options);
}

Volume read_volume(const Path& path, const RawLayout& layout, const VolumeOptions& options) {
    return detail::decode_volume(path, detail::read_stored_raw(path, layout), options);
}

} // namespace baton
