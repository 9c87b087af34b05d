#include <nbody/files/hdf5.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <fmt/core.h>

#ifdef BATON_HDF5_LIBRARY
#include <hdf5.h>
#endif

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <numeric>
#include <utility>

namespace nbody {

bool is_hdf5(std::string_view start) {
    return start.starts_with("\x89HDF\r\n\x1a\n");
}

#ifdef BATON_HDF5_LIBRARY
namespace {

using baton::Index;

// The members have the functions' own names, less the prefix.
// NOLINTBEGIN(readability-identifier-naming)
#define BATON_H5(name) decltype(&H5##name) name = symbol<decltype(&H5##name)>("H5" #name)
#define BATON_H5_ID(name) const hid_t& name = *symbol<hid_t*>("H5" #name "_g")

struct Hdf5Library {
    Hdf5Library() {
        dont_atexit(); // After a failed write, its clean-up at exit prints or crashes.
        open();
        Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    }

    template <class Pointer> Pointer symbol(const char* name) const {
        if (const auto found = library.find<Pointer>(name)) return found;
        throw baton::Error{baton::Errc::unavailable, "open library", BATON_HDF5_LIBRARY,
                           fmt::format("libhdf5 lacks {}", name)};
    }

    /// Where the build found it; on another machine, wherever the loader does.
    static std::string location() {
        const baton::Path built_with = BATON_HDF5_LIBRARY;
        std::error_code unknown;
        return std::filesystem::exists(built_with, unknown) ? built_with : built_with.filename();
    }

    baton::SharedLibrary library{location()};
    // clang-format off
    BATON_H5(open); BATON_H5(dont_atexit); BATON_H5(Eset_auto2); BATON_H5(Ewalk2);
    BATON_H5(Idec_ref); BATON_H5(Fopen); BATON_H5(Fcreate); BATON_H5(Fclose);
    BATON_H5(Gcreate2); BATON_H5(Gget_info_by_name); BATON_H5(Lexists); BATON_H5(Lget_name_by_idx);
    BATON_H5(Aexists_by_name); BATON_H5(Aopen_by_name); BATON_H5(Acreate_by_name);
    BATON_H5(Aget_space); BATON_H5(Aget_type); BATON_H5(Aread); BATON_H5(Awrite);
    BATON_H5(Dopen2); BATON_H5(Dcreate2); BATON_H5(Dget_space); BATON_H5(Dget_type);
    BATON_H5(Dget_create_plist); BATON_H5(Dread); BATON_H5(Dwrite); BATON_H5(Dflush);
    BATON_H5(Screate_simple); BATON_H5(Sget_simple_extent_dims);
    BATON_H5(Sget_simple_extent_npoints); BATON_H5(Sselect_hyperslab);
    BATON_H5(Tget_class); BATON_H5(Tget_sign);
    BATON_H5(Pcreate); BATON_H5(Pget_layout); BATON_H5(Pget_chunk); BATON_H5(Pget_virtual_count);
    BATON_H5(Pget_virtual_filename); BATON_H5(Pset_fapl_stdio); BATON_H5(Pset_obj_track_times);
    BATON_H5_ID(T_NATIVE_DOUBLE); BATON_H5_ID(T_NATIVE_INT64); BATON_H5_ID(T_NATIVE_UINT64);
    BATON_H5_ID(P_CLS_FILE_ACCESS_ID); BATON_H5_ID(P_CLS_DATASET_CREATE_ID);
    // clang-format on
};
// NOLINTEND(readability-identifier-naming)

const Hdf5Library& h5() {
    static const Hdf5Library library;
    return library;
}

/// The header's H5F_ACC_RDONLY and H5F_ACC_TRUNC call the library, and so need it linked.
constexpr unsigned access_read_only = 0, access_truncate = 2;

/// The deepest cause of the last failure.
std::string hdf5_failure() {
    std::string cause;
    const auto keep_first = [](unsigned, const H5E_error2_t* error, void* text) -> herr_t {
        auto& first = *static_cast<std::string*>(text);
        // Below "required filter is not registered" is only the search for plug-ins.
        if (first.empty() && error->desc && !std::string_view{error->func_name}.starts_with("H5PL"))
            first = error->desc;
        return 0;
    };
    h5().Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &cause);
    std::ranges::replace(cause, '\n', ' ');
    return cause;
}

struct Hdf5Handle {
    explicit Hdf5Handle(hid_t owned) : id(owned) {}
    Hdf5Handle(const Hdf5Handle&) = delete;
    Hdf5Handle& operator=(const Hdf5Handle&) = delete;
    ~Hdf5Handle() {
        if (id >= 0) release(id);
    }
    operator hid_t() const { return id; }

    hid_t id;
    decltype(&H5Idec_ref) release = h5().Idec_ref;
};

class LibraryFile final : public Hdf5File {
public:
    explicit LibraryFile(const baton::Path& path)
        : path_(path), file_(check(h5().Fopen(path.c_str(), access_read_only, H5P_DEFAULT))) {}

