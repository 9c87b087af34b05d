// A job reads one file, filters it and writes it. The batch tool and the viewer's Save both use it.
#pragma once

#include "pixel_budget.hpp"

#include <baton/algorithms/filters.hpp>
#include <baton/app/command_line.hpp>
#include <baton/io/photo.hpp>

namespace filters {

using baton::Index;
using baton::Path;
using Filters = std::vector<baton::Filter>;

struct Job {
    Path input, output;
    std::shared_ptr<const baton::Photo> photo; ///< Set if the input is in memory already.
};

/// A pipe is assumed to hold a photo, since reading its header would consume it.
bool is_video(const Path& input);

/// Whether `output` stands for a folder: it is one, or ends in a slash, or must hold many files.
bool names_folder(const Path& output, Index inputs);

/// Names each input's output. Throws `bad_usage` if one cannot be written, two are the same, or
/// one that needs a new extension would replace a file.
std::vector<Job> plan_jobs(const baton::Words& inputs, const Path& output);

struct JobOptions {
    Filters filters;
    int quality = 95;
    std::optional<Index> max_frames;
    /// Called only once the input has been read, so that a bad one is refused without delay.
    std::function<baton::Queue()> open_queue;
    baton::Notify notify;
    /// Called with the number of a video's frames that are done, and the total.
    std::function<void(Index, Index)> progress = [](Index, Index) {};
};

struct JobResult {
    baton::Extent extent;
    Index frames = 1;
};

/// Any thread may call it. After Ctrl-C, a video is finished with the frames that it has.
JobResult run_job(const Job& job, const JobOptions& options);

class PhotoFilter;

/// What one thread of a batch works with.
struct Worker {
    PhotoFilter& filter;
    PixelBudget& budget;
    /// The last photo's memory, if it was no more than this, since new pages are slow to get.
    Index most_spare = 0;
    PhotoFilter* jpeg_filter = nullptr; ///< For those that nvJPEG decodes.
    std::vector<baton::Rgba8> spare{};
};

JobResult run_job(const Job& job, const JobOptions& options, Worker& worker);

} // namespace filters
