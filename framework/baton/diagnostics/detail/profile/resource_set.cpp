#include <baton/diagnostics/detail/profile/resource_set.hpp>

#include <baton/diagnostics/profile/bare.hpp>
#include <baton/interop/mapping.hpp>

#include <glad/gl.h>

namespace baton::profile {
namespace {

class BareResourceSet final : public ResourceSet {
public:
    BareResourceSet(const gl::Context& context, const Queue& queue, const Case& what)
        : resources_(context, queue, {what.way.route, what.direction, what.extent, what.resource},
                     what.count),
          count_(what.count), overwrites_(what.way.route == Route::copy && !what.resource &&
                                          what.direction != Direction::from_gl) {}

    std::vector<MappedResource> map(Index first, Index count) override {
        std::vector<MappedResource> mapped;
        for (Index i = first; i < first + count; ++i)
            mapped.push_back({mapped_.emplace_back(&resources_[i])->acquire()});
        return mapped;
    }
    void unmap() override {
        // With driver 580, glBufferSubData does not wait for a compute shader that is reading.
        if (overwrites_) glFinish();
        for (Bare* resource : mapped_) resource->release();
        mapped_.clear();
    }

    unsigned id(Index resource) const override { return resources_[resource].id(); }
    Index extra_bytes() const override { return count_ * resources_[0].extra_bytes(); }

private:
    BareFrames resources_;
    Index count_;
    bool overwrites_;
    std::vector<Bare*> mapped_;
};

template <class Options> Options options_for(const Case& what) {
    return {.label = "profiled",
            .access = access_for(what.direction),
            .latency = what.way.latency,
            .route = what.way.route};
}

class SharedResourceSet final : public ResourceSet {
public:
    SharedResourceSet(const Interop& interop, Queue& queue, const Case& what)
        : queue_(queue), access_(access_for(what.direction)), images_(what.resource) {
        for (Index i = 0; i < what.count; ++i) {
            if (what.resource)
                resources_.push_back(std::make_shared<AnySharedImage>(
                    interop, *what.resource, what.extent, options_for<SharedImageOptions>(what)));
            else
                resources_.push_back(std::make_shared<SharedBuffer<Uint8>>(
                    interop, what.extent, options_for<SharedBufferOptions>(what)));
        }
    }

    // Formats and counts are known only at run time, so this goes below the typed `Mapping`.
    std::vector<MappedResource> map(Index first, Index count) override {
        std::vector<detail::Request> requests;
        for (Index i = first; i < first + count; ++i)
            requests.push_back({resources_[i]->resource(), access_});
        mapping_.emplace(queue_, std::move(requests));
        std::vector<MappedResource> mapped(count);
        for (Index i = 0; i < count; ++i) {
            if (images_)
                mapped[i].image = mapping_->slot(i).pixels({}).storage;
            else
                mapped[i].data = mapping_->slot(i).linear().data;
        }
        return mapped;
    }
    void unmap() override {
        mapping_->end();
        mapping_.reset();
    }

    unsigned id(Index resource) const override { return resources_[resource]->id(); }
    Index lag(Index resource) const override { return Index(resources_[resource]->lag()); }
    Index extra_bytes() const override { return resources_.size() * resources_[0]->extra_bytes(); }

private:
    Queue& queue_;
    Access access_;
    bool images_;
    std::vector<std::shared_ptr<Shared>> resources_; // shared_ptr deletes each as its own type.
    std::optional<detail::MappingScope> mapping_;
};

} // namespace

std::unique_ptr<ResourceSet> make_resource_set(const Interop& interop, Queue& queue,
                                               const Case& what) {
    if (what.way.bare) return std::make_unique<BareResourceSet>(interop.context(), queue, what);
    return std::make_unique<SharedResourceSet>(interop, queue, what);
}

} // namespace baton::profile
