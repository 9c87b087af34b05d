// NIfTI 1 and 2. The library reads the header, and zlib the voxels, so that a file that is cut
// short is noticed and a NaN stays one.
#include <baton/io/detail/volume/stored.hpp>

#include <nifti2_io.h>

#include <cstring>

namespace baton {
namespace {

using NiftiHeader = std::unique_ptr<nifti_image, decltype(&nifti_image_free)>;

template <class Stored, class Convert>
NiftiHeader convert_header(const std::string& bytes, const Convert& convert) {
    Stored stored{};
    std::memcpy(&stored, bytes.data(), sizeof stored);
    return {convert(stored, nullptr), nifti_image_free};
}

NiftiHeader read_nifti_header(const Path& path) {
    const std::string bytes = detail::Unzipped{path}.read(0, sizeof(nifti_2_header));
    const auto is_version = [&](Index size, Index magic, char digit) {
        return bytes.size() >= size && bytes[magic] == 'n' && bytes[magic + 2] == digit;
    };
    const bool is_first = is_version(sizeof(nifti_1_header), 344, '1');
    if (!is_first && !is_version(sizeof(nifti_2_header), 4, '2'))
        throw Error{
            Errc::bad_input, "read", path.string(),
            "it has no whole NIfTI header; if it is another kind of volume, unpack it first"};
    NiftiHeader header = is_first ? convert_header<nifti_1_header>(bytes, nifti_convert_n1hdr2nim)
                                  : convert_header<nifti_2_header>(bytes, nifti_convert_n2hdr2nim);
    if (!header)
        throw Error{Errc::bad_input, "read", path.string(), "its NIfTI header is not valid"};
    // The voxels follow the header, or are in a file of their own.
    header->nifti_type =
        bytes[is_first ? 345 : 5] == '+' ? NIFTI_FTYPE_NIFTI1_1 : NIFTI_FTYPE_NIFTI1_2;
    if (header->nifti_type == NIFTI_FTYPE_NIFTI1_1) // Four bytes about extensions come first.
        header->iname_offset = std::max<std::int64_t>(header->iname_offset, is_first ? 352 : 544);
    return header;
}

Path image_beside(Path header) {
    if (header.extension() == ".gz") header.replace_extension();
    const Path zipped = header.replace_extension(".img").string() + ".gz";
    return exists(header) || !exists(zipped) ? header : zipped;
}

} // namespace

detail::StoredVolume detail::read_nifti(const Path& path) {
    const NiftiHeader header = read_nifti_header(path);
    const auto side = [&](int axis) { return axis <= header->ndim ? Index(header->dim[axis]) : 1; };
    const bool is_big_endian = header->byteorder == 2;
    StoredVolume stored{.layout = {{side(1), side(2), side(3)},
                                   lower_case(nifti_datatype_string(header->datatype)),
                                   is_big_endian},
                        .to_patient = DVec2{1, 1}};
    if (voxel_bytes(stored.layout.type) == 0)
        throw Error{Errc::bad_input, "read", path.string(),
                    fmt::format("its voxels are {}, and a volume has one real number in each",
                                stored.layout.type)};
    check_volume_extent(path, stored.layout.extent, Errc::bad_input);
    for (int axis = 4; axis <= 7; ++axis) stored.volumes *= side(axis);
    if (header->scl_slope != 0)
        std::tie(stored.slope, stored.intercept) = std::pair{header->scl_slope, header->scl_inter};
    const auto& matrix = (header->sform_code > 0 ? header->sto_xyz : header->qto_xyz).m;
    const auto column = [&](int i) { return DVec3{matrix[0][i], matrix[1][i], matrix[2][i]}; };
    stored.place = {column(3), {column(0), column(1), column(2)}};

    const Path data = header->nifti_type == NIFTI_FTYPE_NIFTI1_1 ? path : image_beside(path);
    Unzipped file{data};
    const Index offset = Index(header->iname_offset),
                size = stored.layout.extent.count() * voxel_bytes(stored.layout.type);
    if (offset > file.most_bytes() || size > file.most_bytes() - offset)
        throw volume_cut_short(data, size);
    check_volume_memory(path, size, stored.layout.extent);
    const auto bytes = std::make_shared<std::string>(file.read(offset, size));
    if (bytes->size() < size) throw volume_cut_short(data, size);
    stored.numbers = {bytes, bytes->data()};
    stored.has_more_bytes = file.has_more && stored.volumes == 1;
    if (data != path) stored.data_file = data;
    return stored;
}

} // namespace baton
