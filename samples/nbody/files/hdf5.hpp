// The little of HDF5 that snapshots need. The library is opened on first use: linking it would
// load curl, GnuTLS and some thirty more libraries at every start of the program.
#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/vector.hpp>

#include <functional>
#include <memory>
#include <span>
#include <variant>
#include <vector>

namespace nbody {

bool is_hdf5(std::string_view start);

/// Throws `unavailable`, with what to install, unless HDF5 can be used.
void require_hdf5(std::string_view action, const baton::Path& path);

/// Objects are named by their paths, as "PartType1/Masses". Failures are thrown, never printed.
class Hdf5File {
public:
    using Shape = std::vector<baton::Index>;
    using Values = std::variant<std::span<const double>, std::span<const baton::Uint64>>;

    static std::unique_ptr<Hdf5File> open(const baton::Path& path);
    /// Writes to `working_path`; errors name `path`.
    static std::unique_ptr<Hdf5File> create(const baton::Path& path,
                                            const baton::Path& working_path);
    virtual ~Hdf5File() = default;

    virtual bool has(const std::string& object) = 0;
    virtual std::vector<std::string> members(const std::string& group) = 0;
    /// Empty if it is absent, or is not numbers.
    virtual std::vector<double> attribute(const std::string& group, const std::string& name) = 0;
    /// Throws if the dataset is virtual, and a file that it draws on is missing.
    virtual Shape shape(const std::string& dataset) = 0;
    /// Gives `sink` some whole rows at a time.
    virtual void read(const std::string& dataset,
                      const std::function<void(std::span<const double>)>& sink) = 0;
    /// `integers` must be as many as the dataset's.
    virtual void read(const std::string& dataset, std::span<baton::Uint64> integers) = 0;

    /// One value is written as a scalar. This and `write` make the group if it is absent.
    virtual void set_attribute(const std::string& group, const std::string& name,
                               Values values) = 0;
    /// Writes whole rows from `first_row` on. Writing row 0 makes the dataset.
    virtual void write(const std::string& dataset, const Shape& shape, baton::Index first_row,
                       Values values) = 0;
    /// Throws unless all that was written has reached the file.
    virtual void close() = 0;
};

} // namespace nbody
