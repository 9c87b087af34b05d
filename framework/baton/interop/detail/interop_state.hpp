// Not installed: what an Interop and its resources hold in common.
#pragma once

#include <baton/interop/detail/borrowed_object.hpp>
#include <baton/interop/detail/routes/router.hpp>
#include <baton/interop/interop.hpp>

namespace baton::detail {

class Resource;

class Bridge {
public:
    Bridge(const gl::Context& gl_context, const Device& compute_device,
           const InteropOptions& options);

    void add(const std::shared_ptr<Resource>& resource);
    std::vector<std::shared_ptr<Resource>> resources() const;
    /// The loan of the host's object, which is a new one unless it is on loan and unchanged.
    std::shared_ptr<Loan> borrow(Loan::Kind kind, unsigned id, std::string_view label);

    const gl::Context context;
    const Device device;
    Router router;
    bool allows_lag = true;
    InteropTimers timers;

private:
    std::vector<std::weak_ptr<Resource>> resources_;
    std::vector<std::weak_ptr<Loan>> loans_;
};

} // namespace baton::detail
