// Work that is recorded once and launched many times, each for the price of one call.
#pragma once

#include <baton/cuda/stream.hpp>

namespace baton::cuda {

/// Recorded work. The memory and kernels that it uses must outlive its launches. Wraps
/// cuStreamBeginCapture, cuStreamEndCapture, cuGraphGetNodes and cuGraphDestroy.
class Graph : public Object<CUgraph, &Driver::GraphDestroy> {
public:
    /// Records what `work` queues in `stream`, and in streams that wait for its events, and runs
    /// none of it. `work` must not wait for the GPU, allocate or free. If it throws, the stream is
    /// left fit for use.
    static Graph capture(const Stream& stream, const std::function<void()>& work,
                         std::string label = "graph");
    static Graph borrow(const Context& context, CUgraph handle, std::string label = "graph");

    std::vector<CUgraphNode> nodes() const;

private:
    using Object::Object;
};

/// A graph that is ready to launch. It may outlive its `Graph`. Wraps
/// cuGraphInstantiateWithFlags, cuGraphLaunch, cuGraphExecUpdate, cuGraphNodeGetType and
/// cuGraphExecDestroy.
class GraphExec : public Object<CUgraphExec, &Driver::GraphExecDestroy> {
public:
    explicit GraphExec(const Graph& graph);
    static GraphExec borrow(const Context& context, CUgraphExec handle,
                            std::string label = "graph");

    void launch(const Stream& stream) const;

    /// Later launches do the work of `graph`. True if that took only new arguments, which is quick;
    /// false if it had to be built again, under a new handle.
    bool update(const Graph& graph);

private:
    using Object::Object;
};

} // namespace baton::cuda
