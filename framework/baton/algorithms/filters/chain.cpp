#include <baton/algorithms/filters/chain.hpp>

#include <baton/algorithms/detail/filters/steps.hpp>
#include <baton/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton {
namespace filtering {

void* Scratch::reserve(const Device& device, Index bytes) {
    // The old block is freed first, so that the two need not fit in memory together.
    if (!bytes_ || bytes_->size() < bytes) bytes_.emplace(device, bytes, "filter scratch");
    return bytes_->data();
}

const float* WeightCache::get(Queue& queue, const Filter& filter, bool is_16_bit,
                              const std::function<std::vector<float>()>& make) {
    if (!made_for_ || made_for_->first != filter || made_for_->second != is_16_bit) {
        made_for_.reset();
        const std::vector<float> values = make();
        if (!values_ || values_->size() != values.size())
            values_.emplace(queue.device(), values.size(), "filter weights");
        queue.copy(values, *values_);
        made_for_.emplace(filter, is_16_bit);
    }
    return values_->data();
}

void check_picture(const Queue& queue, const ImageView& view, const Device* owner,
                   std::string_view label) {
    detail::check_device(queue.device(), owner, label);
    constexpr Index most_side = Index{1} << 29, most_pixels = Index{1} << 31;
    const Index width = std::max(Index(view.size.x), view.pitch), height = Index(view.size.y);
    if (width > most_side || height > most_side || width * height > most_pixels)
        throw Error{Errc::bad_argument, "filter", label,
                    fmt::format("it is {}x{}; the most is 2^31 pixels, and 2^29 on a side",
                                view.size.x, view.size.y)};
}

namespace {

bool overlap(const ImageView& a, const ImageView& b) {
    const auto first = [](const ImageView& view) { return reinterpret_cast<Index>(view.data); };
    const auto end = [&](const ImageView& view) {
        return first(view) + view.pitch * Index(view.size.y) * (view.is_16_bit ? 8 : 4);
    };
    return first(a) < end(b) && first(b) < end(a);
}

void run_step(const Step& step) {
    switch (step.filter.kind()) {
    case FilterKind::box: return run_box(step);
    case FilterKind::gaussian: return run_gaussian(step);
    case FilterKind::median: return run_median(step);
    case FilterKind::bilateral: return run_bilateral(step);
    case FilterKind::sobel: return run_sobel(step);
    case FilterKind::sharpen: return run_sharpen(step);
    case FilterKind::denoise: return run_denoise(step);
    case FilterKind::convolve: return run_convolve(step);
    case FilterKind::equalize: return run_equalize(step);
    case FilterKind::transform: return run_transform(step);
    }
}

} // namespace
} // namespace filtering

FilterChain::FilterChain(const Device& device, std::vector<Filter> filters,
                         const FilterChainOptions& options)
    : filters_(std::move(filters)),
      workspace_(std::make_unique<filtering::Workspace>(filtering::Workspace{device, options})) {}

FilterChain::FilterChain(FilterChain&&) noexcept = default;
FilterChain& FilterChain::operator=(FilterChain&&) noexcept = default;
FilterChain::~FilterChain() = default;

std::string FilterChain::label(Index position) const {
    if (position >= filters_.size())
        throw Error{Errc::out_of_range, "name a filter", "",
                    fmt::format("place {} is not in a chain of {}", position, filters_.size())};
    const Filter& filter = filters_[position];
    const auto earlier =
        std::ranges::count(std::span{filters_}.first(position), filter.kind(), &Filter::kind);
    if (earlier == 0) return std::string{filter.info().name};
    return fmt::format("{} {}", filter.info().name, earlier + 1);
}

void FilterChain::apply(Queue& queue, const FilterSource& from, const FilterTarget& to) {
    using namespace filtering;
    detail::check_present(workspace_ != nullptr, "a filter chain");
    Workspace& workspace = *workspace_;
    detail::check_device(queue.device(), &workspace.device, "filter chain");
    check_picture(queue, from.view, from.device, from.label);
    check_picture(queue, to.view, to.device, to.label);
    const IVec2 size = from.view.size;
    if (size != to.view.size)
        throw Error{Errc::size_mismatch, "filter", from.label,
                    fmt::format("it is {}x{}, and \"{}\" is {}x{}", size.x, size.y, to.label,
                                to.view.size.x, to.view.size.y)};
    if (size.x == 0 || size.y == 0) return;

    Index swaps = 0;
    const auto next_intermediate = [&] {
        Scratch& scratch = workspace.ping_pong[swaps++ % 2];
        const Index pitch = 4 * divide_up(Index(size.x), 4); // Rows start on 16 bytes.
        return from.view.is_16_bit ? ImageView{scratch.rows<Rgba16>(workspace.device, size, pitch)}
                                   : ImageView{scratch.rows<Rgba8>(workspace.device, size, pitch)};
    };
    // Filters are timed whole, and not kernel by kernel.
    Queue untimed = queue.share();
    ImageView current = from.view;
    const auto copy_to = [&](const ImageView& next) {
        const auto stage = queue.time("copy");
        copy_picture(untimed, std::exchange(current, next), next);
    };

    const bool in_place = filters_.size() < 2 && overlap(current, to.view);
    if (in_place || (!current.data && !filters_.empty())) copy_to(next_intermediate());
    if (filters_.empty()) copy_to(to.view);
    if (workspace.tables.size() < filters_.size()) workspace.tables.resize(filters_.size());
    for (Index i = 0; i < filters_.size(); ++i) {
        const ImageView next = i + 1 < filters_.size() ? next_intermediate() : to.view;
        const std::string name = label(i);
        const auto stage = queue.time(name);
        run_step({untimed, workspace, filters_[i], workspace.tables[i],
                  std::exchange(current, next), next});
    }
}

} // namespace baton