    LibraryFile(baton::Path path, const baton::Path& working_path)
        : path_(std::move(path)), writing_(true), file_(H5I_INVALID_HID) {
        // The default driver resolves links, which fails for a temporary file that has no name.
        const auto access = own(h5().Pcreate(h5().P_CLS_FILE_ACCESS_ID));
        check(h5().Pset_fapl_stdio(access));
        file_.id = check(h5().Fcreate(working_path.c_str(), access_truncate, H5P_DEFAULT, access));
    }

    bool has(const std::string& object) override {
        const auto slash = object.rfind('/');
        if (slash != std::string::npos && !has(object.substr(0, slash))) return false;
        object_ = object;
        return check(h5().Lexists(file_, object.c_str(), H5P_DEFAULT)) > 0;
    }

    std::vector<std::string> members(const std::string& group) override {
        object_ = group;
        H5G_info_t info{};
        check(h5().Gget_info_by_name(file_, group.c_str(), &info, H5P_DEFAULT));
        std::vector<std::string> names;
        names.reserve(std::min<Index>(info.nlinks, 256));
        for (hsize_t i = 0; i < info.nlinks; ++i)
            names.push_back(text_from([&](char* text, Index size) {
                return h5().Lget_name_by_idx(file_, group.c_str(), H5_INDEX_NAME, H5_ITER_INC, i,
                                             text, size, H5P_DEFAULT);
            }));
        return names;
    }

