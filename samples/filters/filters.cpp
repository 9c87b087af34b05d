// Image filters on photos and video: a live viewer, and a batch tool.
#include "batch.hpp"
#include "chart.cuh"
#include "viewer.hpp"

#include <baton/app/chain_input.hpp>
#include <baton/core/error.hpp>

#include <samples.hpp>

#include <algorithm>

namespace filters {
namespace {

/// The chain that is applied to the test chart by default.
constexpr const char* demo_chain = "gaussian:sigma=1.5 | sobel | sharpen:amount=2,sigma=12";

Photo test_chart(Queue& queue) {
    Buffer<Rgba8> pixels{queue.device(), {1600, 1200}, "test chart"};
    queue.launch(chart::paint_chart, pixels.extent(), pixels);
    return {pixels.extent(), queue.download(pixels)};
}

/// Marks the flags that have no effect in this batch.
void set_aside_for_batch(Setup& setup, const std::vector<Job>& jobs) {
    setup.set_aside({"split", "loop"}, "nothing is shown");
    const auto writes_jpeg = [](const Job& job) {
        return kind_of_name(job.output) == FileKind::jpeg;
    };
    if (std::ranges::none_of(jobs, writes_jpeg)) setup.set_aside({"quality"}, "no JPEG is written");
}

/// Shows the first input, unless a batch needs no viewer, and writes the outputs at the end.
class Run {
public:
    explicit Run(Setup& setup);

    void operator()(Frame& frame) { viewer_->show(frame); }
    void finish(Json& results);

private:
    Setup& setup_;
    Filters chain_;
    const int* quality_;
    std::vector<Job> jobs_;
    std::unique_ptr<Viewer> viewer_;
};

Run::Run(Setup& setup) : setup_(setup) {
    const Words inputs = setup.input_files("input", "PNG, JPEG or video; several make a batch");
    chain_ = chain_input(setup);
    const Path output = setup.output_path("output", "Save the result; a folder for several inputs");
    const Controls controls{
        setup.parameter("split", 0.5f, {0, 1},
                        {.help = "The share that the viewer shows unfiltered", .shown = false}),
        setup.toggle("loop", true, {.help = "Play a video over and over", .shown = false}),
        setup.parameter("quality", PhotoOptions{}.quality, {1, 100},
                        {.help = "Of a JPEG that is saved", .shown = false})};
    quality_ = &controls.quality;

    if (!output.empty())
        jobs_ = plan_jobs(inputs, output);
    else if (inputs.size() > 1)
        throw Error{Errc::bad_usage, "filter several inputs", "", "give them an --output FOLDER"};
    // So that no report or screenshot replaces a result.
    for (const Job& job : jobs_) setup.other_inputs.push_back(job.output);
    if (inputs.empty() && output.empty() && !setup.is_given("filter"))
        chain_ = parse_chain({demo_chain});

    Job view_only{inputs.empty() ? "" : inputs.front()};
    Job& first = jobs_.empty() ? view_only : jobs_.front();
    const bool is_batch =
        !jobs_.empty() &&
        (setup.headless() || names_folder(output, inputs.size()) || is_video(first.input));
    const bool no_viewer = is_batch && setup.skip_frames();
    if (inputs.empty()) first.photo = std::make_shared<Photo>(test_chart(setup.queue()));
    if (no_viewer) {
        set_aside_for_batch(setup, jobs_);
        return;
    }

    if (!first.photo && !is_video(first.input))
        first.photo = std::make_shared<Photo>(
            read_photo(first.input, [&](auto text) { setup.notify(text); }));
    if (first.photo) setup.set_aside({"loop"}, "the picture is not a video");
    viewer_ = std::make_unique<Viewer>(setup, first, chain_, controls);
}

void Run::finish(Json& results) {
    JobOptions options{.filters = viewer_ ? viewer_->chain() : chain_, .quality = *quality_};
    if (viewer_)
        viewer_->finish();
    else if (setup_.frames())
        options.max_frames = Index(*setup_.frames());
    Json::List names;
    for (const Filter& filter : options.filters) names.emplace_back(to_string(filter));
    results.set("filters", std::move(names));
    if (!jobs_.empty()) run_batch(setup_, jobs_, std::move(options), results);
}

} // namespace

const Sample sample{"filters", "Image filters on your own photos and video",
                    [](Setup& setup) { return Run{setup}; }};

} // namespace filters
