#pragma once

#include <baton/cuda/graphics.hpp>
#include <baton/gl/api.hpp>
#include <baton/gl/current.hpp>

namespace baton::detail {

/// A map and an unmap leave work queued on both sides, and unregistering does not promise to wait
/// for it.
class Registration : public cuda::GraphicsResource {
public:
    explicit Registration(GraphicsResource registered) : GraphicsResource(std::move(registered)) {}
    ~Registration() {
        if (gl::exiting()) {
            // Unregistering would call GL, and so would the end of CUDA's context.
            new cuda::Hold{hold()}; // NOLINT(bugprone-unhandled-exception-at-new)
            return;                 // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks)
        }
        glFinish();
        if (const cuda::Context::Scope driver{context(), std::nothrow})
            driver->CtxSynchronize().ignore();
    }
};

} // namespace baton::detail
