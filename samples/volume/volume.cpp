// The volume sample: kernels fill a shared 3D texture and march through it into an image.
#include "backdrop.cuh"
#include "editor.hpp"
#include "ring.cuh"

#include <baton/app.hpp>
#include <baton/app/volume_input.hpp>
#include <baton/core/text.hpp>

#include <samples.hpp>
#include <volume_shaders.hpp>

#include <algorithm>

namespace volume {
namespace {

const std::string& choose_transfer(Setup& setup, bool has_file) {
    const std::string& text =
        setup.text("transfer", has_file ? "tissue" : "ember",
                   {.help = "ember, tissue, shells, cloud, or stops: VALUE:RRGGBB:OPACITY,...",
                    .shown = false});
    parse_transfer(text); // So that bad text is refused before the device is opened.
    return text;
}

struct Controls {
    Setup& setup;
    bool has_file;

    const std::string& transfer = choose_transfer(setup, has_file);
    const float& density =
        setup.parameter("density", has_file ? 80.0f : 36.0f, {0, 1e4},
                        {.help = "Extinction over half the longest side, at an opacity of 1",
                         .slider = Range{0, 200}});
    const float& glow = setup.parameter("glow", has_file ? 0.0f : 9.0f, {0, 50},
                                        {.help = "How brightly high values shine"});
    const float& samples = setup.parameter("samples", setup.gpu_or_cpu(1.0f, 0.6f), {0.25, 8},
                                           {.help = "Along a ray, for each voxel"});
    const float& speed = setup.parameter("speed", 1.0f, {0, 10}, {.help = "Of the ring"});
    const float& slice =
        setup.parameter("slice", 0.5f, {0, 1}, {.help = "Where along z the inset cuts"});
    const bool& inset =
        setup.toggle("inset", true, {.help = "Show a slice, which GL reads from the 3D texture"});
    const bool& pixel_buffer = setup.toggle(
        "pixel-buffer", false, {.help = "March into a pixel buffer, which GL uploads"});
    const int& grid = setup.parameter("grid", setup.gpu_or_cpu(256, 48), {8, 512},
                                      {.help = "The ring's voxels a side", .restarts = true});
    const int& rows = setup.parameter(
        "rows", setup.gpu_or_cpu(2160, 200), {16, 16384},
        {.help = "The most rows of rays; a taller picture is enlarged", .slider = Range{16, 2160}});
};

class Run {
public:
    Run(Setup& setup, const std::optional<VolumeInput>& file)
        : setup_(setup), controls_{setup, file.has_value()},
          half_size_(file ? file->half_size() : Vec3{1, 1, ring_half_depth}),
          transfer_text_(controls_.transfer), transfer_(parse_transfer(transfer_text_)),
          voxels_(setup.interop(), file ? file->extent : cube(Index(controls_.grid)),
                  {.label = "voxels", .target = gl::Target::texture_3d}),
          picture_(setup.interop(), {1, 1}, {.label = "picture", .access = Access::write}),
          pixels_(setup.interop(), {1, 1}, {.label = "pixels", .access = Access::write}),
          marcher_(setup.queue(), voxels_.extent(), transfer_, setup.gpu_or_cpu<Index>(80, 24)),
          slice_(setup.program(shaders::slice_vert, shaders::slice_frag)) {
        setup.look.bloom = file ? 0 : setup.gpu_or_cpu(0.08f, 0.0f);
        setup.look.uses_depth = false;
        setup.camera.pitch = 0.3f;
        setup.camera.yaw = 0.45f;
        setup.camera.frame({}, file ? 0.85f * length(half_size_) : 1.04f);
        if (!file) return;
        setup.set_aside({"grid", "speed"}, "the volume comes from " + file->path.string());
        const std::vector<Voxel> values(file->values.begin(), file->values.end());
        voxels_.texture().upload({}, values.data());
    }

    void operator()(Frame& frame) {
        update_transfer(frame.queue());
        rays_ = rays_for(frame.size());
        time_ += controls_.speed * frame.delta();
        if (controls_.pixel_buffer)
            march_into_pixel_buffer(frame);
        else
            march_into_image(frame);
        draw_inset(frame);
        frame.ui([&] {
            if (const auto text = editor_.draw(transfer_)) setup_.edit("transfer", *text);
            ui::figure("Voxels", to_string(voxels_.extent()));
            ui::figure("Rays", to_string(rays_));
        });
    }

