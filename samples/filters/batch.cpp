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

/// Runs a job on each core, since decoding a file takes one core far longer than filtering it.
Json::List run_many(Setup& setup, const std::vector<Job>& jobs, const JobOptions& options,
                    Console& console) {
    Json::List entries(jobs.size());
    std::atomic<Index> next{0}, done{0}, failed{0};
    std::atomic<bool> only_input_errors{true};
    const Index threads = std::clamp<Index>(std::thread::hardware_concurrency(), 1, jobs.size());
    // A pixel may take 8 bytes, twice over while it is turned upright, and its file as much again.
    PixelBudget budget{std::min<Index>(available_host_memory() / 48, Index{1} << 29)};
    std::deque<PhotoFilter> photo_filters; // One uploads while the other encodes.
    while (photo_filters.size() < std::min<Index>(threads, 2)) photo_filters.emplace_back(options);
    const auto work = [&](Index thread) {
        Worker worker{photo_filters[thread % photo_filters.size()], budget,
                      budget.most() / threads};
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
    if (jobs.size() > 1) {
        setup.device(); // Opens the device on this thread, before any worker asks for it.
        return results.set("files", run_many(setup, jobs, options, console));
    }
    options.progress = [&](Index done, Index total) { console.show("frames", done, total); };
    results.set("files", Json::List{report_entry(jobs.front(), run_job(jobs.front(), options))});
}

} // namespace filters
