#include <support/errors.hpp>

#include <baton/app/detail/key_names.hpp>
#include <baton/app/input_collector.hpp>
#include <baton/kernel.hpp>

namespace baton::test {
namespace {

using Places = std::vector<Vec2>;

TEST(MouseInput, TapsShorterThanAFrameAreAllKept) {
    detail::InputCollector events;
    const Places places{{10, 20}, {300, 40}};
    for (const Vec2 place : places) {
        events.move_to(place);
        events.set_button(&Mouse::Buttons::left, true);
        events.set_button(&Mouse::Buttons::left, false);
    }
    events.set_button(&Mouse::Buttons::right, true);
    events.set_button(&Mouse::Buttons::right, false);
    events.move_to({7, 7});

    const Mouse tapped = events.take().mouse, after = events.take().mouse;
    EXPECT_EQ(tapped.clicks, places);
    EXPECT_TRUE(tapped.left && tapped.right && tapped.moved);
    EXPECT_EQ(tapped.left_drag, Vec2{});
    EXPECT_FALSE(after.left || after.right || after.moved || !after.clicks.empty());
    EXPECT_EQ(after.position, (Vec2{7, 7}));
}

TEST(MouseInput, ASlowAndShakyClickCountsWhenItEnds) {
    detail::InputCollector events;
    events.set_button(&Mouse::Buttons::left, true);
    for (const float x : {2.0f, 4.0f}) {
        events.move_to({x, 0});
        const Mouse held = events.take().mouse;
        EXPECT_TRUE(held.left && held.clicks.empty());
    }
    events.set_button(&Mouse::Buttons::left, false);
    const Mouse released = events.take().mouse;
    EXPECT_FALSE(released.left);
    EXPECT_EQ(released.clicks, (Places{{4, 0}}));
}

TEST(MouseInput, ADragIsNoClickEvenIfItComesBack) {
    detail::InputCollector events;
    events.set_button(&Mouse::Buttons::left, true);
    events.move_to({50, 0});
    EXPECT_EQ(events.take().mouse.left_drag, (Vec2{50, 0}));
    events.move_to({});
    events.set_button(&Mouse::Buttons::left, false);
    EXPECT_EQ(events.take().mouse.clicks, Places{});
}

TEST(MouseInput, ACapturedCursorMovesWithoutBounds) {
    detail::InputCollector events;
    events.move_to({10, 20});
    events.set_button(&Mouse::Buttons::middle, true);
    events.take();
    events.set_captured(true, {});
    events.move_to({5000, 0});
    const Mouse mouse = events.take().mouse;
    EXPECT_TRUE(mouse.captured && mouse.middle && !mouse.pressed.middle);
    EXPECT_EQ(mouse.motion, (Vec2{5000, 0}));
    EXPECT_EQ(mouse.position, (Vec2{10, 20}));
    EXPECT_EQ(mouse.press_position, (Vec2{10, 20}));
}

TEST(KeyInput, AKeyIsPressedThenHeldThenReleased) {
    detail::InputCollector events;
    const auto state = [&] {
        const Input input = events.take();
        return std::array{input.pressed("W"), input.held("w"), input.released("w")};
    };
    events.press_key(1, "w");
    EXPECT_EQ(state(), (std::array{true, true, false}));
    EXPECT_EQ(state(), (std::array{false, true, false}));
    events.release_key(1);
    EXPECT_EQ(state(), (std::array{false, false, true}));
    events.press_key(1, "w");
    events.release_key(1);
    EXPECT_EQ(state(), (std::array{true, true, true}));
}

TEST(KeyInput, AShortcutIsNotItsKey) {
    detail::InputCollector events;
    events.press_key(1, "z", {true, false, true, false});
    events.press_key(2, "tab", {false, false, true, false});
    const Input input = events.take();
    EXPECT_EQ(input.keys, (std::vector<std::string>{"ctrl+shift+z", "tab"}));
    EXPECT_TRUE(input.pressed("Shift+Ctrl+Z") && input.pressed("shift+tab") && input.held("z"));
    EXPECT_FALSE(input.pressed("z") || input.pressed("ctrl+z"));
    EXPECT_ERROR(input.pressed("return"), bad_argument, "return");
    EXPECT_ERROR(input.pressed("f99"), bad_argument, "f99");
    EXPECT_ERROR(input.held("ctrl+z"), bad_argument, "each of its keys");
}

TEST(KeyInput, EveryKeyHasANameOnAnyLayout) {
    // The codes are GLFW's, which for letters are those of a US layout.
    EXPECT_EQ(detail::name_of_key('Z', 52, "я", "ф"), "z");
    EXPECT_EQ(detail::name_of_key('/', 61, ".", "ф"), "/");
    EXPECT_EQ(detail::name_of_key('Y', 29, "z", "a"), "z");
    EXPECT_EQ(detail::name_of_key(';', 47, "ö", "a"), "ö");
    for (int code = -1; code <= 348; ++code) {
        const std::string name = detail::name_of_key(code, 200, nullptr, nullptr);
        EXPECT_EQ(detail::checked_key(name), name);
    }
}

} // namespace
} // namespace baton::test
