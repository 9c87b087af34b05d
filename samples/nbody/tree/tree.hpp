// The tree's buffers and launches. It works in single precision.
#pragma once

#include <nbody/simulation.hpp>
#include <nbody/time_slicer.hpp>
#include <nbody/tree/cell.hpp>

#include <baton/algorithms/arrays.hpp>

namespace nbody {

class Tree {
public:
    /// An upper bound on its device memory, apart from about 5 MB.
    static constexpr Index bytes_per_body = 86;

    Tree(baton::Queue& queue, Index count, const SimulationOptions& options);

    /// As `Forces::proceed`. `estimates` are the fields of the step before, or 0 in the first.
    bool proceed(Span<const Vec4> bodies, Span<const Vec4> estimates, Span<Vec4> fields,
                 float softening2);
    void abandon() {
        done_ = 0;
        if (walks_ == 1) walks_ = 0; // The next drift clears the rough fields.
    }
    bool uses_tuned_kernel() const { return resident_blocks_ > 0; }

    bool is_built() const { return walks_ == 2; }

    /// Where its bodies were narrowed from these, so that the errors include that loss.
    void measure_against(Span<const baton::DVec4> bodies) { wide_bodies_ = bodies; }

    // Call these only between steps, and not after one has been abandoned.
    /// Starts to measure the error of a few more bodies' forces, in single precision, unless the
    /// last such request has not been taken.
    void request_errors();
    /// |a - exact| / |exact| for `count` random bodies, against a double-precision sum. It waits.
    std::vector<float> measure_errors(Index count);

    /// Those that have arrived.
    std::span<const float> take_errors() { return errors_on_host_.take(); }
    /// The ends of the edges of about a thousand cells.
    const baton::Buffer<Vec3>& outline(const baton::Mat4& to_world);

private:
    void build(Span<const Vec4> bodies);
    template <class Real> void find_errors();

    baton::Queue& queue_;
    const baton::Device& device_ = queue_.device();
    Index count_, leaf_capacity_, resident_blocks_;
    float tolerance_;
    baton::Sort64 sort_{device_, count_};
    baton::Compaction compact_{device_, count_};
    baton::Buffer<Uint64> keys_{device_, count_, "keys"};
    baton::Buffer<Uint32> order_{device_, count_, "order"};
    baton::Buffer<Vec4> sorted_{device_, count_, "sorted bodies"};
    // These three are for the leaves, and then for the groups.
    baton::Buffer<Uint8> marks_{device_, count_, "marks"};
    baton::Buffer<Uint32> starts_{device_, count_, "starts"}, start_count_{device_, 1, "starts"};
    baton::Buffer<Uint32> waiting_{device_, leaf_capacity_, "waiting cells"};
    baton::Buffer<Cell> cells_{device_, 2 * leaf_capacity_, "cells"};
    baton::Buffer<Uint32> counter_{device_, 1, "walked bodies"};

    TimeSlicer slicer_;
    Index done_ = 0; ///< Parts walked so far.
    int walks_ = 0;  ///< Finished, counting no further than matters.

    Span<const Vec4> bodies_, fields_;
    Span<const baton::DVec4> wide_bodies_;
    float softening2_ = 0;
    Uint64 samples_ = 0;
    baton::Buffer<DVec3> exact_sums_;
    baton::Buffer<float> errors_;
    baton::Readback<float> errors_on_host_{device_, errors_.size(), "errors"};
    std::optional<baton::Buffer<Vec3>> outline_;
};

} // namespace nbody
