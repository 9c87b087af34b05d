// Soft discs that kernels list and GL draws, with no read-back of their number.
#pragma once

#include <baton/draw/detail/particles/scratch_buffers.hpp>
#include <baton/draw/raster.hpp>
#include <baton/interop/mapping.hpp>
#include <kernels/draw/particles/billboard.hpp>

namespace baton::detail {

struct BillboardList {
    explicit BillboardList(const Interop& interop)
        : billboards(interop, 1, {.label = "splats"}),
          command(interop, 1, {.label = "splat count"}) {}

    void reserve(Index count) { billboards.resize(grown_capacity(count, billboards.size())); }
    /// `add` draws glowing sprites, and `over` the flatter puffs of smoke.
    void draw(Painter& painter, std::string_view label, gl::Blend blend, bool depth_test) const;

    SharedBuffer<Billboard> billboards;
    SharedBuffer<DrawCommand> command;
};

/// A `DrawCommand` as five words, which is how kernels take it.
inline Uint32* command_words(const MappedBuffer<DrawCommand>& command) {
    static_assert(sizeof(DrawCommand) == 5 * sizeof(Uint32));
    return reinterpret_cast<Uint32*>(command.data());
}

} // namespace baton::detail
