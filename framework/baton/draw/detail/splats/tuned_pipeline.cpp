#include <baton/draw/detail/splats/pipeline.hpp>

#include <kernels/draw/splats/tuned.cuh>

#include <bit>

namespace baton::detail {
namespace {

class TunedPipeline final : public SplatPipeline {
public:
    explicit TunedPipeline(const Device& device) : device_(device) {}

    void draw(Queue& queue, const StoredSplats& splats, const SplatView& view,
              const SplatTarget& target) override {
        Index capacity = max(capacity_, Index{splats.count});
        for (;;) {
            reserve(splats.count, capacity, Index(view.bins.x) * Index(view.bins.y));
            launch_all(queue, splats, view, target);
            needed_.wait();
            const Index needed = needed_.take()[0];
            if (needed <= capacity_) return shrink_if_idle(queue, max(needed, Index{splats.count}));
            capacity = room_for_entries(needed);
        }
    }

private:
    /// One close-up should not keep its memory for ever.
    void shrink_if_idle(Queue& queue, Index needed) {
        idle_draws_ = capacity_ > 4 * needed + (1 << 22) ? idle_draws_ + 1 : 0;
        if (idle_draws_ < 100) return;
        queue.finish();
        for (Buffer<Uint32>* buffer : {&entries_, &owners_, &counters_})
            *buffer = {device_, 0, buffer->label()};
        capacity_ = 0;
    }

    void reserve(Index splats, Index capacity, Index bins) {
        capacity_ = 0; // Until all of it is there.
        grow(screen_, device_, splats);
        grow(by_depth_, device_, 2 * splats);
        grow(entries_, device_, 4 * capacity);
        grow(owners_, device_, divide_up(capacity, 32));
        grow(lists_, device_, SplatTally::size_classes * bins);
        grow(counters_, device_,
             sizeof(SplatTally) / sizeof(Uint32) +
                 (3 * 256 + 1) * divide_up(splats, keys_per_block) +
                 2 * 256 * divide_up(capacity, keys_per_block));
        capacity_ = capacity;
    }

    /// As many blocks as run at once, or as `items` need.
    static Work sharing(Index resident, Index items, Index each) {
        const Index blocks = clamp<Index>(divide_up(items, each), 1, resident);
        return {blocks * splat_threads,
                {.block = Dim3{splat_threads}, .grid = Dim3{unsigned(blocks)}}};
    }

    void launch_all(Queue& queue, const StoredSplats& splats, const SplatView& view,
                    const SplatTarget& target) {
        const Uint32 count = splats.count, bins = Uint32(view.bins.x * view.bins.y);
        const auto capacity = Uint32(capacity_);
        // The sort by depth borrows one of the entries' two lists, and ends in its own.
        const KeyedList own{by_depth_.data(), by_depth_.data() + count};
        const KeyedList first{entries_.data(), entries_.data() + capacity_};
        const KeyedList second{first.values + capacity_, first.values + 2 * capacity_};
        auto* const tally = reinterpret_cast<SplatTally*>(counters_.data());
        auto* progress = reinterpret_cast<Uint32*>(tally + 1);
        const auto sort = [&](KeyedList from, KeyedList to, int number, int shift, int bits) {
            const Index most = number < 3 ? count : capacity;
            queue.launch(bits > 6 ? sort_by_8_bits : sort_by_6_bits,
                         sharing(sorting_, most, keys_per_block),
                         SortPass{from, to, number, shift, bits, progress}, count, capacity, tally);
            progress += divide_up(most, keys_per_block) << bits;
        };

        queue.zero(counters_);
        queue.launch(project_and_count, sharing(projecting_, count, splat_threads), splats, view,
                     screen_.data(), first.keys, tally);
        needed_.request(queue, Borrowed{&tally->entries, &device_});
        sort({first.keys, nullptr}, own, 0, 0, 8);
        sort(own, first, 1, 8, 8);
        sort(first, own, 2, 16, 8);

        const int bits = max(int(std::bit_width(bins - 1)), 2), low_bits = (bits + 1) / 2;
        queue.launch(place_entries, sharing(placing_, count, keys_per_block), own, screen_.data(),
                     view.size, capacity, owners_.data(), progress, tally);
        progress += divide_up(count, keys_per_block);
        queue.launch(write_entries, sharing(writing_, capacity, splat_threads), own, owners_.data(),
                     screen_.data(), view, low_bits, capacity, first, tally);
        sort(first, second, 3, 0, low_bits);
        sort(second, first, 4, low_bits, bits - low_bits);

        queue.launch(find_bin_lists, sharing(bins, 32 * bins, splat_threads), first.keys, bins,
                     lists_.data(), tally);
        queue.launch(
            target.hiders.data() ? blend_hidden_tiles : blend_tiles,
            {4 * bins * blend_threads, {.block = Dim3{blend_threads}, .grid = Dim3{4 * bins}}},
            first, lists_.data(), tally, screen_.data(), view, target);
    }

    template <class Signature> Index resident(const CudaKernel<Signature>& kernel) const {
        return device_.resident_blocks(kernel, {.block = Dim3{splat_threads}});
    }

    /// One number of a buffer, as a copy takes it.
    struct Borrowed {
        const Uint64* number;
        const Device* device;

        Linear<const Uint64> lend() const { return {number, 1, device, "splat entries"}; }
    };

    Device device_;
    Index projecting_ = resident(project_and_count), sorting_ = resident(sort_by_8_bits),
          placing_ = resident(place_entries), writing_ = resident(write_entries);
    Index capacity_ = 0; ///< Of entries. Never less than the number of splats.
    int idle_draws_ = 0;
    Buffer<ScreenSplat> screen_{device_, 0, "projected splats"};
    Buffer<Uint32> by_depth_{device_, 0, "splat order"}, entries_{device_, 0, "splat entries"};
    Buffer<Uint32> owners_{device_, 0, "entry owners"};
    Buffer<Uint32> counters_{device_, 0,
                             "splat counters"}; ///< The tally, then each pass's progress.
    Buffer<BinList> lists_{device_, 0, "bin lists"};
    Readback<Uint64> needed_{device_, 1, "splat entries"};
};

} // namespace

std::unique_ptr<SplatPipeline> tuned_splat_pipeline(const Device& device) {
    return std::make_unique<TunedPipeline>(device);
}

} // namespace baton::detail
