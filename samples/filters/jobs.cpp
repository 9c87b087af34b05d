#include "jobs.hpp"

#include "photo_filter.hpp"

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/io/video.hpp>

#include <fmt/core.h>

#include <map>

namespace filters {
namespace {

using namespace baton;
namespace fs = std::filesystem;

/// The input's own name, with another extension if that one cannot hold its content.
Path name_in_folder(const Path& input) {
    Path name = input.filename();
    std::error_code ignored;
    if (!fs::is_regular_file(input, ignored)) return name;
    FileKind content{};
    try {
        content = kind_of_file(input);
    } catch (const Error&) {
        return name; // The error is reported when its job runs.
    }
    const bool video = content == FileKind::video;
    if (const auto named = kind_of_name(name); named && (named == FileKind::video) == video)
        return name;
    return name.replace_extension(video ? ".mp4" : content == FileKind::png ? ".png" : ".jpg");
}

JobResult filter_photo(const Job& job, const JobOptions& options, Worker& worker) {
    if (worker.jpeg_filter && kind_of_name(job.output) == FileKind::jpeg)
        if (const auto file = PlainJpeg::read(job.input))
            if (const auto jpeg = worker.jpeg_filter->filter(*file)) {
                write_file(job.output, *jpeg);
                return {file->extent()};
            }
    std::shared_ptr<void> held;
    const auto supply = [&](const Extent& extent) {
        held = worker.budget.hold(extent.count());
        return std::move(worker.spare);
    };
    Photo photo = job.photo ? *job.photo : read_photo(job.input, options.notify, supply);
    check_photo_name(job.output);
    if (const auto jpeg = worker.filter.filter(photo, kind_of_name(job.output) == FileKind::jpeg))
        write_file(job.output, *jpeg);
    else
        write_photo(job.output, photo, {options.quality, options.notify});
    if (!photo.deep() && std::get<0>(photo.pixels).capacity() <= worker.most_spare)
        worker.spare = std::get<0>(std::move(photo.pixels));
    return {photo.extent};
}

JobResult filter_video(const Job& job, const JobOptions& options, Worker& worker) {
    const auto held =
        worker.budget.hold(worker.budget.most() / 4); // ffmpeg has threads of its own.
    VideoReader reader{job.input, options.notify};
    const VideoFormat& format = reader.format();
    VideoWriter writer{job.output, format, options.notify};
    PhotoFilter photo_filter{options};
    const Index limit = options.max_frames.value_or(SIZE_MAX);

    VideoFrame frame;
    bool more = reader.read(frame);
    while (more) {
        photo_filter.filter(frame.photo);
        writer.write(frame.photo.bytes(), frame.time);
        options.progress(writer.frames(), std::min(limit, format.frames));
        more = reader.read(frame);
        if (interrupted() || writer.frames() >= limit) break;
    }
    if (more && resolved(job.input) == resolved(job.output))
        throw Error{Errc::io_failed, "write", job.output.string(),
                    "the run stopped early, and a part must not replace the whole input"};
    writer.finish(more);
    if (more)
        options.notify(fmt::format("stopped early: \"{}\" has the first {} of {} frames",
                                   job.output.string(), writer.frames(), format.frames));
    return {format.extent, writer.frames()};
}

} // namespace

bool is_video(const Path& input) {
    std::error_code ignored;
    return !input.empty() && !fs::is_other(input, ignored) &&
           kind_of_file(input) == FileKind::video;
}

bool names_folder(const Path& output, Index inputs) {
    std::error_code ignored;
    return inputs > 1 || !output.has_filename() || fs::is_directory(output, ignored);
}

std::vector<Job> plan_jobs(const Words& inputs, const Path& output) {
    const auto refuse = [](const Path& path, std::string_view cause) {
        return Error{Errc::bad_usage, "write", path.string(), cause};
    };
    if (!names_folder(output, inputs.size())) {
        const Path input = inputs.empty() ? "" : inputs.front();
        check_writable(output);
        if (kind_of_name(output) == FileKind::video) detail::check_seekable_video(input);
        (is_video(input) ? check_video_name : check_photo_name)(output);
        return {{input, output}};
    }
    if (inputs.empty()) throw refuse(output, "it is a folder, and there is no --input to fill it");
    std::error_code ignored;
    if (!fs::is_directory(output, ignored) && (fs::exists(output, ignored) || kind_of_name(output)))
        throw refuse(output, "several inputs need a folder as their --output");

    std::vector<Job> jobs;
    std::map<Path, Path> source_of;
    for (const Path input : inputs) {
        const Job& job = jobs.emplace_back(Job{input, output / name_in_folder(input)});
        if (const auto [first, inserted] = source_of.emplace(resolved(job.output), input);
            !inserted)
            throw refuse(job.output,
                         fmt::format(R"(the names clash: both "{}" and "{}" would be saved there)",
                                     first->second.string(), input.string()));
    }
    for (const Job& job : jobs)
        if (job.output.filename() != job.input.filename() && fs::exists(job.output, ignored))
            throw refuse(
                job.output,
                fmt::format("it is another file's name, which \"{}\" would take; remove it, "
                            "or filter that input alone with this as its --output",
                            job.input.string()));
    return jobs;
}

JobResult run_job(const Job& job, const JobOptions& options) {
    PhotoFilter filter{options};
    PixelBudget unlimited{0};
    Worker alone{filter, unlimited};
    return run_job(job, options, alone);
}

JobResult run_job(const Job& job, const JobOptions& options, Worker& worker) {
    check_writable(job.output);
    return !job.photo && is_video(job.input) ? filter_video(job, options, worker)
                                             : filter_photo(job, options, worker);
}

} // namespace filters
