// What the implementations of `Bare` have in common.
#pragma once

#include <baton/diagnostics/profile/bare.hpp>
#include <baton/gl/texture.hpp>

namespace baton::profile {

/// A buffer as NVIDIA's samples make it: mutable storage, for dynamic drawing.
gl::Object make_plain_buffer(const gl::Context& context, Index bytes);

class BareObject : public Bare {
public:
    BareObject(const gl::Context& context, const Queue& queue, const BareOptions& options);

    unsigned id() const override { return texture_ ? texture_->id() : buffer_->id(); }

protected:
    bool reads() const { return options_.direction != Direction::to_gl; }
    bool writes() const { return options_.direction != Direction::from_gl; }
    detail::Allocation allocate(detail::Placement where) const;

    BareOptions options_;
    Queue queue_;
    // One of the two.
    std::optional<gl::Object> buffer_;
    std::optional<gl::Texture> texture_;
};

/// It needs CUDA.
/// With `earlier`, which this made, both are mapped by the first and unmapped by the last.
std::unique_ptr<Bare> make_bare_map(const gl::Context& context, const Queue& queue,
                                    const BareOptions& options, Bare* earlier = nullptr);

} // namespace baton::profile
