#include <baton/play.hpp>

using namespace baton;

BATON_SLIDER(rings, 20, 1, 60);

BATON_KERNEL(paint, Index2 at, Span2<Vec4> image, Play play) {
    const float wave = sin(rings * length(at.centred()) - 3 * play.time);
    image[at] = {at.uv().x, 0.5f + 0.5f * wave, at.uv().y, 1};
}
