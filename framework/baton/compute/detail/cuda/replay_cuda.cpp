#include <baton/compute/replay.hpp>

#include <baton/compute/detail/cuda/backend_cuda.hpp>

namespace baton::detail {
namespace {

class GraphRecording final : public Recording {
public:
    explicit GraphRecording(std::string label) : label_(std::move(label)) {}

    void record(Queue& queue, const std::function<void(Queue&)>& work) override {
        const cuda::Graph graph =
            capture_queue(queue.implementation(), [&] { work(queue); }, label_);
        if (executable_)
            executable_->update(graph);
        else
            executable_.emplace(graph);
    }

    void play(Queue& queue) override {
        QueueBackend& backend = queue.implementation();
        if (executable_) backend.submit([&] { executable_->launch(*backend.stream()); });
    }

private:
    std::string label_;
    std::optional<cuda::GraphExec> executable_;
};

} // namespace

bool can_record(const Queue& queue) {
    const cuda::Stream* stream = queue.implementation().stream();
    return stream && stream->handle() && stream->handle() != CU_STREAM_LEGACY &&
           !stream->capturing();
}

std::unique_ptr<Recording> make_recording(const std::string& label) {
    return std::make_unique<GraphRecording>(label);
}

} // namespace baton::detail
