#include <baton/diagnostics/detail/profile/subject.hpp>

#include <baton/diagnostics/profile/bare.hpp>
#include <baton/interop/mapping.hpp>

#include <glad/gl.h>

namespace baton::profile {
namespace {

class BareSubject final : public Subject {
public:
    BareSubject(const gl::Context& context, const Queue& queue, const Case& what)
        : resources_(context, queue, {what.way.route, what.direction, what.extent, what.resource},
                     what.count),
          count_(what.count), overwrites_(what.way.route == Route::copy && !what.resource &&
                                          what.direction != Direction::from_gl) {}

    std::vector<Lent> map(Index first, Index count) override {
        std::vector<Lent> lent;
        for (Index i = first; i < first + count; ++i)
            lent.push_back({mapped_.emplace_back(&resources_[i])->lend()});
        return lent;
    }
    void unmap() override {
        // With driver 580, glBufferSubData does not wait for a compute shader that is reading.
        if (overwrites_) glFinish();
        for (Bare* resource : mapped_) resource->take_back();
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

class SharedSubject final : public Subject {
public:
    SharedSubject(const Interop& interop, Queue& queue, const Case& what)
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
    std::vector<Lent> map(Index first, Index count) override {
        std::vector<detail::Request> requests;
        for (Index i = first; i < first + count; ++i)
            requests.push_back({resources_[i]->resource(), access_});
        mapping_.emplace(queue_, std::move(requests));
        std::vector<Lent> lent(count);
        for (Index i = 0; i < count; ++i) {
            if (images_)
                lent[i].image = mapping_->slot(i).pixels({}).storage;
            else
                lent[i].data = mapping_->slot(i).linear().data;
        }
        return lent;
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
    std::vector<std::shared_ptr<Shared>> resources_; // Shared pointers end each as what it is.
    std::optional<detail::MappingScope> mapping_;
};

} // namespace

std::unique_ptr<Subject> make_subject(const Interop& interop, Queue& queue, const Case& what) {
    if (what.way.bare) return std::make_unique<BareSubject>(interop.context(), queue, what);
    return std::make_unique<SharedSubject>(interop, queue, what);
}

} // namespace baton::profile
