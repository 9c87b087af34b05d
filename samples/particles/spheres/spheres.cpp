#include "spheres.hpp"

#include "collide.cuh"
#include "kernel_params.hpp"

#include <particles/checks.hpp>

#include <baton/algorithms.hpp>

#include <algorithm>

namespace particles {

using namespace baton;

namespace {

constexpr int max_steps_per_graph = 8;
/// The tuned kernel reads packed positions eight at a time.
constexpr Index packed_padding = 8;

LaunchOptions tuned_shape(Index count, unsigned threads_per_sphere) {
    return {.block = Dim3{tuned_width, threads_per_sphere},
            .grid = Dim3{unsigned(divide_up(count, tuned_width))}};
}

/// Threads for each sphere in the tuned kernel, or 0 for the element kernel.
unsigned choose_threads_per_sphere(const Device& device, Index count) {
    const Index in_threes =
        device.resident_blocks(collide_in_threes, {.block = Dim3{tuned_width, 3}});
    if (count <= in_threes * tuned_width) return 3;
    return device.resident_blocks(collide_tuned, {.block = Dim3{tuned_width}}) > 0 ? 1 : 0;
}

} // namespace

struct Spheres::State {
    State(Queue& user, const SphereOptions& options, Index all, float size)
        : queue(&user), scene(options.scene), capacity(all), radius(size),
          threads_per_sphere(
              options.element_kernels ? 0 : choose_threads_per_sphere(user.device(), all)),
          grid(make_grid(all, size)), positions(user.device(), all, "sphere positions"),
          velocities(user.device(), all, "sphere velocities"),
          moved_positions(user.device(), all, "moved positions"),
          moved_velocities(user.device(), all, "moved velocities"),
          packed(user.device(), all + packed_padding, "sphere sketches"),
          ranks(user.device(), all, "sphere ranks"),
          counts(user.device(), grid.entries, "cell counts"),
          starts(user.device(), grid.entries, "cell starts"), scan(user.device(), grid.entries),
          blow_up(user, "use a softer spring, less damping or shear, or a shorter time step") {
        user.zero(counts);
        user.zero(packed);
        user.zero(positions);
        user.zero(velocities);
    }

    Sorted sorted() { return {positions.data(), velocities.data(), packed.data(), starts.data()}; }
    Moved moved() {
        return {moved_positions.data(), moved_velocities.data(), ranks.data(), counts.data()};
    }

    void move_all(Queue& on, const StepParams& params) {
        if (threads_per_sphere == 0)
            on.launch(collide, count, params, grid, sorted(), moved(), blow_up.device_flag());
        else
            on.launch(threads_per_sphere == 1 ? collide_tuned : collide_in_threes,
                      {count, tuned_shape(count, threads_per_sphere)}, count, params, grid,
                      sorted(), moved(), blow_up.device_flag());
    }

    void sort_all(Queue& on) {
        scan(on, counts, starts);
        on.launch(sort_by_cell, count, grid, moved(), sorted());
    }

    /// Adds the spheres that are due: a whole block, or the stream's next layers.
    void spawn_due(Queue& on) {
        const Index due = placement.is_stream()
                              ? std::min(capacity, (Index(poured) + 1) * placement.per_layer)
                              : capacity;
        on.launch(place_spheres, due - count, placement, count, poured, grid, moved());
        count = due;
    }

    void step_and_pour(const StepParams& params) {
        Queue untimed = queue->share();
        move_all(untimed, params);
        poured += double(Placement::stream_speed * params.dt / (Placement::stream_gap * radius));
        spawn_due(untimed);
        sort_all(untimed);
    }

    static void take_steps(Queue& on, State* state, StepParams params, int steps) {
        for (int i = 0; i < steps; ++i) {
            state->move_all(on, params);
            state->sort_all(on);
            params.ball_centre += params.ball_velocity * params.dt;
        }
    }

