#include <baton/diagnostics/profile/bare.hpp>

#include <baton/core/error.hpp>
#include <baton/diagnostics/detail/profile/bare_object.hpp>
#include <baton/gl/internal/storage.hpp>

#include <glad/gl.h>

namespace baton::profile {
namespace {

/// CPU kernels work in the host memory itself.
class BareCopy final : public BareObject {
public:
    BareCopy(const gl::Context& context, const Queue& queue, const BareOptions& options)
        : BareObject(context, queue, options),
          host_(allocate(detail::Placement::host_for_transfers)),
          memory_(queue.device().backend() == Backend::cpu ? nullptr
                                                           : allocate(detail::Placement::device)) {}

    Index extra_bytes() const override { return (memory_ ? 2 : 1) * options_.bytes(); }

    void* acquire() override {
        if (reads()) {
            queue_.finish(); // The last upload may still be reading the host memory.
            if (texture_)
                texture_->download({}, host_.get());
            else
                glGetNamedBufferSubData(id(), 0, GLsizeiptr(options_.bytes()), host_.get());
            if (memory_)
                queue_.implementation().copy(host_.get(), memory_.get(), options_.bytes(), "bare");
        }
        return memory_ ? memory_.get() : host_.get();
    }

    void release() override {
        if (!writes()) return;
        if (memory_)
            queue_.implementation().copy(memory_.get(), host_.get(), options_.bytes(), "bare");
        queue_.finish();
        if (texture_)
            texture_->upload({}, host_.get());
        else
            glNamedBufferSubData(id(), 0, GLsizeiptr(options_.bytes()), host_.get());
    }

private:
    detail::Allocation host_, memory_;
};

} // namespace

gl::Object make_plain_buffer(const gl::Context& context, Index bytes) {
    gl::Object buffer{context, gl::Object::Kind::buffer, "bare"};
    gl::allocate_storage(buffer, {"create buffer", bytes}, [&] {
        glNamedBufferData(buffer.id(), GLsizeiptr(bytes), nullptr, GL_DYNAMIC_DRAW);
        return gl::buffer_bytes(buffer.id()) == bytes;
    });
    return buffer;
}

BareObject::BareObject(const gl::Context& context, const Queue& queue, const BareOptions& options)
    : options_(options), queue_(queue.share()) {
    if (options.format)
        texture_.emplace(context, gl::TextureShape{*options.format, options.extent}, "bare");
    else
        buffer_ = make_plain_buffer(context, options.bytes());
}

detail::Allocation BareObject::allocate(detail::Placement where) const {
    return queue_.device().implementation().allocate(options_.bytes(), where, "bare");
}

std::unique_ptr<Bare> make_bare(const gl::Context& context, const Queue& queue,
                                const BareOptions& options) {
    if (options.route == Route::copy) return std::make_unique<BareCopy>(context, queue, options);
    if (options.route != Route::map || queue.device().backend() != Backend::cuda)
        throw Error{Errc::unavailable, "make the bare calls of route", to_string(options.route),
                    options.route == Route::map ? "they need CUDA" : "it has none"};
    return make_bare_map(context, queue, options);
}

BareFrames::BareFrames(const gl::Context& context, const Queue& queue, const BareOptions& options,
                       Index count)
    : direction_(options.direction) {
    const bool joins = options.together && options.route == Route::map && !options.format;
    while (resources_.size() < count)
        resources_.push_back(joins && !resources_.empty()
                                 ? make_bare_map(context, queue, options, resources_.back().get())
                                 : make_bare(context, queue, options));
}

void BareFrames::frame(const Compute& compute, const Draw& draw) const {
    const auto draw_all = [&] {
        for (Index i = 0; i < resources_.size(); ++i) draw(resources_[i]->id(), i);
        glFlush(); // Without it, the GPU's switch between CUDA and GL is hidden.
    };
    if (direction_ == Direction::from_gl) draw_all();
    for (Index i = 0; i < resources_.size(); ++i) {
        compute(resources_[i]->acquire(), i);
        resources_[i]->release();
    }
    if (direction_ != Direction::from_gl) draw_all();
}

} // namespace baton::profile
