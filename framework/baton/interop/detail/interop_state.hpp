// The state that an Interop and its resources share.
#pragma once

#include <baton/interop/detail/borrowed_object.hpp>
#include <baton/interop/detail/routes/router.hpp>
#include <baton/interop/interop.hpp>

namespace baton::detail {

class Resource;

class InteropState {
public:
    InteropState(const gl::Context& gl_context, const Device& compute_device,
                 const InteropOptions& options);

    void add(const std::shared_ptr<Resource>& resource);
    std::vector<std::shared_ptr<Resource>> resources() const;
    /// Borrows the host's object. If it is already borrowed and unchanged, that record is shared.
    std::shared_ptr<BorrowedObject> borrow(BorrowedObject::Kind kind, unsigned id,
                                           std::string_view label);

    const gl::Context context;
    const Device device;
    Router router;
    bool allows_lag = true;
    InteropTimers timers;

private:
    std::vector<std::weak_ptr<Resource>> resources_;
    std::vector<std::weak_ptr<BorrowedObject>> borrowed_objects_;
};

} // namespace baton::detail
