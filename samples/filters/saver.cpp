#include "saver.hpp"

#include "command.hpp"
#include "widgets.hpp"

#include <baton/app/widgets.hpp>

#include <fmt/core.h>
#include <imgui.h>

#include <chrono>

namespace filters {
namespace {

using namespace baton;

bool is_taken(const Path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

Path unused_name(const Job& job) {
    const std::string stem = job.input.empty() ? "chart" : job.input.stem().string();
    const char* const extension = !job.photo                                  ? "mp4"
                                  : kind_of_name(job.input) == FileKind::jpeg ? "jpg"
                                                                              : "png";
    Path name = fmt::format("{}-filtered.{}", stem, extension);
    for (int number = 2; is_taken(name); ++number)
        name = fmt::format("{}-filtered-{}.{}", stem, number, extension);
    return name;
}

} // namespace

Saver::Saver(Setup& setup, Job job) : setup_(setup), job_(std::move(job)) {
    if (job_.output.empty()) job_.output = unused_name(job_);
}

void Saver::start(const Filters& chain, int quality) {
    progress_ = 0;
    saving_ = std::async(
        std::launch::async,
        [this, job = job_, chain, quality, device = setup_.device()]() -> std::string {
            std::string message = fmt::format("saved {}", resolved(job.output).string());
            try {
                run_job(job,
                        {.filters = chain,
                         .quality = quality,
                         .open_queue = [&] { return Queue{device}; },
                         .notify = [&](std::string_view text) { message.append("\n") += text; },
                         .progress = [&](Index done,
                                         Index all) { progress_ = float(done) / float(all); }});
            } catch (const std::exception& failure) {
                return failure.what();
            }
            return message;
        });
}

void Saver::report(bool wait) {
    if (saving_.valid() &&
        (wait || saving_.wait_for(std::chrono::seconds{0}) == std::future_status::ready))
        setup_.notify(saving_.get());
}

void Saver::draw(const Filters& chain, int quality) {
    ui::heading("Save at full size");
    if (std::string name = job_.output; ui::text_box("##name", name)) job_.output = name;
    if (saving_.valid()) return ImGui::ProgressBar(progress_, {-1, 0}, "Saving");
    if (row_button(is_taken(job_.output) ? "Replace" : "Save", 0, 2)) start(chain, quality);
    if (row_button("Copy command", 1, 2)) {
        const std::string command = command_for(job_, chain, quality);
        ImGui::SetClipboardText(command.c_str());
        setup_.notify(fmt::format("copied: {}", command));
    }
}

} // namespace filters
