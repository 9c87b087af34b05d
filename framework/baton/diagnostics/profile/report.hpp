// What the profiler measures, and what it finds.
#pragma once

#include <baton/diagnostics/profile/direction.hpp>
#include <baton/kernel/extent.hpp>
#include <baton/kernel/pixel.hpp>
#include <baton/timing/json.hpp>

namespace baton::profile {

/// A texture of this format or, left empty, a buffer.
using Resource = std::optional<PixelFormat>;

/// "buffer", or a format such as "rgba16f".
std::string name_of(const Resource& resource);

/// One way to hand data over.
struct Way {
    Route route = Route::copy;
    bool bare = false; ///< On the driver's own calls, without Baton.
    int latency = 0;   ///< The frames by which GL may lag, on `export`.

    /// "map" or "bare-map".
    std::string route_name() const;
    /// The same, with any latency: "export+1".
    std::string name() const;
    bool operator==(const Way&) const = default;
};

struct Case {
    Way way;
    Resource resource;
    Direction direction = Direction::to_gl;
    Extent extent; ///< Of each resource: a buffer's bytes, or a texture's pixels.
    Index count = 1;
    bool batched = true; ///< All resources in one mapping, rather than one by one.

    Index bytes() const { return extent.count() * (resource ? resource->bytes() : 1); }
    /// "16 MiB" or "4 x 1 MiB"; "1920x1080" where a texture's bytes are no power of two.
    std::string size_name() const;
    /// "rgba8 16 MiB to-gl".
    std::string job_name() const;
    /// The way's name, and " apart" if Baton maps the resources one by one.
    std::string way_name() const;
    /// The job's name and the way's name.
    std::string name() const;
    /// Whether the two move the same data, by whatever way.
    bool same_job(const Case& other) const;
    bool operator==(const Case&) const = default;
};

/// A frame's stages, each waited for before the next starts.
struct Split {
    double map_us = 0, kernel_us = 0, unmap_us = 0, draw_us = 0;

    double total_us() const { return map_us + kernel_us + unmap_us + draw_us; }
};

struct Result {
    Case what;
    // The time from one frame to the next, when frames run back to back.
    double us = 0, p99_us = 0;
    double noise = 0;          ///< Half the interquartile range of `us`, as a fraction of it.
    double latency_us = 0;     ///< From an idle start until the receiver has read the data.
    double cpu_blocked_us = 0; ///< The calling thread's time within map and unmap, for each frame.
    Index extra_bytes = 0;     ///< Memory beyond one copy of each resource.
    Split split;
    Index frames = 0; ///< How many were timed.

    /// Data that goes both ways counts once.
    double gb_per_s() const { return double(what.bytes() * what.count) / us / 1e3; }
};

/// Work that each frame does besides the hand-over.
struct Load {
    double kernel_us = 0, draw_us = 0;

    bool operator==(const Load&) const = default;
};

/// The speed of plain copies, which no route that makes them can beat.
struct Limit {
    std::string name;
    double gb_per_s = 0;
};

struct Skipped {
    std::string name, reason;
    bool wrong = false; ///< It ran, but its data did not arrive as it was sent.
};

struct Report {
    std::string device, driver, gl_renderer;
    bool window = false;
    Load load;
    std::vector<Limit> limits;
    std::vector<Result> results;
    std::vector<Skipped> skipped; ///< What cannot run here, or whose data arrived wrong.
    bool complete = true;         ///< False if it was stopped.
};

/// The results of one job, by each way. They point into their report.
using Job = std::vector<const Result*>;
std::vector<Job> jobs_of(const Report& report);

/// What to use on this machine and why, in sentences that follow from the results.
std::vector<std::string> advise(const Report& report);

Json to_json(const Result& result);
/// For `write_report`. It includes the advice.
Json to_json(const Report& report);

} // namespace baton::profile
