#include <nbody/tree/tree.hpp>

#include <nbody/forces.hpp>
#include <nbody/tree/inspect.cuh>
#include <nbody/tree/walk.cuh>

#include <baton/core/system.hpp>

#include <algorithm>
#include <cmath>

namespace nbody {

using namespace baton;

namespace {

/// Among few bodies the errors of cells cancel less, and time hardly matters. Among very many, a
/// body meets more cells, whose errors add up in a thin disc.
float tolerance_for(Accuracy accuracy, Index count) {
    const float few = float(count) / 4096, many = std::pow(524288 / float(count), 1.0f / 7);
    return (accuracy == Accuracy::fine ? 4.7e-6f : 7.5e-5f) * std::min({few, many, 1.0f});
}

/// The tree works on a narrowed copy of a double-precision state.
template <class Real> class TreeForces final : public Forces<Real> {
public:
    TreeForces(Queue& queue, Index count, const SimulationOptions& options)
        : queue_(queue), tree_(queue, count, options),
          bodies_(queue.device(), std::is_same_v<Real, double> ? count : 0, "narrowed bodies"),
          fields_(queue.device(), bodies_.size(), "narrowed field") {
        queue.zero(fields_);
    }

    bool proceed(const State<Real>& state, Real softening2, const Step& /*step*/) override {
        if constexpr (std::is_same_v<Real, float>) {
            return tree_.proceed(state.bodies, state.field_before, state.field_after, softening2);
        } else {
            const Span fields{fields_.data(), fields_.size()};
            tree_.measure_against(state.bodies);
            if (!in_step_) queue_.launch(narrow, fields.size(), state.bodies, bodies_);
            in_step_ =
                !tree_.proceed({bodies_.data(), fields.size()}, fields, fields, float(softening2));
            if (!in_step_) queue_.launch(widen, fields.size(), fields, state.field_after);
            return !in_step_;
        }
    }

    void abandon() override {
        tree_.abandon();
        in_step_ = false;
    }

    bool uses_tuned_kernel(const Step& /*step*/) const override {
        return tree_.uses_tuned_kernel();
    }
    Tree* tree() override { return &tree_; }

private:
    Queue& queue_;
    Tree tree_;
    Buffer<Vec4> bodies_, fields_;
    bool in_step_ = false;
};

} // namespace

template <class Real>
std::unique_ptr<Forces<Real>> tree_forces(Queue& queue, Index count,
                                          const SimulationOptions& options) {
    return std::make_unique<TreeForces<Real>>(queue, count, options);
}
template std::unique_ptr<Forces<float>> tree_forces(Queue&, Index, const SimulationOptions&);
template std::unique_ptr<Forces<double>> tree_forces(Queue&, Index, const SimulationOptions&);

// A leaf has five or six bodies on average.
Tree::Tree(Queue& queue, Index count, const SimulationOptions& options)
    : queue_(queue), count_(count), leaf_capacity_(std::min(count, count / 4 + 4096)),
      resident_blocks_(options.element_kernels
                           ? 0
                           : device_.resident_blocks(walk_by_warps, {.block = Dim3{walk_threads}})),
      tolerance_(tolerance_for(options.accuracy, count)), slicer_(options.launch_us),
      exact_sums_(device_, BodySample::size * std::min<Index>(divide_up(count, 512), 2048),
                  "exact forces"),
      errors_(device_, BodySample::size, "errors") {
    queue.zero(waiting_);
}

void Tree::build(Span<const Vec4> bodies) {
    const SortedKeys keys{{keys_.data(), count_}};
    queue_.launch(find_keys, count_, bodies, keys_, order_);
    sort_(queue_, keys_, order_);
    queue_.launch(mark_leaves, count_, keys, order_, bodies, sorted_, marks_);
    compact_.indices(queue_, marks_, starts_, start_count_);
    queue_.zero(marks_);
    const Leaves leaves{starts_.data(), start_count_.data(), Uint32(leaf_capacity_),
                        Uint32(count_)};
    queue_.launch(build_cells, leaf_capacity_, leaves, keys, sorted_, waiting_, cells_, marks_);
    compact_.indices(queue_, marks_, starts_, start_count_);
}

bool Tree::proceed(Span<const Vec4> bodies, Span<const Vec4> estimates, Span<Vec4> fields,
                   float softening2) {
    // The first step has no estimates, and so walks twice: first roughly, to make them.
    if (done_ == 0) build(bodies);
    const Walk walk{{cells_.data(), cells_.size()},
                    {sorted_.data(), count_},
                    starts_.data(),
                    start_count_.data(),
                    {order_.data(), count_},
                    walks_ == 1 ? fields : estimates,
                    fields,
                    softening2,
                    walks_ == 0 ? INFINITY : tolerance_};
    const Index parts = divide_up(count_, group_size / 2);
    const double each = std::min(double(count_), 2000.0) * group_size / 2;
    done_ += slicer_.run(queue_, parts - done_, each, [&](Index now) {
        if (!uses_tuned_kernel())
            return queue_.launch(walk_tree, now, walk, Uint32(done_), Uint32(parts));
        queue_.zero(counter_);
        const auto blocks = unsigned(std::min(resident_blocks_, 64 + now));
        queue_.launch(walk_by_warps,
                      {blocks * walk_threads, {.block = Dim3{walk_threads}, .grid = Dim3{blocks}}},
                      walk, Uint32(done_), Uint32(done_ + now), Uint32(parts), counter_.data());
    });
    if (done_ < parts) return false;
    done_ = 0;
    walks_ = std::min(walks_ + 1, 2);
    bodies_ = bodies;
    fields_ = fields;
    softening2_ = softening2;
    return walks_ == 2;
}

template <class Real> void Tree::find_errors() {
    const BodySample chosen{samples_++};
    queue_.launch(sum_exactly<Real>, exact_sums_.size(), chosen, bodies_, wide_bodies_,
                  Real(softening2_), exact_sums_);
    queue_.launch(compare_pulls, errors_.size(), chosen, exact_sums_, fields_, errors_);
}

void Tree::request_errors() {
    if (errors_on_host_.pending()) return;
    find_errors<float>();
    errors_on_host_.request(queue_, errors_);
}

std::vector<float> Tree::measure_errors(Index count) {
    std::vector<float> all;
    samples_ = 0; // The same bodies in every run.
    do {
        find_errors<double>();
        std::ranges::copy(queue_.download(errors_), std::back_inserter(all));
    } while (all.size() < count && !interrupted());
    return all;
}

const Buffer<Vec3>& Tree::outline(const Mat4& to_world) {
    constexpr Index parts = 1024;
    if (!outline_) outline_.emplace(device_, parts * ends_per_box, "cell edges");
    queue_.launch(outline_cells, parts, cells_, SortedKeys{{keys_.data(), count_}}, sorted_,
                  to_world, *outline_);
    return *outline_;
}

} // namespace nbody