    void finish(Json& results) const {
        results.set("voxels", to_string(voxels_.extent()));
        results.set("rays", to_string(rays_));
    }

private:
    static Extent cube(Index side) { return {side, side, side}; }

    /// As many octaves of turbulence as the grid can resolve.
    int octaves() const {
        return std::max(int(2.08f * logf(float(voxels_.extent().width) / 8)), 2);
    }

    VolumeMedium medium() const {
        const Extent& extent = voxels_.extent();
        // A GPU can afford extra steps, which remove the jitter noise from a small volume.
        const auto least = setup_.gpu_or_cpu<Index>(256, 0);
        const auto finest = float(std::max({extent.width, extent.height, extent.depth, least}));
        return {half_size_, controls_.density, controls_.glow, 2 / (finest * controls_.samples)};
    }

    void update_transfer(Queue& queue) {
        if (controls_.transfer == transfer_text_) return;
        transfer_text_ = controls_.transfer;
        transfer_ = parse_transfer(transfer_text_);
        marcher_.set_transfer(queue, transfer_);
    }

    Extent rays_for(IVec2 size) const {
        const auto rows = Index(std::min(size.y, controls_.rows));
        return {divide_up(Index(size.x) * rows, Index(size.y)), rows};
    }

    /// Maps the voxels and `output` together, and calls `march` with both.
    void with_voxels(Frame& frame, auto& output, const auto& march) {
        if (controls_.has_file) return frame.compute(read(voxels_), write(output), march);
        frame.compute(read_write(voxels_), write(output), [&](auto& voxels, auto& out) {
            frame.launch(burn_ring, voxels.extent(), voxels, Turbulence{time_, octaves()});
            march(voxels, out);
        });
    }

    void march_into_image(Frame& frame) {
        if (marched_.extent() != rays_) marched_ = {setup_.device(), rays_, "marched pixels"};
        picture_.resize(rays_);
        with_voxels(frame, picture_, [&](auto& voxels, auto& picture) {
            marcher_.render(frame.queue(), voxels, medium(), frame.viewpoint(), marched_);
            frame.launch(add_backdrop, rays_, marched_, picture);
        });
        frame.draw_image(picture_);
    }

    /// Kernels get linear memory, at the price of GL's copy from it.
    void march_into_pixel_buffer(Frame& frame) {
        if (!uploaded_ || pixels_.extent() != rays_) {
            pixels_.resize(rays_);
            uploaded_.emplace(setup_.interop().context(),
                              gl::TextureShape{format_of<Rgba16f>, rays_}, "uploaded picture");
        }
        with_voxels(frame, pixels_, [&](auto& voxels, auto& pixels) {
            marcher_.render(frame.queue(), voxels, medium(), frame.viewpoint(), pixels);
            frame.launch(add_backdrop_in_place, rays_, pixels);
        });
        {
            const auto stage = setup_.interop().time_gl("upload pixels");
            uploaded_->upload({}, nullptr, pixels_.id());
        }
        frame.draw_image(*uploaded_);
    }

    void draw_inset(Frame& frame) const {
        if (!controls_.inset) return;
        slice_.set("shape", half_size_.xy() / std::max(half_size_.x, half_size_.y));
        slice_.set("depth", controls_.slice);
        frame.draw(slice_, {.label = "draw slice",
                            .primitive = Primitive::triangle_strip,
                            .count = 4,
                            .textures = {voxels_},
                            .depth_test = false});
    }

    Setup& setup_;
    Controls controls_;
    Vec3 half_size_;
    std::string transfer_text_;
    Transfer transfer_;
    SharedImage<Voxel> voxels_;
    Extent rays_{1, 1};
    Buffer<Rgba16f> marched_{setup_.device(), 0};
    SharedImage<Rgba16f> picture_;
    SharedBuffer<Rgba16f> pixels_;
    std::optional<gl::Texture> uploaded_;
    RayMarcher marcher_;
    gl::Program slice_;
    Editor editor_;
    float time_ = 0;
};

} // namespace

const Sample sample{"volume", "Rays march through a shared 3D texture", [](Setup& setup) {
                        return Run{setup, volume_input(setup, {.scaled_parameter = "transfer"})};
                    }};

} // namespace volume
