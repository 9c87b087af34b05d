#include <baton/interop/detail/open_mapping.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::detail {
namespace {

std::vector<gl::Part> parts_of(const Request& request) {
    const gl::Texture* texture = request.resource->texture();
    if (!texture) return {};
    if (request.part) {
        texture->require(*request.part, "map");
        return {*request.part};
    }
    std::vector<gl::Part> parts;
    for (int level = 0; level < texture->shape().levels; ++level)
        for (int layer = 0; layer < texture->shape().layers(); ++layer)
            parts.push_back({layer, level});
    return parts;
}

void check_access(const Resource& resource, Access wanted) {
    const Access declared = resource.options().access;
    if (declared == wanted || declared == Access::read_write) return;
    throw Error{
        Errc::unsupported, "map", resource.label(),
        fmt::format("it was declared with Access::{}, so kernels may do nothing else{}",
                    declared == Access::read ? "read" : "write",
                    resource.takes(Route::exported) ? "; route export serves write alone" : "")};
}

} // namespace

OpenMapping::OpenMapping(Queue& queue, std::vector<Request> requests, DefaultStream default_stream)
    : state_(requests.at(0).resource->state()), queue_(queue.share()) {
    for (Request& request : requests) add(std::move(request));
    const StageTimer::Scope stage{state_->timers.host.get(), "map"};
    if (default_stream == DefaultStream::per_thread)
        per_thread_stream_ = queue_.implementation().join_per_thread_stream();
    acquire_all(transfers_, queue_, entries_[0].label);
    set_mapping(this);
    is_open_ = true;
}

void OpenMapping::add(Request request) {
    Resource& resource = *request.resource;
    resource.state()->context.require("map", resource.label());
    check_device(queue_.device(), &resource.state()->device, resource.label());
    const BorrowedObject* borrowed = resource.borrowed();
    if (resource.mapping || (borrowed && borrowed->mapping))
        throw Error{Errc::already_mapped, "map", resource.label(),
                    resource.mapping ? "it is mapped already"
                                     : "its GL object is mapped already; map its ranges together"};
    const auto is_the_same = [&](const Entry& entry) {
        return entry.resource == request.resource ||
               (borrowed && resource.texture() && entry.resource->borrowed() == borrowed);
    };
    if (std::ranges::any_of(entries_, is_the_same))
        throw Error{Errc::already_mapped, "map", resource.label(),
                    "it is named twice in one mapping; use read_write once"};
    check_access(resource, request.access);
    resource.require_unchanged("map");
    if (borrowed && borrowed->is_mapped_by_host())
        throw Error{Errc::already_mapped, "map", resource.label(),
                    "the host has mapped its GL buffer; call glUnmapBuffer first"};
    // On the copy route each range has memory of its own, so one's writes would undo the other's.
    for (Index i = 0; i < entries_.size(); ++i)
        if (resource.overlaps(*entries_[i].resource) &&
            (request.access != Access::read || transfers_[i].use.writes()))
            throw Error{Errc::already_mapped, "map", resource.label(),
                        fmt::format("it overlaps \"{}\", so kernels may only read the two",
                                    entries_[i].label)};
    transfers_.push_back({&resource.transport(), {request.access, parts_of(request)}});
    entries_.push_back({std::move(request.resource), resource.label()});
}

void OpenMapping::set_mapping(OpenMapping* mapping) {
    for (const Entry& entry : entries_) {
        if (!entry.resource) continue;
        entry.resource->mapping = mapping;
        entry.resource->recently_mapped = true;
        if (BorrowedObject* borrowed = entry.resource->borrowed()) borrowed->mapping = mapping;
    }
}

void OpenMapping::close() {
    if (!is_open_) return;
    context().require("unmap", entries_[0].label);
    if (!is_open_.exchange(false)) return;
    set_mapping(nullptr);
    const std::shared_ptr<void> joined_until_unmapped = std::move(per_thread_stream_);
    std::vector<std::shared_ptr<Resource>> held;
    held.reserve(entries_.size());
    for (Entry& entry : entries_) held.push_back(std::move(entry.resource));

    const StageTimer::Scope stage{state_->timers.host.get(), "unmap"};
    // Nothing is written back to an object that the host has changed: its GL name may now belong to
    // another object.
    const Resource* changed = nullptr;
    for (Index i = 0; i < held.size(); ++i)
        if (const BorrowedObject* borrowed = held[i]->borrowed();
            borrowed && !borrowed->change().empty()) {
            transfers_[i].use.access = Access::read;
            changed = held[i].get();
        }
    release_all(transfers_, queue_, entries_[0].label);
    if (!state_->allows_lag)
        for (const Transfer& transfer : transfers_) transfer.transport->drain();
    if (changed) changed->require_unchanged("unmap");
}

void OpenMapping::close_quietly() noexcept {
    try {
        close();
    } catch (const std::exception&) {
        // A failed device, a lost context or a changed object: its next use will say so.
        is_open_ = false;
        set_mapping(nullptr);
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
    return {transfers_[index].transport->data(), {}, &state_->device, entry.label};
}

Pixels<void> OpenMapping::pixels(Index index, gl::Part part) const {
    const Entry& entry = open_entry(index);
    if (std::ranges::count(transfers_[index].use.parts, part) == 0)
        throw Error{Errc::out_of_range, "use", entry.label,
                    fmt::format("layer {} of level {} is not mapped", part.layer, part.level)};
    return {transfers_[index].transport->image(part), &state_->device, entry.label};
}

} // namespace baton::detail
