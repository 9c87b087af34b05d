// One file of a Gadget snapshot, whether binary or HDF5.
#pragma once

#include <nbody/files/source.hpp>

#include <functional>
#include <memory>
#include <set>
#include <span>

namespace nbody {

struct GadgetHeader {
    /// By type: the bodies in this file, and in all files. Some writers leave every total at 0.
    std::vector<Index> counts, totals;
    /// By type: the mass of each body, or 0 if each has its own.
    std::vector<double> masses;
    double time = 0;
    Index files = 1;
    /// If the file records it, or its units.
    std::optional<double> g;
    decltype(Bodies::gadget_attributes) attributes;
};

/// `value` as a count. Throws if it is none; `name` is the header's name for it.
Index header_count(const Source& source, std::string_view name, double value);

/// One of `gadget_attributes`, or 0.
double attribute_of(const Bodies& bodies, const std::string& name);

/// Whether the bodies come from a cosmological run.
bool is_comoving(const Bodies& bodies);

enum class GadgetField { position, velocity, mass };

/// Receives a field's numbers, some whole bodies at a time.
using GadgetSink = std::function<void(std::span<const double>)>;

/// Opening one checks that it holds all that its header counts, and reads no bodies.
class GadgetPart {
public:
    virtual ~GadgetPart() = default;

    /// Gives nothing for masses that are in the header.
    virtual void read(Index type, GadgetField field, const GadgetSink& sink) = 0;
    virtual void read_ids(Index type, std::span<baton::Uint64> ids) = 0;

    GadgetHeader header;
    bool has_ids = true;
    /// Types that are counted but are no bodies: Arepo's tracers, which have no position.
    std::set<Index> tracers;
    /// The names of what else the file holds for its bodies.
    std::set<std::string> unread;
};

using OpenPart = std::unique_ptr<GadgetPart> (*)(const Source&);

} // namespace nbody
