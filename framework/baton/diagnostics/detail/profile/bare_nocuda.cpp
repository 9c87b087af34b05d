#include <baton/diagnostics/detail/profile/bare_object.hpp>

#include <baton/core/error.hpp>

namespace baton::profile {

std::unique_ptr<Bare> make_bare_map(const gl::Context& /*context*/, const Queue& /*queue*/,
                                    const BareOptions& /*options*/, Bare* /*earlier*/) {
    throw Error{Errc::unavailable, "make the bare calls of route", "map", "this build has no CUDA"};
}

} // namespace baton::profile
