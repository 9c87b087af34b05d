// The buffers or textures of a profiled case, shared by Baton or by bare driver calls.
#pragma once

#include <baton/diagnostics/detail/profile/workloads.hpp>
#include <baton/interop/interop.hpp>

namespace baton::profile {

class ResourceSet {
public:
    virtual ~ResourceSet() = default;

    /// Maps `count` resources together, until `unmap`.
    virtual std::vector<MappedResource> map(Index first, Index count) = 0;
    virtual void unmap() = 0;

    virtual unsigned id(Index resource) const = 0;
    /// The frames by which GL is now behind.
    virtual Index lag(Index /*resource*/) const { return 0; }
    virtual Index extra_bytes() const = 0;
};

/// `queue` must outlive the result.
std::unique_ptr<ResourceSet> make_resource_set(const Interop& interop, Queue& queue,
                                               const Case& what);

} // namespace baton::profile
