// Lesson 1. A shared image is one piece of memory with two users: kernels write it, and GL shows
// it. They take turns, and a mapping is the kernels' turn.
#include "1_texture.cuh"
#include "lessons.hpp"

#include <baton/app.hpp>

namespace lessons {

const Sample texture{
    "texture", "Lesson 1: a kernel writes a texture", [](Setup& setup) {
        // This part runs once. A parameter is a flag and a slider, and its reference follows both.
        const float& speed = setup.parameter("speed", 0.3f, {0, 3});
        const int& samples = setup.parameter("samples", setup.gpu_or_cpu(8, 1), {1, 32});
        setup.look.develop = false; // Our colours are ready for the screen.
        auto image = setup.shared_image<Rgba8>({1, 1}, {.access = Access::write});

        // This part runs in every frame.
        return [&speed, &samples, image = std::move(image), angle = 0.0f](Frame& frame) mutable {
            angle += speed * frame.delta();
            const Vec2 c = Vec2{-0.79f, 0.165f} + 0.022f * Vec2{sinf(angle), -cosf(angle)};
            image.resize(frame.size()); // Costs nothing unless the window has changed.

            // Within this scope the image belongs to kernels. Using it for GL here would throw.
            frame.compute(write(image), [&](auto& pixels) {
                frame.launch(paint_julia, pixels.extent(), pixels, c, samples);
            });
            frame.draw_image(image);
        };
    }};

} // namespace lessons
