#pragma once

#include <baton/compute/queue.hpp>

#include <functional>

namespace baton {

namespace detail {

class Recording {
public:
    virtual ~Recording() = default;
    /// Captures the launches that `work` makes, without running them. Replaces any earlier
    /// recording.
    virtual void record(Queue& queue, const std::function<void(Queue&)>& work) = 0;
    virtual void play(Queue& queue) = 0;
};

/// False on the CPU, in stream 0, and in a stream that is being recorded already.
bool can_record(const Queue& queue);
std::unique_ptr<Recording> make_recording(const std::string& label);

} // namespace detail

/// Submits a frame's launches at the cost of a single one. On CUDA, a call that repeats the last
/// one's arguments replays a graph; any other call, and every call on the CPU, runs the work as
/// written.
class Replay {
public:
    /// The work is timed as one stage of this name.
    explicit Replay(std::string label = "replay") : label_(std::move(label)) {}

    /// Has the effect of `work(queue, arguments...)` on the device. The work captures nothing, so
    /// that all it depends on is here to compare: buffers, images and mappings by their memory,
    /// and other arguments by their bytes. What lies behind a plain pointer is not compared.
    /// It may launch, copy and clear on the device; it must not allocate, wait or change the host.
    template <class Launches, class... Arguments>
    void operator()(Queue& queue, Launches work, Arguments&&... arguments) {
        static_assert(std::is_empty_v<Launches>,
                      "the work must be a lambda that captures nothing: pass values as arguments");
        static char work_tag;
        key_.clear();
        add_to_key(&work_tag);
        (add_to_key(arguments), ...);
        run(queue, [&](Queue& untimed) { work(untimed, arguments...); });
    }

    /// Whether the last call launched a graph.
    bool replayed() const { return replayed_; }

private:
    template <class Value> void add_to_key(const Value& value) {
        if constexpr (requires { value.lend().storage; }) {
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): `lend` throws if it is null
            add_to_key(value.lend().storage->surface());
            add_to_key(value.lend().storage->shape().extent);
            if constexpr (requires { value.sampling; }) add_to_key(value.sampling);
        } else if constexpr (requires { value.lend(); }) {
            add_to_key(value.lend().data);
            add_to_key(value.lend().extent);
        } else {
            static_assert(std::is_trivially_copyable_v<Value>,
                          "an argument must be a buffer, image, mapping or plain value");
            // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is compared as itself
            key_.append(reinterpret_cast<const char*>(&value), sizeof value);
        }
    }
    void run(Queue& queue, const std::function<void(Queue&)>& work);

    std::string label_;
    std::string key_, last_key_, recorded_key_;
    std::unique_ptr<detail::Recording> recording_;
    std::optional<Device> device_;
    bool replayed_ = false;
};

} // namespace baton