    std::vector<double> attribute(const std::string& group, const std::string& name) override {
        if (!has(group) ||
            check(h5().Aexists_by_name(file_, group.c_str(), name.c_str(), H5P_DEFAULT)) == 0)
            return {};
        const auto found =
            own(h5().Aopen_by_name(file_, group.c_str(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT));
        const H5T_class_t type = h5().Tget_class(own(h5().Aget_type(found)));
        const auto count = check(h5().Sget_simple_extent_npoints(own(h5().Aget_space(found))));
        if ((type != H5T_INTEGER && type != H5T_FLOAT) || count == 0 || count > 1 << 16) return {};
        std::vector<double> values(count);
        check(h5().Aread(found, h5().T_NATIVE_DOUBLE, values.data()));
        return values;
    }

    Shape shape(const std::string& dataset) override {
        const auto data = open_dataset(dataset);
        check_virtual_files(own(h5().Dget_create_plist(data)));
        const Extents extents = extents_of(data);
        return {extents.begin(), extents.end()};
    }

    void read(const std::string& dataset,
              const std::function<void(std::span<const double>)>& sink) override {
        const auto data = open_dataset(dataset);
        const Extents extents = extents_of(data);
        // Whole chunks, or a compressed one would be unpacked again for each batch.
        const auto layout = own(h5().Dget_create_plist(data));
        hsize_t chunk = 1;
        if (h5().Pget_layout(layout) == H5D_CHUNKED) check(h5().Pget_chunk(layout, 1, &chunk));
        const Index batch = std::max<Index>(1, (1 << 20) / std::max<Index>(1, chunk)) * chunk;
        std::vector<double> values;
        for (Index first = 0; first < extents[0]; first += batch) {
            values.resize(std::min<Index>(batch, extents[0] - first) * row_size(extents));
            transfer(h5().Dread, data, first, h5().T_NATIVE_DOUBLE, values.data(), values.size());
            sink(values);
        }
    }

    void read(const std::string& dataset, std::span<baton::Uint64> integers) override {
        const auto data = open_dataset(dataset);
        // The library would clamp negative values to 0.
        const bool is_signed = h5().Tget_sign(own(h5().Dget_type(data))) == H5T_SGN_2;
        transfer(h5().Dread, data, 0, is_signed ? h5().T_NATIVE_INT64 : h5().T_NATIVE_UINT64,
                 integers.data(), integers.size());
    }

    void set_attribute(const std::string& group, const std::string& name, Values values) override {
        make_group(group);
        const auto [type, first, count] = untyped(values);
        const auto space = own(h5().Screate_simple(count == 1 ? 0 : 1, &count, nullptr));
        const auto made = own(h5().Acreate_by_name(file_, group.c_str(), name.c_str(), type, space,
                                                   H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        check(h5().Awrite(made, type, first));
    }

    void write(const std::string& dataset, const Shape& shape, Index first_row,
               Values values) override {
        const auto [type, first, count] = untyped(values);
        const auto data =
            first_row == 0 ? make_dataset(dataset, shape, type) : open_dataset(dataset);
        transfer(h5().Dwrite, data, first_row, type, first, count);
        check(h5().Dflush(data)); // A failure as the dataset closes would go unseen.
    }

    void close() override { check(h5().Fclose(std::exchange(file_.id, H5I_INVALID_HID))); }

private:
    using Extents = std::vector<hsize_t>;

    baton::Error error(const std::string& cause) const {
        if (writing_) return {baton::Errc::io_failed, "write", path_.string(), cause};
        return {baton::Errc::bad_input, "read", path_.string(),
                object_.empty() ? cause : object_ + ": " + cause};
    }

    template <class Result> Result check(Result result) const {
        const int system_error = std::exchange(errno, 0);
        if (result >= 0) return result;
        throw error(writing_ && system_error != 0 ? std::strerror(system_error)
                                                  : "HDF5 reports: " + hdf5_failure());
    }

    Hdf5Handle own(hid_t id) const { return Hdf5Handle{check(id)}; }

    /// For the calls that give a text's length, and then the text.
    template <class Get> std::string text_from(const Get& get) const {
        std::string text(check(get(nullptr, 0)), '\0');
        check(get(text.data(), text.size() + 1));
        return text;
    }

    static std::tuple<hid_t, const void*, hsize_t> untyped(const Values& values) {
        if (const auto* reals = std::get_if<0>(&values))
            return {h5().T_NATIVE_DOUBLE, reals->data(), reals->size()};
        return {h5().T_NATIVE_UINT64, std::get<1>(values).data(), std::get<1>(values).size()};
    }

    static Index row_size(const Extents& extents) {
        return std::accumulate(extents.begin() + 1, extents.end(), Index{1}, std::multiplies{});
    }

    Hdf5Handle open_dataset(const std::string& dataset) {
        object_ = dataset;
        return own(h5().Dopen2(file_, dataset.c_str(), H5P_DEFAULT));
    }

    Extents extents_of(hid_t data) const {
        Extents extents(H5S_MAX_RANK);
        extents.resize(check(
            h5().Sget_simple_extent_dims(own(h5().Dget_space(data)), extents.data(), nullptr)));
        return extents;
    }

    /// The library reads zeros in place of a missing file, and says nothing.
    void check_virtual_files(hid_t layout) const {
        if (h5().Pget_layout(layout) != H5D_VIRTUAL) return;
        std::size_t count = 0;
        check(h5().Pget_virtual_count(layout, &count));
        for (Index i = 0; i < count; ++i) {
            const baton::Path name = text_from([&](char* text, Index size) {
                return h5().Pget_virtual_filename(layout, i, text, size);
            });
            const baton::Path folder = path_.parent_path();
            std::error_code unknown;
            if (!exists(folder / name, unknown) && !exists(folder / name.filename(), unknown))
                throw error(fmt::format("its data is in {}, which is missing", name.string()));
        }
    }

    void make_group(const std::string& group) {
        if (!has(group))
            own(h5().Gcreate2(file_, group.c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    }

    Hdf5Handle make_dataset(const std::string& dataset, const Shape& shape, hid_t type) {
        make_group(dataset.substr(0, dataset.rfind('/')));
        const Extents extents{shape.begin(), shape.end()};
        const auto space = own(h5().Screate_simple(int(extents.size()), extents.data(), nullptr));
        const auto options = own(h5().Pcreate(h5().P_CLS_DATASET_CREATE_ID));
        check(h5().Pset_obj_track_times(options, false)); // The same bodies give the same bytes.
        return own(
            h5().Dcreate2(file_, dataset.c_str(), type, space, H5P_DEFAULT, options, H5P_DEFAULT));
    }

    /// Reads or writes `count` numbers, which are whole rows.
    template <class Call, class Number>
    void transfer(Call call, hid_t data, Index first_row, hid_t type, Number* numbers,
                  Index count) const {
        Extents rows = extents_of(data), start(rows.size());
        start[0] = first_row;
        rows[0] = count / row_size(rows);
        const auto in_file = own(h5().Dget_space(data));
        check(h5().Sselect_hyperslab(in_file, H5S_SELECT_SET, start.data(), nullptr, rows.data(),
                                     nullptr));
        const auto in_memory = own(h5().Screate_simple(int(rows.size()), rows.data(), nullptr));
        check(call(data, type, in_memory, in_file, H5P_DEFAULT, numbers));
    }

    baton::Path path_;
    bool writing_ = false;
    std::string object_; ///< What is being read, for errors.
    Hdf5Handle file_;
};

} // namespace

void require_hdf5(std::string_view action, const baton::Path& path) {
    try {
        h5();
    } catch (const baton::Error& error) {
        throw baton::Error{
            baton::Errc::unavailable, action, path.string(),
            fmt::format("HDF5 files need the package libhdf5-dev; install it ({})", error.cause())};
    }
}

std::unique_ptr<Hdf5File> Hdf5File::open(const baton::Path& path) {
    require_hdf5("read", path);
    return std::make_unique<LibraryFile>(path);
}

std::unique_ptr<Hdf5File> Hdf5File::create(const baton::Path& path,
                                           const baton::Path& working_path) {
    require_hdf5("write", path);
    return std::make_unique<LibraryFile>(path, working_path);
}

#else

namespace {

baton::Error built_without_hdf5(std::string_view action, const baton::Path& path) {
    return {baton::Errc::unavailable, action, path.string(),
            "HDF5 files need the package libhdf5-dev; install it, and build Baton again"};
}

} // namespace

void require_hdf5(std::string_view action, const baton::Path& path) {
    throw built_without_hdf5(action, path);
}

std::unique_ptr<Hdf5File> Hdf5File::open(const baton::Path& path) {
    throw built_without_hdf5("read", path);
}

std::unique_ptr<Hdf5File> Hdf5File::create(const baton::Path& path, const baton::Path&) {
    throw built_without_hdf5("write", path);
}

#endif

} // namespace nbody
