// Private to draw/: soft discs that kernels list and GL draws, with no read-back of their number.
#pragma once

#include <baton/draw/detail/particles/raster_target.hpp>
#include <baton/draw/raster.hpp>
#include <baton/interop/mapping.hpp>

namespace baton::detail {

struct SplatList {
    explicit SplatList(const Interop& interop)
        : splats(interop, 1, {.label = "splats"}), command(interop, 1, {.label = "splat count"}) {}

    void reserve(Index count) { splats.resize(room_for(count, splats.size())); }
    /// `add` draws glowing sprites, and `over` the flatter puffs of smoke.
    void draw(Painter& painter, std::string_view label, gl::Blend blend, bool depth_test) const;

    SharedBuffer<Splat> splats;
    SharedBuffer<DrawCommand> command;
};

/// The command as kernels take it.
inline Uint32* words_of(const MappedBuffer<DrawCommand>& command) {
    static_assert(sizeof(DrawCommand) == 5 * sizeof(Uint32));
    return reinterpret_cast<Uint32*>(command.data());
}

} // namespace baton::detail
