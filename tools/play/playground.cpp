#include "playground.hpp"

#include <baton/app/widgets.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/io/photo.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace baton::tools {
namespace {

Span2<const Vec4> span_of(const Buffer<Vec4>& buffer) {
    return {buffer.data(), {int(buffer.extent().width), int(buffer.extent().height)}};
}

/// With the bottom row first, as kernels count them.
std::vector<Vec4> values_of(const Photo& photo) {
    std::vector<Vec4> values;
    values.reserve(photo.extent.count());
    std::visit(
        [&](const auto& pixels) {
            const auto width = std::ptrdiff_t(photo.extent.width);
            for (auto end = pixels.end(); end != pixels.begin(); end -= width)
                for (const auto& pixel : std::span{end - width, end}) values.emplace_back(pixel);
        },
        photo.pixels);
    return values;
}

std::string describe(const BadIndex& bad) {
    return fmt::format("index ({}) is outside a span of {}",
                       fmt::join(bad.index, bad.index + bad.rank, ", "),
                       fmt::join(bad.size, bad.size + bad.rank, "x"));
}

} // namespace

Playground::PingPong::PingPong(Queue& queue, IVec2 size, const std::string& label)
    : older(queue.device(), size, label), newer(queue.device(), size, label) {
    queue.zero(older);
    queue.zero(newer);
}

Playground::Playground(Setup& setup, LiveFile& file, const std::string& input)
    : setup_(&setup), file_(&file), sliders_(setup) {
    if (!input.empty()) {
        const Photo photo = read_photo(input, [&](auto text) { setup.notify(text); });
        input_.emplace(setup.device(), photo.extent, "input");
        setup.queue().copy(values_of(photo), *input_);
        play_.input = span_of(*input_);
    }
    play_.seed = setup.seed();
    setup.look.develop = false;

    const bool first = !file.watcher;
    if (first) {
        const Device& device = setup.device();
        file.watcher.emplace(file.path, device.backend() == Backend::cuda ? cuda_builder(device)
                                                                          : host_builder());
        if (!take_build_result() && file.error.empty())
            throw Error{Errc::io_failed, "play", file.path.native(),
                        "the run was stopped while it was being compiled"};
    }
    if (!file.build) return;
    sliders_.declare(*file.build, first);
    file.build->take_bad_index(setup.queue()); // Discards any from before the reset.
}

bool Playground::take_build_result() {
    std::optional<BuildResult> result = file_->watcher->take();
    if (!result) return false;
    file_->error = result->error;
    if (!result->build) {
        print_notice(result->error);
        return false;
    }
    if (!result->build->warnings.empty()) print_notice(result->build->warnings);
    file_->build = std::move(result->build);
    file_->build_us = result->took_us;
    return true;
}

bool Playground::follow_mouse(const Frame& frame) {
    const Mouse& mouse = frame.mouse();
    const auto before = std::pair{play_.centre, play_.zoom};
    play_.mouse = mouse.position;
    play_.pressed = mouse.left;
    // The point that was under the pointer stays under it. Doubles limit the zoom.
    const DVec2 held = play_.point(mouse.position - mouse.left_drag - mouse.right_drag);
    play_.zoom = std::clamp(play_.zoom * std::pow(1.25, mouse.wheel), 1e-3, 1e14);
    play_.centre += held - play_.point(mouse.position);
    for (const std::string& key : frame.input().keys) {
        if (key != "c" && key != "home") continue;
        play_.centre = {};
        play_.zoom = 1;
    }
    return before != std::pair{play_.centre, play_.zoom};
}

void Playground::fit_buffers(IVec2 size) {
    if (play_.previous.size() != size) {
        setup_->queue().finish(); // Kernels may still be using the old buffers.
        states_.reset();
        pictures_.emplace(setup_->queue(), size, "picture");
        shown_.emplace(setup_->shared_image<Vec4>(size, "picture"));
        play_.previous = span_of(pictures_->older);
        play_.frame = play_.settled = 0;
    }
    if (!file_->build->evolves) states_.reset();
    if (states_) return;
    play_.step = 0;
    if (file_->build->evolves) states_.emplace(setup_->queue(), size, "state");
}

