// The choice of raster, between two made-up paths whose costs are sleeps.
#include "fixture.hpp"

#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

#include <chrono>
#include <set>
#include <thread>

namespace baton::test {
namespace {

class Choice : public Scene {
protected:
    static constexpr Index count = 1 << 18;

    /// Runs frames in which `slow` takes 4 s for all the particles, or `fixed_ms` for any number.
    void run(RasterChoice& choice, Raster wanted, Raster slow, int fixed_ms = 0) {
        shoot([&] {
            const int screen = gl::get_integer(GL_DRAW_FRAMEBUFFER_BINDING);
            for (int frame = 0; frame < 16; ++frame) {
                int shown = 0;
                choice.draw(queue(), wanted, count, viewpoint(), [&](Raster path, Index part) {
                    if (gl::get_integer(GL_DRAW_FRAMEBUFFER_BINDING) == screen) {
                        ++shown;
                        EXPECT_EQ(part, count);
                    }
                    const auto kernels = queue().time(to_string(path));
                    const auto drawing = interop().time_gl(to_string(path));
                    const auto mapping = interop().time_host(to_string(path));
                    if (path != slow) return;
                    most_by_slow = std::max(most_by_slow, part);
                    std::this_thread::sleep_for(std::chrono::milliseconds{
                        fixed_ms > 0 ? Index(fixed_ms) : 4000 * part / count});
                });
                EXPECT_EQ(shown, 1);
            }
        });
    }

    static Raster other(Raster path) { return path == Raster::gl ? Raster::compute : Raster::gl; }

    Index most_by_slow = 0;
};
BATON_ON_EACH_ROUTE(Choice);

TEST_P(Choice, TheFasterPathTakesOver) {
    RasterChoice choice{interop()};
    const Raster first = choice.path();
    run(choice, Raster::automatic, first, 40);
    EXPECT_EQ(choice.path(), other(first));
    EXPECT_GE(choice.cost_us(first), 40e3);
}

TEST_P(Choice, AFarSlowerPathIsNeverRunInFull) {
    RasterChoice choice{interop()};
    const Raster first = choice.path();
    run(choice, Raster::automatic, other(first));
    EXPECT_EQ(choice.path(), first);
    EXPECT_GT(most_by_slow, 0);
    EXPECT_LE(most_by_slow, count / 16);
}

TEST_P(Choice, OnlyTheWinnerHasStagesOfItsOwn) {
    for (const Raster slow : paths) {
        const auto timeline = std::make_shared<Timeline>();
        queue().time_into(timeline);
        interop().time_into(timeline);
        RasterChoice choice{interop()};
        run(choice, Raster::automatic, slow, 40);
        queue().timer()->finish();
        interop().collect_timings(true);
        std::set<std::string> labels;
        for (const StageTimes& stage : timeline->stages()) labels.insert(stage.label);
        EXPECT_EQ(labels,
                  (std::set<std::string>{"raster trial", std::string{to_string(other(slow))}}));
    }
}

TEST_P(Choice, ANamedPathIsTheOnlyOneThatRuns) {
    RasterChoice choice{interop()};
    for (const Raster named : paths) {
        run(choice, named, other(named));
        EXPECT_EQ(choice.path(), named);
        EXPECT_EQ(most_by_slow, 0);
        EXPECT_FALSE(choice.cost_us(named));
    }
}

TEST_P(Choice, APathThatCannotWorkGivesWayUnlessItWasNamed) {
    for (const Raster broken : paths) {
        RasterChoice choice{interop()};
        const auto draw = [&](Raster path, Index /*count*/) {
            if (path == broken) throw Error{Errc::unsupported, "draw", "", "too many"};
        };
        shoot([&] {
            for (int i = 0; i < 10; ++i) choice.draw(queue(), Raster::automatic, 9, {}, draw);
            EXPECT_EQ(choice.path(), other(broken));
            EXPECT_ERROR(choice.draw(queue(), broken, 9, {}, draw), unsupported, "too many");
        });
    }
}

} // namespace
} // namespace baton::test
