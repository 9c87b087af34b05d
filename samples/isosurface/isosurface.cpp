// The isosurface sample: a mesh whose size only the device knows, drawn by an indirect command.
#include "mesher.hpp"
#include "mouse_attractor.hpp"
#include "scene.cuh"

#include <baton/app.hpp>
#include <baton/app/volume_input.hpp>
#include <baton/core/text.hpp>
#include <baton/draw/floor.hpp>

#include <isosurface_shaders.hpp>
#include <samples.hpp>

#include <fmt/core.h>

#include <utility>

namespace isosurface {
namespace {

const std::string& choose_output(Setup& setup, const std::optional<VolumeInput>& file) {
    const std::string& path = setup.output_file("output", "Save the last surface, as PLY");
    if (const Path extension = Path{path}.extension();
        !extension.empty() && lower_case(extension.string()) != ".ply")
        throw Error{Errc::bad_usage, "write", path, "the surface is saved as PLY: name it .ply"};
    if (file && !path.empty() && resolved(path) == resolved(file->path))
        throw Error{Errc::bad_usage, "write", path, "the surface would replace the volume"};
    return path;
}

Extent choose_extent(Setup& setup, const std::optional<VolumeInput>& file) {
    const auto side =
        Index(setup.parameter("grid", setup.gpu_or_cpu(256, 64), {8, 512},
                              {.help = "The metaballs' voxels a side", .restarts = true}));
    return file ? file->extent : Extent{side, side, side};
}

/// A file's shadow is sharper, and is recomputed only when the level changes.
Extent floor_extent(Setup& setup, bool has_file) {
    const auto side = setup.gpu_or_cpu<Index>(384, has_file ? 192 : 64);
    return {side, side};
}

/// The surface of a signed distance is where that is 0.
float default_level(const std::optional<VolumeInput>& file) {
    const bool is_signed = file && file->is_inverted && file->low < 0 && file->high > 0;
    return is_signed ? float(file->low / (file->low - file->high)) : 0.35f;
}

class Run {
public:
    Run(Setup& setup, std::optional<VolumeInput> file)
        : file_(std::move(file)), output_(choose_output(setup, file_)),
          level_(setup.parameter(
              "level", default_level(file_), {0, 1},
              {.help = "From the low end of a file's range, 0, to its high end, 1"})),
          speed_(setup.parameter("speed", 1.0f, {0, 10}, {.help = "Of the balls"})),
          queue_(setup.queue()), seed_(setup.seed()),
          shadow_steps_(setup.gpu_or_cpu(64, 20) * (file_ ? 3 : 1)),
          field_(setup.device(), choose_extent(setup, file_), "field"),
          mesher_(setup.device(), field_.extent()), late_tally_(setup.device(), 1, "tally"),
          floor_(setup.device(), floor_extent(setup, file_.has_value()), "floor light"),
          vertices_(setup.interop(), 1, {.label = "vertices", .access = Access::write}),
          indices_(setup.interop(), 1, {.label = "indices", .access = Access::write}),
          command_(setup.interop(), 1, {.label = "command", .access = Access::write}),
          shadows_(setup.interop(), floor_.extent(),
                   {.label = "floor shadows", .access = Access::write}),
          program_(setup.program(shaders::surface_vert, shaders::surface_frag)) {
        setup.look.smooth_edges = setup.gpu_or_cpu(true, false);
        setup.camera.pitch = 0.35f;
        setup.camera.frame({0, -0.12f * solid().half_size.y, 0},
                           (file_ ? 0.9f : 0.73f) * length(solid().half_size));
        if (file_) {
            setup.set_aside({"grid", "speed"}, "the volume comes from " + file_->path.string());
            queue_.copy(file_->values, field_);
            file_->values = std::vector<float>{};
        } else {
            setup.mouse_help.emplace_back("Move", "Lure a ball");
            fill_field();
        }
        // The only wait for the device: it sizes the buffers, so that the first frame is complete.
        mesher_.find_cells(queue_, field_, solid());
        grow_buffers(mesher_.wait_for_count(queue_));
    }

    void operator()(Frame& frame) {
        // A count from an earlier frame, if one has arrived. No draw depends on it.
        for (const Tally& tally : late_tally_.take()) {
            tally_ = tally;
            grow_buffers(tally.vertices);
        }
        if (!file_) {
            time_ += speed_ * frame.delta();
            attractor_.update(frame);
            fill_field();
        }
        const Shading shading{solid(), {}, frame.camera().position(), shadow_steps_, !file_};
        const auto field = filtered(field_, zero_outside);
        if (std::exchange(lit_level_, level_) != level_ || !file_)
            frame.launch(light_floor, floor_.extent(), field, shading, floor_);
        mesher_.find_cells(queue_, field_, shading.solid);
        frame.compute(write(vertices_), write(indices_), write(command_), write(shadows_),
                      [&](auto& vertices, auto& indices, auto& command, auto& shadows) {
                          mesher_.build(queue_, field_, shading.solid, indices);
                          frame.launch(light_vertices, mesher_.capacity(), mesher_.vertices(),
                                       mesher_.tally(), field, shading, balls_, vertices,
                                       &command.data()->count);
                          frame.launch(soften_floor, shadows.extent(), floor_, file_ ? 0.75f : 0,
                                       shadows);
                          if (!late_tally_.pending()) late_tally_.request(queue_, mesher_.tally());
                      });
        draw(frame, shading);
        frame.ui([&] { show_figures(); });
    }

