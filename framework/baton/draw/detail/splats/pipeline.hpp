// The launches and the scratch memory that draw one band of a picture.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/core/error.hpp>
#include <kernels/draw/splats/project.hpp>

namespace baton::detail {

class SplatPipeline {
public:
    virtual ~SplatPipeline() = default;
    virtual void draw(Queue& queue, const StoredSplats& splats, const SplatView& view,
                      const SplatTarget& target) = 0;

protected:
    /// The room to keep for this many entries, which may be more in the next frame.
    static Index room_for_entries(Index entries) {
        constexpr Index most = (1 << 30) - 1;
        if (entries > most)
            throw Error{
                Errc::unsupported, "draw", "splats",
                "they cover the picture too many times over; make them or the picture smaller"};
        return min(entries + entries / 4, most);
    }

    /// Frees the old memory first, so that both are never held at once.
    template <class T> static void grow(Buffer<T>& buffer, const Device& device, Index count) {
        if (buffer.size() >= count) return;
        buffer = {device, 0, buffer.label()};
        buffer = {device, count, buffer.label()};
    }
};

std::unique_ptr<SplatPipeline> plain_splat_pipeline(const Device& device);
std::unique_ptr<SplatPipeline> tuned_splat_pipeline(const Device& device);

} // namespace baton::detail
