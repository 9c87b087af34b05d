#include "batch.hpp"

#include "photo_filter.hpp"

#include <baton/app/progress.hpp>
#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <future>
#include <set>
#include <thread>

namespace filters {
namespace {

using namespace baton;

Json report_entry(const Job& job, const JobResult& result) {
    return Json::object({{"input", job.input.string()},
                         {"output", job.output.string()},
                         {"width", result.extent.width},
                         {"height", result.extent.height},
                         {"frames", result.frames}});
}

/// A progress bar that is cleared before each notice is printed. Any thread may call it.
class Console {
public:
    explicit Console(const Setup& setup) : setup_(setup) {}

    void notify(std::string_view text) {
        const std::scoped_lock lock{mutex_};
        if (!said_.emplace(text).second) return; // Several threads may meet the same fallback.
        bar_.reset();
        setup_.notify(text);
    }
    void show(const char* unit, Index done, Index total) {
        const std::scoped_lock lock{mutex_};
        if (!bar_) bar_.emplace(unit, total);
        bar_->show(done);
    }

private:
    const Setup& setup_;
    std::mutex mutex_;
    std::optional<Progress> bar_;
    std::set<std::string> said_;
};

void make_folder_for(const Path& file) {
    std::error_code failure;
    const Path folder = resolved(file.parent_path() / ".");
    create_directories(folder, failure);
    if (failure) throw Error{Errc::bad_usage, "make folder", folder.string(), failure.message()};
    check_writable(folder / ".baton-trial");
}

/// To judge by its names and its size.
bool is_between_large_jpegs(const Job& job) {
    std::error_code unknown;
    return kind_of_name(job.input) == FileKind::jpeg &&
           kind_of_name(job.output) == FileKind::jpeg &&
           file_size(job.input, unknown) >= JpegCodec::least_pixels / 16 && !unknown;
}

/// Runs a job on each core, since decoding a file takes one core far longer than filtering it.
Json::List run_many(Setup& setup, const std::vector<Job>& jobs, const JobOptions& options,
                    Console& console) {
    Json::List entries(jobs.size());
    std::atomic<Index> next{0}, done{0}, failed{0};
    std::atomic<bool> only_input_errors{true};
    // Files are read while nvJPEG opens, and while others wait for it, so it gets twice the
    // threads.
    const bool uses_nvjpeg = setup.device().backend() == Backend::cuda &&
                             std::ranges::any_of(jobs, is_between_large_jpegs);
    const Index cores = std::max(std::thread::hardware_concurrency(), 1u);
    const Index threads = std::min(uses_nvjpeg ? 2 * cores : cores, jobs.size());
    // A pixel may take 8 bytes, twice over while it is turned upright, and its file as much again.
    PixelBudget budget{std::min<Index>(available_host_memory() / 48, Index{1} << 29)};
    // Two filters do for pixels from the host: one uploads while the other encodes. Decoding takes
    // far longer, and up to 2 GiB of the device.
    const Index decoders =
        uses_nvjpeg ? std::min<Index>({cores, 16, setup.device().free_memory() >> 31}) : 0;
    std::deque<PhotoFilter> photo_filters;
    PhotoFilter& first = photo_filters.emplace_back(options);
    while (photo_filters.size() < std::max<Index>(decoders, 2))
        photo_filters.emplace_back(options, &first);
    const auto work = [&](Index thread) {
        Worker worker{photo_filters[thread % 2], budget, budget.most() / threads,
                      decoders > 0 ? &photo_filters[thread % decoders] : nullptr};
        for (Index i = 0; !interrupted() && (i = next++) < jobs.size();) {
            try {
                entries[i] = report_entry(jobs[i], run_job(jobs[i], options, worker));
            } catch (const std::exception& failure) {
                console.notify(failure.what());
                entries[i] =
                    Json::object({{"input", jobs[i].input.string()}, {"error", failure.what()}});
                if (exit_status(failure) != 2) only_input_errors = false;
                ++failed;
            }
            ++done;
        }
    };
    std::vector<std::future<void>> workers(threads);
    for (Index i = 0; i < threads; ++i) workers[i] = std::async(std::launch::async, work, i);

    if (uses_nvjpeg) first.codec();
    for (const std::future<void>& worker : workers)
        while (worker.wait_for(std::chrono::milliseconds{100}) != std::future_status::ready)
            console.show("files", done, jobs.size());

    if (done < jobs.size())
        console.notify(fmt::format("stopped early, after {} of {} files", +done, jobs.size()));
    if (failed > 0)
        setup.fail_at_end({only_input_errors ? Errc::bad_input : Errc::io_failed,
                           "filter every file", "",
                           fmt::format("{} of {} failed", +failed, jobs.size())});
    entries.resize(done);
    return entries;
}

} // namespace

void run_batch(Setup& setup, const std::vector<Job>& jobs, JobOptions options, Json& results) {
    Console console{setup};
    options.notify = [&](std::string_view text) { console.notify(text); };
    options.open_queue = [&] { return setup.another_queue(); };
    make_folder_for(jobs.front().output);
    if (jobs.size() > 1) return results.set("files", run_many(setup, jobs, options, console));
    options.progress = [&](Index done, Index total) { console.show("frames", done, total); };
    results.set("files", Json::List{report_entry(jobs.front(), run_job(jobs.front(), options))});
}

} // namespace filters
