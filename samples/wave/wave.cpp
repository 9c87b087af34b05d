#include "wave.cuh"

#include <baton/app.hpp>

using namespace baton;

extern const Sample wave{
    "wave", "A kernel fills a vertex buffer, and GL draws it", [](Setup& setup) {
        const float& speed = setup.parameter("speed", 2.0f, {0, 10}); // A flag and a slider.
        auto points = setup.shared_buffer<Vec4>({512, 512}, {.access = Access::write});
        return [&speed, points = std::move(points)](Frame& frame) mutable {
            frame.compute(write(points), [&](auto& out) { // Mapped for this scope only.
                frame.launch(ripple, out.extent(), out, speed * frame.time());
            });
            frame.draw_points(points);
        };
    }};
