#include <baton/diagnostics/detail/profile/bare_object.hpp>

#include <baton/cuda/copy.hpp>
#include <baton/cuda/graphics.hpp>
#include <baton/interop/interop.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

namespace baton::profile {
namespace {

class BareMap final : public BareObject {
public:
    BareMap(const gl::Context& context, const Queue& queue, const BareOptions& options,
            const BareMap* earlier)
        : BareObject(context, queue, options),
          pixel_buffer_(texture_ && !reads()
                            ? std::optional{make_plain_buffer(context, options.bytes())}
                            : std::nullopt),
          linear_(texture_ && reads() ? allocate(detail::Placement::device) : nullptr),
          registered_(register_object()),
          batch_(earlier ? earlier->batch_ : std::make_shared<Batch>()) {
        batch_->push_back(registered_.handle());
        registered_.set_map_flags(!reads()    ? CU_GRAPHICS_MAP_RESOURCE_FLAGS_WRITE_DISCARD
                                  : !writes() ? CU_GRAPHICS_MAP_RESOURCE_FLAGS_READ_ONLY
                                              : CU_GRAPHICS_MAP_RESOURCE_FLAGS_NONE);
    }

    ~BareMap() override { detail::prepare_to_unregister(registered_); }

    Index extra_bytes() const override { return texture_ ? options_.bytes() : 0; }

    void* acquire() override {
        if (registered_.handle() == batch_->front())
            cuda::map_resources(*batch_, queue_.cuda(), "bare");
        if (!linear_) return registered_.mapped_bytes().data();
        copy_array(false);
        return linear_.get();
    }

    void release() override {
        if (linear_ && writes()) copy_array(true);
        if (registered_.handle() == batch_->back())
            cuda::unmap_resources(*batch_, queue_.cuda(), "bare");
        if (pixel_buffer_ && texture_) texture_->upload({}, nullptr, pixel_buffer_->id());
    }

private:
    using Batch = std::vector<CUgraphicsResource>;

    cuda::GraphicsResource register_object() const {
        const cuda::Context& context = queue_.device().cuda();
        if (linear_) return cuda::GraphicsResource::of_image(context, id(), GL_TEXTURE_2D, "bare");
        return cuda::GraphicsResource::of_buffer(
            context, pixel_buffer_ ? pixel_buffer_->id() : id(), "bare");
    }

    void copy_array(bool into_it) const {
        using cuda::internal::regions::describe_copy;
        const Extent& extent = options_.extent;
        const Index pixel_bytes = options_.bytes() / extent.count();
        const cuda::Region array{nullptr, cuda::Place::array, registered_.mapped_array(0, 0),
                                 pixel_bytes, extent};
        const cuda::Region linear{nullptr, cuda::Place::device, linear_.get(), pixel_bytes, extent};
        const auto copy = into_it ? describe_copy(linear, array) : describe_copy(array, linear);
        registered_.context()
            .enter()
            ->Memcpy3DAsync(&copy, queue_.cuda().handle())
            .check("copy", "bare");
    }

    std::optional<gl::Object> pixel_buffer_;
    detail::Allocation linear_;
    cuda::GraphicsResource registered_;
    std::shared_ptr<Batch> batch_;
};

} // namespace

std::unique_ptr<Bare> make_bare_map(const gl::Context& context, const Queue& queue,
                                    const BareOptions& options, Bare* earlier) {
    try {
        return std::make_unique<BareMap>(context, queue, options, static_cast<BareMap*>(earlier));
    } catch (const cuda::DriverError& error) {
        if (error.code() == Errc::out_of_memory || error.needs_restart()) throw;
        throw Error{Errc::unavailable, error.action(), error.object(), error.cause()};
    }
}

} // namespace baton::profile
