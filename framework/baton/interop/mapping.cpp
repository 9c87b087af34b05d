#include <baton/interop/open_mapping.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::detail {
namespace {

std::vector<gl::Part> parts_of(const Request& request) {
    const gl::Texture* texture = request.resource->texture();
    if (!texture) return {};
    const gl::TextureShape& shape = texture->shape();
    std::vector<gl::Part> parts;
    for (int level = 0; level < shape.levels; ++level)
        for (int layer = 0; layer < shape.layers(); ++layer)
            if (!request.part || *request.part == gl::Part{layer, level})
                parts.push_back({layer, level});
    if (parts.empty())
        throw Error{
            Errc::out_of_range, "map", texture->label(),
            fmt::format("it has layers 0 to {} and levels 0 to {}, not layer {} of level {}",
                        shape.layers() - 1, shape.levels - 1, request.part->layer,
                        request.part->level)};
    return parts;
}

} // namespace

OpenMapping::OpenMapping(Queue& queue, std::vector<Request> requests)
    : bridge_(requests.at(0).resource->bridge()), queue_(queue.share()) {
    for (Request& request : requests) add(std::move(request));
    open();
}

void OpenMapping::add(Request request) {
    Resource& resource = *request.resource;
    resource.bridge()->context.require("map", resource.label());
    check_device(queue_.device(), &resource.bridge()->device, resource.label());
    if (resource.mapping)
        throw Error{Errc::already_mapped, "map", resource.label(), "it is mapped already"};
    if (std::ranges::count(entries_, request.resource, &Entry::resource) > 0)
        throw Error{Errc::already_mapped, "map", resource.label(),
                    "it is named twice in one mapping; use read_write once"};
    Use use{request.access, parts_of(request)};
    links_.push_back(&resource.link());
    entries_.push_back({std::move(request.resource), resource.label(), std::move(use)});
}

void OpenMapping::open() {
    const StageTimer::Scope stage{bridge_->host_timer.get(), "map"};
    for (Entry& entry : entries_) entry.resource->link().prepare(entry.use);
    map_together(links_, queue_, entries_[0].label);
    try {
        for (Entry& entry : entries_) entry.resource->link().acquire(entry.use, queue_);
    } catch (...) {
        unmap_together(links_, queue_, entries_[0].label);
        throw;
    }
    for (Entry& entry : entries_) entry.resource->mapping = this;
    is_open_ = true;
}

void OpenMapping::close() {
    if (!is_open_) return;
    context().require("unmap", entries_[0].label);
    if (!is_open_.exchange(false)) return;
    std::vector<std::shared_ptr<Resource>> held;
    for (Entry& entry : entries_) {
        entry.resource->mapping = nullptr;
        held.push_back(std::move(entry.resource));
    }

    const StageTimer::Scope stage{bridge_->host_timer.get(), "unmap"};
    try {
        for (Index i = 0; i < links_.size(); ++i) links_[i]->release(entries_[i].use, queue_);
    } catch (...) {
        unmap_together(links_, queue_, entries_[0].label);
        throw;
    }
    unmap_together(links_, queue_, entries_[0].label);
    for (Index i = 0; i < links_.size(); ++i) links_[i]->hand_back(entries_[i].use, queue_);
}

void OpenMapping::close_quietly() noexcept {
    try {
        close();
    } catch (const std::exception&) {
        // Only a failed device or a lost context gets here, and its next use will say so.
        is_open_ = false;
        for (Entry& entry : entries_)
            if (entry.resource) entry.resource->mapping = nullptr;
    }
}

const OpenMapping::Entry& OpenMapping::open_entry(Index index) const {
    if (!is_open_)
        throw Error{Errc::mapping_ended, "use", entries_[index].label,
                    "this view's mapping has ended; map it again"};
    return entries_[index];
}

Linear<void> OpenMapping::linear(Index index) const {
    const Entry& entry = open_entry(index);
    return {links_[index]->data(), {}, &bridge_->device, entry.label};
}

Pixels<void> OpenMapping::pixels(Index index, gl::Part part) const {
    const Entry& entry = open_entry(index);
    if (std::ranges::count(entry.use.parts, part) == 0)
        throw Error{Errc::out_of_range, "use", entry.label,
                    fmt::format("layer {} of level {} is not mapped", part.layer, part.level)};
    return {links_[index]->image(part), &bridge_->device, entry.label};
}

Linear<void> Slot::linear() const {
    check_present(mapping != nullptr, "a view");
    return mapping->linear(index);
}

Pixels<void> Slot::pixels(gl::Part part) const {
    check_present(mapping != nullptr, "a view");
    return mapping->pixels(index, part);
}

MappingScope::MappingScope(Queue& queue, std::vector<Request> requests)
    : mapping_(std::make_shared<OpenMapping>(queue, std::move(requests))) {}

MappingScope::~MappingScope() {
    if (!mapping_) return;
    // On another thread, the unmap waits until the GL thread next comes by.
    mapping_->context().dispose(
        {mapping_.get(), [mapping = mapping_](void* /*unused*/) { mapping->close_quietly(); }});
}

void MappingScope::end() {
    if (mapping_) mapping_->close();
}

} // namespace baton::detail
