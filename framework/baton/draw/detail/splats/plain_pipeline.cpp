// For the CPU, where the host can read each count as soon as its kernel returns.
#include <baton/draw/detail/splats/pipeline.hpp>

#include <baton/algorithms/arrays.hpp>
#include <kernels/draw/splats/plain.cuh>

#include <numeric>

namespace baton::detail {
namespace {

class PlainPipeline final : public SplatPipeline {
public:
    explicit PlainPipeline(const Device& device) : device_(device) {}

    void draw(Queue& queue, const StoredSplats& splats, const SplatView& view,
              const SplatTarget& target) override {
        const auto sized = [&]<class T>(Buffer<T>& buffer, Index count) {
            grow(buffer, device_, count);
            return Span<T>{buffer.data(), count};
        };
        const auto sort = [&](Span<Uint32> keys, Span<Uint32> values, int bits) {
            if (sort_.capacity() < keys.size()) sort_ = {device_, room_for_entries(keys.size())};
            sort_(queue, keys, values, bits);
        };
        const Span screen = sized(screen_, splats.count);
        const Span order = sized(order_, splats.count), depths = sized(keys_, splats.count);
        queue.launch(project_splats, splats.count, splats, view, screen, depths, order);
        sort(depths, order, 24);

        const Span starts = sized(starts_, splats.count + 1);
        queue.launch(count_bins, splats.count, screen, order, view, starts);
        starts[splats.count] = 0;
        const Index total = std::reduce(starts.begin(), starts.end(), Index{0});
        if (entries_.size() < total) grow(entries_, device_, room_for_entries(total));
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Uint32{0});

        grow(keys_, device_, entries_.size());
        const Span keys = sized(keys_, total), entries = sized(entries_, total);
        queue.launch(list_bins, splats.count, screen, order, starts, view, keys, entries);
        sort(keys, entries, 16);
        queue.launch(blend_splats, Extent{(view.size + (splat_tile - 1)) / splat_tile}, screen,
                     keys, entries, view, target);
    }

private:
    Device device_;
    Sort sort_{device_, 0};
    Buffer<ScreenSplat> screen_{device_, 0, "projected splats"};
    Buffer<Uint32> order_{device_, 0, "splat order"}, starts_{device_, 0, "first entries"};
    Buffer<Uint32> keys_{device_, 0, "splat keys"}, entries_{device_, 0, "splat entries"};
};

} // namespace

std::unique_ptr<SplatPipeline> plain_splat_pipeline(const Device& device) {
    return std::make_unique<PlainPipeline>(device);
}

} // namespace baton::detail
