#include "filter_worker.hpp"

#include <chrono>

namespace filters {

using namespace baton;

FilterWorker::FilterWorker(Queue queue)
    : queue_(std::move(queue)), chain_(queue_.device()),
      counts_(queue_.device(), histogram_levels, "histogram") {}

void FilterWorker::start(const Photo& photo, bool new_photo, Filters filters) {
    chain_.filters() = std::move(filters);
    work_ = std::async(std::launch::async, &FilterWorker::run, this, std::cref(photo), new_photo);
}

void FilterWorker::run(const Photo& photo, bool new_photo) {
    const auto allocate = [&] {
        return std::make_shared<DevicePhoto>(allocate_like(photo, queue_.device()));
    };
    if (new_photo) {
        if (!next_.before || next_.before == shown_.before) next_.before = allocate();
        upload(queue_, photo, *next_.before);
    } else {
        next_.before = shown_.before;
    }
    if (!next_.after) next_.after = allocate();
    apply(queue_, chain_, *next_.before, *next_.after);
    std::visit([&](const auto& pixels) { histogram(queue_, pixels, counts_); }, *next_.after);
    next_.levels = queue_.download(counts_);
    next_.stage_labels.clear();
    for (Index i = 0; i < chain_.filters().size(); ++i)
        next_.stage_labels.push_back(chain_.label(i));
    queue_.timer()->finish();
}

bool FilterWorker::collect(std::optional<std::chrono::milliseconds> timeout) {
    if (!busy() || (timeout && work_.wait_for(*timeout) != std::future_status::ready)) return false;
    work_.get();
    std::swap(shown_, next_);
    return true;
}

} // namespace filters
