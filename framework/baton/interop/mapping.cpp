#include <baton/interop/mapping.hpp>

#include <baton/interop/detail/open_mapping.hpp>

namespace baton::detail {

Linear<void> Slot::linear() const {
    check_present(mapping != nullptr, "a view");
    return mapping->linear(index);
}

Pixels<void> Slot::pixels(gl::Part part) const {
    check_present(mapping != nullptr, "a view");
    return mapping->pixels(index, part);
}

MappingScope::MappingScope(Queue& queue, std::vector<Request> requests,
                           DefaultStream default_stream)
    : mapping_(std::make_shared<OpenMapping>(queue, std::move(requests), default_stream)) {}

MappingScope::~MappingScope() {
    if (!mapping_) return;
    // On another thread, the unmap is deferred until the GL thread next uses the context.
    mapping_->context().dispose(
        {mapping_.get(), [mapping = mapping_](void* /*unused*/) { mapping->close_quietly(); }});
}

void MappingScope::end() {
    if (mapping_) mapping_->close();
}

} // namespace baton::detail
