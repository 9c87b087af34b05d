#include "stars.hpp"

#include <baton/app/raster_figures.hpp>

#include <algorithm>

namespace nbody {
namespace {

using namespace baton;

Traits traits_of(const Bodies& bodies, const Statistics& stats, Index i, double mean_mass) {
    const Body& body = bodies.all[i];
    Random random{1, i};
    // Files do not say which stars are young, but in a galaxy those are the outer ones.
    const auto distance = [&] {
        return float(length((body.position - stats.centre) / stats.radius));
    };
    const auto [youth, role] = bodies.looks.empty()
                                   ? Looks{smoothstep(0.15f, 1.5f, distance()), Role::star}
                                   : bodies.looks[i];
    const bool is_sun = body.mass > 0.5 * mean_mass * double(bodies.all.size());
    const float tint = clamp(youth + 0.12f * random.normal(), 0, 1);
    const float rank = is_sun ? 1 : bodies.all.size() < 100 ? 0.8f : random.uniform();
    const bool is_dark = body.kind == Kind::dark && stats.hides_dark_matter;
    return {Unorm8(tint), Unorm8(rank),
            body.kind == Kind::gas ? Role::gas
            : is_dark              ? Role::dark
                                   : role};
}

} // namespace

Stars::Stars(Setup& setup, const Bodies& bodies, const Statistics& stats)
    : colour_(setup.choice("colour", "kind", {"kind", "speed"},
                           {.help = "What a star's colour shows"})),
      brightness_(setup.parameter("brightness", 1.0f, {0.02, 50}, {.help = "Of the stars"})),
      bloom_(setup.parameter("bloom", 0.4f, {0, 1},
                             {.help = "The share of light that spreads into a glow"})),
      raster_(setup.choice("raster", "auto", raster_names(),
                           {.help = "What places the pixels; auto measures both"})),
      positions_(setup.device(), bodies.all.size(), "stars"),
      traits_(setup.device(), positions_.size(), "star traits"),
      sprites_(setup.device(), 0, "star sprites"), colours_(setup.device(), 0, "star colours"),
      renderer_(setup.interop()) {
    const double mean_mass = total_mass(bodies) / double(bodies.all.size());
    std::vector<Traits> traits(bodies.all.size());
    for (Index i = 0; i < traits.size(); ++i) traits[i] = traits_of(bodies, stats, i, mean_mass);
    const auto count = [&](Role role) {
        return Index(std::ranges::count(traits, role, &Traits::role));
    };
    const Index bright = traits.size() - count(Role::dark), dust = count(Role::dust);
    bright_count_ = float(bright);
    if (bright >= 300'000)
        starlight_.emplace(setup.interop(), bright - dust, dust + count(Role::gas));
    setup.queue().copy(traits, traits_);

    setup.camera.yaw = 0.15f;
    setup.camera.pitch = 0.7f;
    // With few bodies, all must be in view. With many, the outermost can be left out.
    setup.camera.frame({0, 0, 0}, bodies.all.size() < 100 ? 1.05f : 0.95f);
    setup.look.background = {0.0006f, 0.0008f, 0.002f};
    setup.look.uses_depth = false;
}

void Stars::draw(Frame& frame, Simulation& simulation, bool repeatable) {
    simulation.write_positions(positions_);
    frame.look().bloom = bloom_;
    const Raster named = parse_raster(raster_);
    const bool has_sprites = !starlight_ || repeatable || named != Raster::automatic;
    if (const Index count = has_sprites ? positions_.size() : 0; sprites_.size() != count)
        for (Buffer<Vec4>* buffer : {&sprites_, &colours_})
            *buffer = {frame.queue().device(), count, buffer->label()};
    if (has_sprites)
        draw_sprites(frame, named == Raster::automatic && repeatable ? Raster::compute : named);
    else
        starlight_->draw(frame, positions_, traits_, brightness_, colour_ == "speed");
}

void Stars::show_figures() const {
    if (sprites_.size() > 0) ui::raster_figures(renderer_.choice());
}

void Stars::draw_sprites(Frame& frame, Raster raster) {
    const Viewpoint viewpoint = frame.viewpoint();
    const auto height = float(frame.size().y);
    // The fewer the stars, the larger and brighter each is, so that any count looks good.
    const float count = std::max(bright_count_, 200.0f);
    const StarParams params{.depth_row = -transpose(viewpoint.view)[2],
                            .focal_pixels = 0.5f * height * viewpoint.projection[1].y,
                            .max_pixels = height / 40 + 3,
                            .diameter = 0.13f * std::pow(count, -0.24f),
                            .flux = 0.05f * brightness_ * std::pow(count, -0.8f),
                            .max_peak = 20 * brightness_,
                            .by_speed = colour_ == "speed"};
    frame.launch(shine_stars, positions_.size(), positions_, traits_, params, sprites_, colours_);
    renderer_.draw(frame.queue(), {sprites_, colours_}, viewpoint,
                   {.raster = raster, .in_pixels = true, .depth_test = false});
}

} // namespace nbody
