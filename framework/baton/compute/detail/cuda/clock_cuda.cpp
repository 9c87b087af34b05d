#include <baton/compute/detail/cuda/backend_cuda.hpp>

#include <baton/core/system.hpp>
#include <baton/cuda/event.hpp>

namespace baton::detail {
namespace {

class CudaClock final : public StageClock {
public:
    CudaClock(const cuda::Stream& stream, bool on_host_clock)
        : stream_(cuda::Stream::borrow(stream.context(), stream.handle())) {
        if (on_host_clock) anchor_.emplace(stream.context());
    }

    void stamp(std::size_t slot) override {
        while (events_.size() <= slot)
            events_.emplace_back(stream_.context(), cuda::EventOptions{.label = "stage timer"});
        events_[slot].record(stream_);
    }

    std::optional<Interval> read(std::size_t begin, std::size_t end, bool wait) override {
        if (wait)
            events_[end].synchronize();
        else if (!events_[end].done())
            return std::nullopt;
        return Interval{anchor_ ? anchor_->host_time_of(events_[begin]) : 0,
                        events_[end].since(events_[begin])};
    }

    // The timer itself makes the NVTX range, as it does on every track.
    void push_label(std::string_view /*label*/) override {}
    void pop_label() override {}

private:
    /// An event whose time on the host's clock is known.
    class Anchor {
    public:
        explicit Anchor(const cuda::Context& context) : idle_(context, "clock"), event_(context) {
            renew();
        }

        double host_time_of(const cuda::Event& event) {
            // Elapsed times are floats, which keep microseconds for only a few seconds.
            if (now_us() - host_us_ > 2e6) renew();
            return host_us_ + event.since(event_);
        }

    private:
        void renew() {
            event_.record(idle_);
            event_.synchronize();
            host_us_ = now_us();
        }

        cuda::Stream idle_;
        cuda::Event event_;
        double host_us_ = 0;
    };

    cuda::Stream stream_;
    std::vector<cuda::Event> events_;
    std::optional<Anchor> anchor_;
};

} // namespace

std::unique_ptr<StageClock> make_cuda_clock(const cuda::Stream& stream, bool on_host_clock) {
    return std::make_unique<CudaClock>(stream, on_host_clock);
}

} // namespace baton::detail