    void finish(Json& results) {
        mesher_.find_cells(queue_, field_, solid());
        results.set("voxels", to_string(field_.extent()));
        results.set("vertices", mesher_.wait_for_count(queue_));
        if (output_.empty()) return;
        TriangleMesh mesh = mesher_.extract(queue_, field_, solid());
        results.set("triangles", mesh.indices.size() / 3);
        if (mesh.indices.empty()) print_notice("the saved surface is empty; try another --level");
        if (file_) to_file_units(mesh);
        write_ply(output_, mesh);
    }

private:
    Solid solid() const {
        if (!file_) return {Vec3{1}, level_};
        return {file_->half_size(), file_->is_inverted ? 1 - level_ : level_};
    }

    void fill_field() {
        balls_ = balls_at(time_, seed_);
        attractor_.pull(balls_.spheres[0]);
        queue_.launch(sum_balls, field_.extent(), balls_, field_);
    }

    /// Grows the buffers early, so that a smoothly changing surface never overflows them.
    void grow_buffers(Index vertices) {
        if (vertices + vertices / 4 >= mesher_.capacity())
            mesher_.reserve(queue_.device(),
                            max(vertices, min(2 * vertices + 4096, Mesher::most_vertices)));
        vertices_.resize(mesher_.capacity());
        indices_.resize(mesher_.capacity() * Mesher::indices_per_vertex);
    }

    void draw(Frame& frame, const Shading& shading) const {
        const Vec3 half = shading.solid.half_size;
        draw_floor(frame.painter(), frame.viewpoint(), {-half, half},
                   {.tile = 0, .is_backdrop = true}, shading.lighting,
                   FloorShadows{shadows_, floor_half_size * Vec4{-1, -1, 2, 2}});
        frame.draw(program_, {.label = "draw surface",
                              .primitive = Primitive::triangles,
                              .attributes = {{vertices_, &LitVertex::position},
                                             {vertices_, &LitVertex::light}},
                              .indices = &indices_,
                              .command = &command_,
                              .cull_back_faces = true});
    }

    void show_figures() const {
        ui::heading("Surface");
        ui::figure("Voxels", to_string(field_.extent()));
        if (file_)
            ui::figure("Level in the file",
                       fmt::format("{:.5g}", std::lerp(file_->low, file_->high, double(level_))));
        ui::figure("Vertices", std::to_string(tally_.vertices));
        ui::figure("Triangles", std::to_string(tally_.triangles));
    }

    void to_file_units(TriangleMesh& mesh) const {
        const Vec3 half = file_->half_size();
        const Extent& extent = file_->extent;
        const DVec3 voxels{double(extent.width), double(extent.height), double(extent.depth)};
        const auto [x, y, z] = file_->place.steps;
        const double handedness = dot(cross(x, y), z) < 0 ? -1 : 1;
        for (TriangleMesh::Vertex& vertex : mesh.vertices) {
            const DVec3 at = DVec3((vertex.position + half) / (2 * half)) * voxels - 0.5,
                        slope(vertex.normal * file_->spacing);
            vertex.position = Vec3(file_->place.origin + at.x * x + at.y * y + at.z * z);
            vertex.normal =
                Vec3(handedness * normalize(slope.x * cross(y, z) + slope.y * cross(z, x) +
                                            slope.z * cross(x, y)));
        }
        for (Index i = 0; handedness < 0 && i < mesh.indices.size(); i += 3)
            std::swap(mesh.indices[i], mesh.indices[i + 1]);
    }

    std::optional<VolumeInput> file_; ///< Its values have moved to the device.
    const std::string& output_;
    const float &level_, &speed_;
    Queue& queue_;
    Uint64 seed_;
    int shadow_steps_;
    Image<float> field_;
    Mesher mesher_;
    Readback<Tally> late_tally_;
    Image<Vec2> floor_;
    SharedBuffer<LitVertex> vertices_;
    SharedBuffer<Uint32> indices_;
    SharedBuffer<DrawCommand> command_;
    SharedImage<Vec<Unorm8, 2>> shadows_;
    gl::Program program_;
    std::optional<float> lit_level_; ///< The level that `floor_` was last computed for.
    Tally tally_{};
    Balls balls_{};
    MouseAttractor attractor_;
    float time_ = 0;
};

} // namespace

const Sample sample{
    "isosurface", "A mesh of varying size: compaction, scan and an indirect draw",
    [](Setup& setup) {
        return Run{setup, volume_input(setup, {.scaled_parameter = "level", .has_invert = true})};
    }};

} // namespace isosurface
