// Colliding spheres in the box from -1 to 1, without any drawing. y is up.
#pragma once

#include <baton/compute/buffer.hpp>

namespace particles {

using baton::Index, baton::Uint32, baton::Vec3, baton::Vec4;

enum class SphereScene {
    lattice, ///< The benchmark's: a cube at rest in a bottom corner.
    dam,     ///< A tall block against the wall at x = -1, which collapses.
    pour,    ///< A stream from above, until all are in.
};

/// What is fixed for a run.
struct SphereOptions {
    SphereScene scene = SphereScene::dam;
    Index count = 16384;
    std::optional<float> radius; ///< If empty, it is chosen from the scene and the count.
    baton::Uint64 seed = 1;
    bool element_kernels = false; ///< Never use the tuned kernel: for tests and baselines.
};

/// An obstacle that pushes spheres and is not pushed back.
struct Ball {
    Vec3 centre{};    ///< At the start of a call. It moves during that call's steps.
    float radius = 0; ///< 0 for no ball.
    Vec3 velocity{};  ///< A frame's movement divided by `Spheres::frame_time`.
};

/// What may change between frames. The constants are per step of `time_step`; where a deep pile
/// needs shorter steps, the spring stiffens to match.
struct Physics {
    Vec3 gravity{0, -0.0003f, 0};
    float time_step = 0.5f;
    float spring = 0.5f;   ///< Change of velocity for each unit of overlap.
    float damping = 0.02f; ///< For each unit of relative velocity.
    float shear = 0.1f;    ///< For each unit of its tangential part.
    float bounce = 0.5f;   ///< The fraction of its speed that a sphere keeps at a wall.
    bool walls = true;
    Ball ball;
    int substeps = 0; ///< Steps per frame; 0 for automatic.
};

struct Sphere {
    Vec3 position, velocity;
};

/// The same options and calls give the same bits on one device. The queue must outlive it.
class Spheres {
public:
    /// Throws `bad_usage`, with the limit, if the box or the device's memory cannot hold them.
    Spheres(baton::Queue& queue, const SphereOptions& options);
    /// Starts from any state. `options.radius` is needed, and `options.count` is ignored.
    Spheres(baton::Queue& queue, std::span<const Sphere> start, const SphereOptions& options);
    Spheres(Spheres&&) noexcept;
    Spheres& operator=(Spheres&&) noexcept;
    ~Spheres();

    /// An upper bound on the device memory for each sphere, at large counts and the largest grid.
    static constexpr Index bytes_each = 105;
    /// A count that moves smoothly on this device.
    static Index default_count(const baton::Device& device);

    /// One frame, in as many steps as `substeps` says. Throws `not_finite` a few frames after the
    /// motion has blown up; it never waits to find that out.
    void advance(const Physics& physics);
    /// Exactly `steps` steps.
    void step(const Physics& physics, int steps = 1);
    int substeps(const Physics& physics) const;
    /// The simulated time that `advance` covers.
    float frame_time(const Physics& physics) const;

    /// How many spheres are in the box. They come first in each buffer. It grows during `pour`.
    Index count() const;
    /// The size of each buffer.
    Index capacity() const;
    float radius() const;
    /// The device memory that it holds.
    Index bytes() const;

    // Both are in the order of the grid, which changes with every step.
    /// Centres, and in w a tint from 0 to 1 that stays with its sphere, set by its starting
    /// position or its order in the stream.
    const baton::Buffer<Vec4>& positions() const;
    /// Velocities (a fall through the box reaches 0.035), and in w the bits of a Uint32: the
    /// sphere's id.
    const baton::Buffer<Vec4>& velocities() const;

    // These wait for the device, and throw `not_finite` as `advance` does.
    /// The spheres in the box, in the order of their ids.
    std::vector<Sphere> download();
    /// Each sphere has a mass of 1.
    double kinetic_energy();
    /// The mean overlap of touching pairs, in radii.
    double mean_overlap();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace particles