    Queue* queue;
    SphereScene scene;
    Index capacity, count = 0;
    float radius;
    unsigned threads_per_sphere;
    Grid grid;
    Placement placement{};
    double poured = 0;
    Buffer<Vec4> positions, velocities, moved_positions, moved_velocities;
    Buffer<Uint32> packed, ranks, counts, starts;
    Scan scan;
    BlowUpFlag blow_up;
    Replay replay{"spheres"};
};

Spheres::Spheres(Queue& queue, const SphereOptions& options) {
    check_count(queue.device(), options.count, bytes_each);
    const Placement placement = make_placement(options);
    state_ = std::make_unique<State>(queue, options, options.count, placement.radius);
    state_->placement = placement;
    Queue untimed = queue.share();
    state_->spawn_due(untimed);
    state_->sort_all(untimed);
}

Spheres::Spheres(Queue& queue, std::span<const Sphere> start, const SphereOptions& options) {
    check_count(queue.device(), start.size(), bytes_each);
    SphereOptions counted = options;
    counted.count = start.size();
    state_ = std::make_unique<State>(queue, options, start.size(), choose_radius(counted));

    std::vector<Vec4> centres, speeds;
    for (const Sphere& sphere : start) {
        if (!is_finite(sphere.position) || !is_finite(sphere.velocity))
            throw Error{Errc::bad_argument, "place sphere", std::to_string(centres.size()),
                        "it is not finite"};
        speeds.emplace_back(sphere.velocity, bits_as<float>(Uint32(centres.size())));
        centres.emplace_back(sphere.position, clamp(sphere.position.y / 2 + 0.5f, 0, 1));
    }
    Queue untimed = queue.share();
    untimed.copy(centres, state_->moved_positions);
    untimed.copy(speeds, state_->moved_velocities);
    state_->count = start.size();
    untimed.launch(adopt_spheres, start.size(), state_->grid, state_->moved());
    state_->sort_all(untimed);
}

Spheres::Spheres(Spheres&&) noexcept = default;
Spheres& Spheres::operator=(Spheres&&) noexcept = default;
Spheres::~Spheres() = default;

Index Spheres::default_count(const Device& device) {
    if (!device.limits()) return 1 << 14;
    return device.limits()->multiprocessors >= 40 ? 1 << 20 : 1 << 18;
}

void Spheres::advance(const Physics& physics) {
    step(physics, substeps(physics));
}

void Spheres::step(const Physics& physics, int steps) {
    State& state = *state_;
    StepParams params = make_step_params(state.scene, state.capacity, state.radius, physics);
    if (state.count < state.capacity) {
        const auto stage = state.queue->time("spheres");
        for (; steps > 0 && state.count < state.capacity; --steps) {
            state.step_and_pour(params);
            params.ball_centre += params.ball_velocity * params.dt;
        }
    }
    for (; steps > 0; steps -= max_steps_per_graph) {
        state.replay(
            *state.queue, [](auto&... arguments) { State::take_steps(arguments...); }, &state,
            params, std::min(steps, max_steps_per_graph));
        params.ball_centre += params.ball_velocity * (params.dt * max_steps_per_graph);
    }
    state.blow_up.poll(*state.queue);
}

int Spheres::substeps(const Physics& physics) const {
    const float share = step_fraction(state_->scene, state_->capacity, state_->radius, physics);
    if (physics.substeps > 0) return physics.substeps;
    if (state_->scene == SphereScene::lattice) return 1;
    // Aim for two full time steps a frame. Past a limit, prefer slow motion to a low frame rate.
    const bool on_cpu = state_->queue->device().backend() == Backend::cpu;
    return int(std::min(std::round(2 / share), float(on_cpu ? 3 : max_steps_per_graph)));
}

float Spheres::frame_time(const Physics& physics) const {
    return float(substeps(physics)) * physics.time_step *
           step_fraction(state_->scene, state_->capacity, state_->radius, physics);
}

Index Spheres::count() const {
    return state_->count;
}

Index Spheres::capacity() const {
    return state_->capacity;
}

float Spheres::radius() const {
    return state_->radius;
}

Index Spheres::bytes() const {
    const State& state = *state_;
    return state.scan.bytes() + bytes_in(state.positions, state.velocities, state.moved_positions,
                                         state.moved_velocities, state.packed, state.ranks,
                                         state.counts, state.starts);
}

const Buffer<Vec4>& Spheres::positions() const {
    return state_->positions;
}

const Buffer<Vec4>& Spheres::velocities() const {
    return state_->velocities;
}

std::vector<Sphere> Spheres::download() {
    Queue& queue = *state_->queue;
    state_->blow_up.wait_and_check(queue);
    const std::vector<Vec4> centres = queue.download(positions());
    const std::vector<Vec4> speeds = queue.download(velocities());
    std::vector<Sphere> spheres(count());
    for (Index i = 0; i < count(); ++i)
        spheres[id_of(speeds[i])] = {centres[i].xyz(), speeds[i].xyz()};
    return spheres;
}

double Spheres::kinetic_energy() {
    Queue queue = state_->queue->share();
    state_->blow_up.wait_and_check(queue);
    Buffer<float> energies{queue.device(), count(), "energies"};
    queue.launch(sphere_energies, count(), state_->sorted(), energies);
    return sum_of(queue, energies);
}

double Spheres::mean_overlap() {
    Queue queue = state_->queue->share();
    state_->blow_up.wait_and_check(queue);
    Buffer<float> overlaps{queue.device(), count(), "overlaps"};
    Buffer<float> contacts{queue.device(), count(), "contacts"};
    queue.launch(sphere_overlaps, count(), radius(), state_->grid, state_->sorted(), overlaps,
                 contacts);
    return sum_of(queue, overlaps) / std::max(1.0, sum_of(queue, contacts));
}

} // namespace particles
