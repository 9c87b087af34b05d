// Times work on a processor that runs behind the host, without ever waiting for it.
#pragma once

#include <baton/timing/timeline.hpp>

#include <memory>
#include <optional>

namespace baton {

/// A processor's clock, read through numbered timestamps: CUDA events, GL queries or the host's
/// time.
class StageClock {
public:
    virtual ~StageClock() = default;

    /// Records in `slot` the time at which the processor reaches this point. Slots are reused.
    virtual void stamp(std::size_t slot) = 0;
    /// The interval between two slots. Empty until the processor has passed `end`, unless `wait` is
    /// set.
    virtual std::optional<Interval> read(std::size_t begin, std::size_t end, bool wait) = 0;

    // Shows the label in outside tools, such as Nsight and RenderDoc.
    virtual void push_label(std::string_view label) = 0;
    virtual void pop_label() = 0;
};

/// The clock of the calling thread.
std::unique_ptr<StageClock> make_host_clock();

/// Times stages, and records them in a timeline when their results arrive, some frames later. For
/// use by one thread.
class StageTimer : public std::enable_shared_from_this<StageTimer> {
public:
    /// Times one stage, from its construction to its destruction.
    class [[nodiscard]] Scope {
    public:
        /// A null timer times nothing. A timer that a `shared_ptr` owns is kept alive until the
        /// scope ends.
        Scope(StageTimer* timer, std::string_view label) : timer_(timer) {
            if (!timer_) return;
            keep_alive_ = timer_->weak_from_this().lock();
            slot_ = timer_->begin(label);
        }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() {
            if (timer_) timer_->end(slot_);
        }

    private:
        StageTimer* timer_;
        std::shared_ptr<StageTimer> keep_alive_;
        std::optional<std::size_t> slot_;
    };

    StageTimer(std::shared_ptr<Timeline> timeline, Track track, std::unique_ptr<StageClock> clock);

    Scope time(std::string_view label) { return {this, label}; }
    /// Records the results that are ready. Call it once a frame.
    void collect() { record_results(false); }
    /// Waits for the remaining results and records them, as is needed before writing a report.
    void finish() { record_results(true); }

    const std::shared_ptr<Timeline>& timeline() const { return timeline_; }

private:
    enum class Progress { open, ended, lost };
    struct Pending {
        Timeline::Ticket ticket;
        Progress progress;
    };

    std::optional<std::size_t> begin(std::string_view label);
    void end(std::optional<std::size_t> slot) noexcept;
    void record_results(bool wait);

    std::shared_ptr<Timeline> timeline_;
    Track track_;
    std::unique_ptr<StageClock> clock_;
    std::vector<Pending> slots_;
    std::vector<std::size_t> free_slots_;
    std::deque<std::size_t> in_flight_;
};

} // namespace baton
