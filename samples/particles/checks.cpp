#include "checks.hpp"

#include <baton/algorithms.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

namespace particles {

using namespace baton;

void check_count(const Device& device, Index count, Index bytes_each) {
    constexpr Index max_count = 500'000'000; // The grid's cells are numbered in 31 bits.
    const auto refuse = [&](const std::string& cause) {
        return Error{Errc::bad_usage, fmt::format("simulate {} particles", count), "", cause};
    };
    if (count == 0) throw refuse("there must be at least 1");
    const Index free = device.free_memory();
    if (count > free / bytes_each && free / bytes_each < max_count)
        throw refuse(fmt::format("{} of memory is free, which holds at most {} at {} bytes each",
                                 format_bytes(double(free)), free / bytes_each, bytes_each));
    if (count > max_count) throw refuse(fmt::format("the limit is {}", max_count));
}

void check_range(std::string_view name, double value, double low, double high) {
    if (std::isfinite(value) && value >= low && value <= high) return;
    throw Error{Errc::bad_usage, "use", name,
                std::isfinite(high)
                    ? fmt::format("{:g} is not from {:g} to {:g}", value, low, high)
                    : fmt::format("{:g} is not a finite number of at least {:g}", value, low)};
}

BlowUpFlag::BlowUpFlag(Queue& queue, std::string remedy)
    : remedy_(std::move(remedy)), flag_(queue.device(), 1, "alarm"),
      copy_(queue.device(), 1, "alarm") {
    queue.zero(flag_);
}

void BlowUpFlag::poll(Queue& queue) {
    throw_if_set(copy_.take());
    if (!copy_.pending()) copy_.request(queue, flag_);
}

void BlowUpFlag::wait_and_check(Queue& queue) {
    throw_if_set(queue.download(flag_));
}

void BlowUpFlag::throw_if_set(std::span<const Uint32> flag) {
    seen_ = seen_ || (!flag.empty() && flag[0] != 0);
    if (seen_)
        throw Error{Errc::not_finite, "go on", "",
                    "the particles' speeds ran away or became non-finite; " + remedy_};
}

double sum_of(Queue& queue, const Buffer<float>& values) {
    Reduction reduce{queue.device(), values.size()};
    Buffer<Totals> totals{queue.device(), 1, "totals"};
    reduce(queue, values, totals);
    return queue.download(totals)[0].sum;
}

} // namespace particles
