#include "darkroom.hpp"

#include <chrono>

namespace filters {

using namespace baton;

Darkroom::Darkroom(Queue queue)
    : queue_(std::move(queue)), chain_(queue_.device()),
      counts_(queue_.device(), histogram_levels, "histogram") {}

void Darkroom::start(const Photo& photo, bool fresh, Filters filters) {
    chain_.filters() = std::move(filters);
    work_ = std::async(std::launch::async, &Darkroom::develop, this, std::cref(photo), fresh);
}

void Darkroom::develop(const Photo& photo, bool fresh) {
    const auto room = [&] {
        return std::make_shared<DevicePhoto>(room_for(photo, queue_.device()));
    };
    if (fresh) {
        if (!next_.before || next_.before == shown_.before) next_.before = room();
        upload(queue_, photo, *next_.before);
    } else {
        next_.before = shown_.before;
    }
    if (!next_.after) next_.after = room();
    apply(queue_, chain_, *next_.before, *next_.after);
    std::visit([&](const auto& result) { histogram(queue_, result, counts_); }, *next_.after);
    next_.levels = queue_.download(counts_);
    next_.stages.clear();
    for (Index i = 0; i < chain_.filters().size(); ++i) next_.stages.push_back(chain_.label(i));
    queue_.timer()->finish();
}

bool Darkroom::collect(std::optional<std::chrono::milliseconds> patience) {
    if (!busy() || (patience && work_.wait_for(*patience) != std::future_status::ready))
        return false;
    work_.get();
    std::swap(shown_, next_);
    return true;
}

} // namespace filters
