#include <baton/interop/detail/routes/transport.hpp>

namespace baton::detail {

void lend(std::span<const Turn> turns, Queue& queue, std::string_view label) {
    for (const Turn& turn : turns) turn.link->prepare(turn.use);
    map_together(turns, queue, label);
    try {
        for (const Turn& turn : turns) turn.link->acquire(turn.use, queue);
    } catch (...) {
        unmap_together(turns, queue, label);
        throw;
    }
}

void take_back(std::span<const Turn> turns, Queue& queue, std::string_view label) {
    try {
        for (const Turn& turn : turns) turn.link->release(turn.use, queue);
    } catch (...) {
        unmap_together(turns, queue, label);
        throw;
    }
    unmap_together(turns, queue, label);
    for (const Turn& turn : turns) turn.link->hand_back(turn.use, queue);
}

std::unique_ptr<Link> make_link(Choice choice, const gl::Context& context, const Device& device,
                                const BufferSpec& spec, const std::string& label) {
    if (choice.route == Route::map) return make_map_link(context, device, spec, label);
    if (choice.route == Route::copy) return make_copy_link(context, device, spec, label);
    return make_export_link(context, device, spec.bytes, choice.ring_depth, label);
}

std::unique_ptr<Link> make_link(Choice choice, const Device& device, const gl::Texture& texture) {
    if (choice.route == Route::map) return make_map_link(device, texture);
    if (choice.route == Route::copy) return make_copy_link(device, texture);
    return make_export_link(device, texture, choice.ring_depth);
}

} // namespace baton::detail
