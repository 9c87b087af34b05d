#include <baton/compute/detail/cuda/backend_cuda.hpp>

#include <baton/core/system.hpp>
#include <baton/cuda/event.hpp>

namespace baton::detail {
namespace {

class CudaClock final : public StageClock {
public:
    explicit CudaClock(const cuda::Stream& stream)
        : stream_(cuda::Stream::borrow(stream.context(), stream.handle())),
          calibration_(stream.context()) {}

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
        return Interval{calibration_.host_time_of(events_[begin]),
                        events_[end].since(events_[begin])};
    }

    // The timer itself makes the NVTX range, as it does on every track.
    void push_label(std::string_view /*label*/) override {}
    void pop_label() override {}

private:
    /// An event whose time on the host's clock is known.
    class Calibration {
    public:
        explicit Calibration(const cuda::Context& context)
            : idle_stream_(context, "clock"), event_(context) {
            calibrate();
        }

        double host_time_of(const cuda::Event& event) {
            // Elapsed times are floats, which keep microseconds for only a few seconds.
            if (now_us() - host_us_ > 2e6) calibrate();
            return host_us_ + event.since(event_);
        }

    private:
        void calibrate() {
            event_.record(idle_stream_);
            event_.synchronize();
            host_us_ = now_us();
        }

        cuda::Stream idle_stream_;
        cuda::Event event_;
        double host_us_ = 0;
    };

    cuda::Stream stream_;
    std::vector<cuda::Event> events_;
    Calibration calibration_;
};

} // namespace

std::unique_ptr<StageClock> make_cuda_clock(const cuda::Stream& stream) {
    return std::make_unique<CudaClock>(stream);
}

} // namespace baton::detail