void Playground::run_kernels(Frame& frame) {
    Build& build = *file_->build;
    play_.time = frame.time();
    play_.delta = frame.delta();
    play_.state = states_ ? span_of(states_->newer) : Span2<const Vec4>{};
    // While paused the same frame is painted again, so that edits still show.
    if (frame.advancing()) std::swap(pictures_->older, pictures_->newer);
    play_.previous = span_of(pictures_->older);

    for (int left = states_ && frame.advancing() ? sliders_.steps() : 0; left > 0; --left) {
        std::swap(states_->older, states_->newer);
        build.launch(frame.queue(), Pass::evolve, states_->newer, play_);
        play_.state = span_of(states_->newer);
        ++play_.step;
    }
    Play now = play_;
    if (!frame.advancing()) {
        now.frame -= min(now.frame, 1);
        now.settled -= min(now.settled, 1);
    }
    build.launch(frame.queue(), Pass::paint, pictures_->newer, now);
    if (!frame.advancing()) return;
    ++play_.frame;
    ++play_.settled;
}

void Playground::check_bad_index() {
    if (!file_->build || !bad_index_.empty()) return;
    const BadIndex bad = file_->build->take_bad_index(setup_->queue());
    if (bad.rank == 0) return;
    bad_index_ = describe(bad);
    print_notice(fmt::format("{}: {}", file_->path.native(), bad_index_));
}

void Playground::show_status(const Frame& frame) const {
    frame.ui([&] {
        ui::heading("File");
        if (file_->build) ui::figure("Compiled in", format_duration(file_->build_us));
        ui::figure("Zoom", fmt::format("{:.3g}", play_.zoom));
        ui::note(file_->error.empty() ? "Save the file to see it change."
                 : file_->build       ? "The last good version is running."
                                      : "Waiting for a version that works.");
    });
    const std::string& problem = file_->error.empty() ? bad_index_ : file_->error;
    if (!problem.empty()) frame.show_problem(problem);
}

void Playground::operator()(Frame& frame) {
    if (take_build_result()) {
        ++file_->reloads;
        bad_index_.clear();
        play_.settled = 0;
        setup_->notify(fmt::format("reloaded {} in {}", file_->path.native(),
                                   format_duration(file_->build_us)));
        try {
            sliders_.declare(*file_->build, false);
        } catch (const Error& error) {
            setup_->notify(error.what()); // A slider set to a fraction is now an int.
        }
    }
    if (file_->build) {
        fit_buffers(frame.size());
        if (follow_mouse(frame)) play_.settled = 0;
        if (sliders_.update(frame.queue(), *file_->build)) play_.settled = 0;
        try {
            run_kernels(frame);
        } catch (const Error& error) {
            if (error.code() != Errc::bad_input || !frame.has_window()) throw;
            print_notice(file_->error = error.what());
            file_->build.reset();
        }
        frame.compute(write(*shown_),
                      [&](auto& image) { frame.queue().copy(pictures_->newer, image); });
        frame.draw_image(*shown_);
    } else if (!frame.has_window()) {
        throw Error{Errc::bad_input, "play", file_->path.native(), "it did not compile"};
    }
    // The check waits for the device, so it is not done in every frame.
    if (now_us() > next_check_us_) {
        check_bad_index();
        next_check_us_ = now_us() + 200e3;
    }
    show_status(frame);
}

void Playground::finish(Json& results) {
    check_bad_index();
    setup_->queue().finish(); // A GPU's printf comes out at a wait.
    file_->diverted.reset();
    results.set("reloads", file_->reloads);
    results.set("compile_us", file_->build_us);
    results.set("error", file_->error.empty() ? Json{} : file_->error);
    results.set("bad_index", bad_index_.empty() ? Json{} : bad_index_);
}

} // namespace baton::tools
