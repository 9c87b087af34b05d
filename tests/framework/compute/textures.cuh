#pragma once

#include <baton/kernel.hpp>

namespace baton::test {

BATON_KERNEL(enlarge, Index2 at, Texture<Rgba8> from, Surface<Rgba8> to) {
    to.write(at, from.sample(at.uv()));
}

BATON_KERNEL(sample_plane, Index i, Texture<float> from, Span<const Vec2> pixels, Span<float> to) {
    to[i] = from.sample_pixels(pixels[i]);
}

BATON_KERNEL(sample_volume, Index i, Texture3<Vec<Half, 2>> from, Span<const Vec3> places,
             Span<Vec2> to) {
    to[i] = from.sample(places[i]);
}

BATON_KERNEL(sample_whole, Index2 at, Texture<Int8> small, Texture<Vec<Uint32, 2>> large,
             Span2<DVec3> to) {
    to[at] = {DVec2(large.sample(at.uv())), double(small.sample(at.uv()))};
}

} // namespace baton::test
