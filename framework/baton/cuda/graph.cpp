#include <baton/cuda/graph.hpp>

#include <algorithm>

namespace baton::cuda {
namespace {

bool calls_host(const Graph& graph) {
    const Context::Scope driver{graph.context()};
    return std::ranges::any_of(graph.nodes(), [&](CUgraphNode node) {
        CUgraphNodeType type{};
        driver->GraphNodeGetType(node, &type).check("inspect graph", graph.label());
        return type == CU_GRAPH_NODE_TYPE_HOST;
    });
}

} // namespace

Graph Graph::capture(const Stream& stream, const std::function<void()>& work, std::string label) {
    constexpr std::string_view action = "capture graph";
    Graph graph{stream.context(), std::move(label)};
    const Context::Scope driver{stream.context()};
    // The global mode would forbid other threads to allocate meanwhile.
    driver->StreamBeginCapture(stream.handle(), CU_STREAM_CAPTURE_MODE_THREAD_LOCAL)
        .check(action, graph.label());
    const auto finish = [&] {
        CUgraph made = nullptr;
        const Result result = driver->StreamEndCapture(stream.handle(), &made);
        if (result.ok()) graph.adopt(made);
        return result;
    };
    try {
        work();
    } catch (...) {
        finish().ignore();
        throw;
    }
    finish().check(action, graph.label());
    return graph;
}

Graph Graph::borrow(const Context& context, CUgraph handle, std::string label) {
    return {context, std::move(label), handle};
}

std::vector<CUgraphNode> Graph::nodes() const {
    Index count = 0;
    enter()->GraphGetNodes(handle(), nullptr, &count).check("inspect graph", label());
    std::vector<CUgraphNode> found(count);
    if (count > 0)
        enter()->GraphGetNodes(handle(), found.data(), &count).check("inspect graph", label());
    return found;
}

GraphExec::GraphExec(const Graph& graph) : Object(graph.context(), graph.label()) {
    create("instantiate graph", &Driver::GraphInstantiateWithFlags, graph.handle(), 0ULL);
}

GraphExec GraphExec::borrow(const Context& context, CUgraphExec handle, std::string label) {
    return {context, std::move(label), handle};
}

void GraphExec::launch(const Stream& stream) const {
    stream.context().check_same(context(), "launch graph", label());
    enter()->GraphLaunch(handle(), stream.handle()).check("launch graph", label());
    if (context().device().driver().options().synchronize_launches && !stream.capturing())
        enter()->StreamSynchronize(stream.handle()).check("run graph", label());
}

bool GraphExec::update(const Graph& graph) {
    // Only instantiation is promised to keep a graph's host functions alive.
    if (!calls_host(graph)) {
        CUgraphExecUpdateResultInfo outcome{};
        const Result result = enter()->GraphExecUpdate(handle(), graph.handle(), &outcome);
        if (result.ok()) return true;
        if (result.code != CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE)
            result.check("update graph", label());
    }
    *this = GraphExec{graph};
    return false;
}

} // namespace baton::cuda
