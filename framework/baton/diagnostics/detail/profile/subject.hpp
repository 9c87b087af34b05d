// Private to the profiler: a case's resources, whether Baton's or bare.
#pragma once

#include <baton/diagnostics/detail/profile/sides.hpp>
#include <baton/interop/interop.hpp>

namespace baton::profile {

class Subject {
public:
    virtual ~Subject() = default;

    /// Maps `count` resources together, until `unmap`.
    virtual std::vector<Lent> map(Index first, Index count) = 0;
    virtual void unmap() = 0;

    virtual unsigned id(Index resource) const = 0;
    /// The frames by which GL is now behind.
    virtual Index lag(Index /*resource*/) const { return 0; }
    virtual Index extra_bytes() const = 0;
};

/// `queue` must outlive the result.
std::unique_ptr<Subject> make_subject(const Interop& interop, Queue& queue, const Case& what);

} // namespace baton::profile
