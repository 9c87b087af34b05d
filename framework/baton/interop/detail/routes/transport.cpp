#include <baton/interop/detail/routes/transport.hpp>

namespace baton::detail {

void acquire_all(std::span<const Transfer> transfers, Queue& queue, std::string_view label) {
    for (const Transfer& transfer : transfers) transfer.transport->prepare(transfer.use);
    map_together(transfers, queue, label);
    try {
        for (const Transfer& transfer : transfers) transfer.transport->acquire(transfer.use, queue);
        queue.implementation().after_submit();
    } catch (...) {
        unmap_together(transfers, queue, label);
        throw;
    }
}

void release_all(std::span<const Transfer> transfers, Queue& queue, std::string_view label) {
    try {
        queue.implementation().before_submit();
        for (const Transfer& transfer : transfers) transfer.transport->release(transfer.use, queue);
    } catch (...) {
        unmap_together(transfers, queue, label);
        throw;
    }
    unmap_together(transfers, queue, label);
    for (const Transfer& transfer : transfers) transfer.transport->finish(transfer.use, queue);
}

std::unique_ptr<Transport> make_transport(RouteChoice choice, const gl::Context& context,
                                          const Device& device, const BufferSpec& spec,
                                          const std::string& label) {
    if (choice.route == Route::map) return make_map_transport(context, device, spec, label);
    if (choice.route == Route::copy) return make_copy_transport(context, device, spec, label);
    return make_export_transport(context, device, spec.bytes, choice.ring_depth, label);
}

std::unique_ptr<Transport> make_transport(RouteChoice choice, const Device& device,
                                          const gl::Texture& texture) {
    if (choice.route == Route::map) return make_map_transport(device, texture);
    if (choice.route == Route::copy) return make_copy_transport(device, texture);
    return make_export_transport(device, texture, choice.ring_depth);
}

} // namespace baton::detail
