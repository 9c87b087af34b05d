// Lesson 6. A kernel casts the camera's rays itself. Fly with W, A, S and D, and drag to look.
#include "6_tracer.cuh"
#include "lessons.hpp"

#include <baton/app.hpp>
#include <baton/io/exr.hpp>

namespace lessons {
namespace {

const std::vector<Ball> scene{{{0, 1, 0}, 1, Vec3(1), Finish::glass},
                              {{-2.2f, 1, -1}, 1, {0.95f, 0.7f, 0.35f}, Finish::metal},
                              {{2.1f, 0.8f, -0.6f}, 0.8f, {0.75f, 0.08f, 0.06f}, Finish::matte},
                              {{-8, 12, 7}, 5, {11, 9, 7}, Finish::lamp}};

struct Tracer {
    Setup& setup;
    const int& paths = setup.parameter("paths", setup.gpu_or_cpu(16, 1), {1, 64});
    const std::string& output = setup.output_file("output", "An EXR file, written at the end");
    Buffer<Ball> balls{setup.queue(), scene};
    Buffer<Vec4> means{setup.device(), 0};
    SharedImage<Rgba16f> image{setup.interop(), {1, 1}};
    int done = 0;

    void operator()(Frame& frame) {
        if (frame.view_changed()) done = 0; // The old paths are of another picture.
        if (means.extent() != frame.size()) means = {setup.device(), frame.size()};
        image.resize(frame.size());
        frame.compute(write(image), [&](auto& out) {
            frame.launch(add_paths, out.extent(), balls, frame.rays(), done, paths, means, out);
        });
        done += paths;
        frame.draw_image(image);
        if (frame.input().pressed("enter")) save(output.empty() ? "baton-tracer.exr" : output);
    }
    void save(const std::string& path) { // An EXR keeps the light as it is, with no tone curve.
        write_exr(path, {means.extent(), setup.queue().download(means)});
        setup.notify("saved " + path);
    }
    void finish(Json&) {
        if (!output.empty() && done > 0) save(output);
    }
};

} // namespace

const Sample tracer{"tracer", "Lesson 6: a path tracer, with the fly camera", [](Setup& setup) {
                        setup.camera = {.mode = Camera::Mode::fly};
                        setup.camera.look_at({1.5f, 1.9f, 6}, {0, 0.8f, 0});
                        setup.claim_key("enter", "Save an EXR");
                        return Tracer{setup};
                    }};

} // namespace lessons
