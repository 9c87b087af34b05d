// The ocean sample: two tiles of waves, the wind that raises them, and their view.
#include "tile.hpp"
#include "view.hpp"

#include <samples.hpp>

#include <utility>

namespace ocean {
namespace {

std::array<Tile, 2> make_tiles(Setup& setup) {
    const std::string& side = setup.choice(
        "cells", setup.gpu_or_cpu("1024", "128"), {"64", "128", "256", "512", "1024", "2048"},
        {.help = "Along each side of the simulation", .restarts = true});
    const auto [swell, ripples] = swell_and_ripples(std::stoi(side), setup.seed());
    return {Tile{setup.queue(), swell}, Tile{setup.queue(), ripples}};
}

class Run {
public:
    explicit Run(Setup& setup)
        : speed_(setup.parameter("wind", Wind{}.speed, {2, 20}, {.help = "In metres a second"})),
          heading_(setup.parameter("heading", 65.0f, {-180, 180},
                                   {.help = "Where the wind blows to: degrees from +x toward +z"})),
          choppiness_(setup.parameter("choppiness", Crests{}.choppiness, {0, 3},
                                      {.help = "How sharp the crests are"})),
          foam_(setup.parameter("foam", Crests{}.foam, {0, 1},
                                {.help = "How readily the crests break"})),
          queue_(setup.queue()), tiles_(make_tiles(setup)), view_(setup) {}

    void operator()(Frame& frame) {
        const Wind wind{speed_, heading_ * pi / 180};
        const bool changed = std::exchange(wind_, wind) != wind;
        // Sum in a double, as the frame's time is a float. A pause adds 0, so controls still work.
        time_ += frame.delta();
        for (Tile& tile : tiles_) {
            if (changed) tile.set_wind(queue_, wind);
            tile.advance_to(queue_, time_, {choppiness_, foam_});
        }
        view_.draw(frame, tiles_[0].waves(), tiles_[1].waves(), significant_height(wind));
    }

    void finish(Json& results) {
        double variance = 0;
        for (const Tile& tile : tiles_) {
            const std::vector<Vec4> displacements = queue_.download(tile.displacements());
            const auto side = Index(tile.waves().displacements.side), cells = side * side;
            for (Index i = 0; i < cells; ++i)
                variance += displacements[i].y * displacements[i].y / double(cells);
        }
        results.set("cells", tiles_[0].waves().displacements.side);
        results.set("significant_height", 4 * std::sqrt(variance));
    }

private:
    const float &speed_, &heading_, &choppiness_, &foam_;
    Queue& queue_;
    std::array<Tile, 2> tiles_;
    View view_;
    std::optional<Wind> wind_;
    double time_ = 0;
};

} // namespace

const Sample sample{"ocean", "Kernels generate a mesh: its attributes and indices, in one map",
                    [](Setup& setup) { return Run{setup}; }};

} // namespace ocean
