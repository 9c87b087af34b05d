// Images and fields: their layouts, where they are placed, and their colour maps.
#include "grids.cuh"
#include "showing.hpp"

#include <algorithm>

namespace baton::test {
namespace {

class Images : public Painting {
protected:
    Pixels shown(const StridedView& image, IVec2 size, const ImageStyle& style = {},
                 const GridZoom& zoom = {}) {
        return picture(size, [&] { painter().draw_image(queue(), image, style, zoom); });
    }

    /// Red and green above, and blue and white below.
    const Pixels corners{blue, white, red, green};
    const std::vector<Uint8> interleaved{255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255};
};
BATON_ON_EACH_ROUTE(Images);

TEST_P(Images, ComeInAnyLayout) {
    const auto bytes = buffer_of(interleaved);
    const StridedView rgb{bytes, {2, 2}, {.components = 3}};
    EXPECT_EQ(shown(rgb, {2, 2}), corners);
    EXPECT_EQ(shown(rgb.transposed(), {2, 2}), (Pixels{green, white, red, blue}));
    EXPECT_EQ(shown(rgb.flipped(0), {2, 2}), (Pixels{white, blue, green, red}));
    EXPECT_EQ(shown(rgb.flipped(1), {2, 2}, {.top_down = false}), corners);
    EXPECT_EQ(shown(rgb.component(1), {2, 2}), (Pixels{black, white, black, white}));

    const StridedView bgr{bytes.data(), {2, 2}, {.components = 3, .component = -1, .offset = 2}};
    EXPECT_EQ(shown(bgr, {2, 2}), (Pixels{red, white, blue, green}));
    const auto planes = buffer_of<float>({1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1});
    EXPECT_EQ(shown({planes, {2, 2}, {.components = 3, .planar = true}}, {2, 2}), corners);
    const StridedView repeated{bytes, {2, 2}, {.components = 3, .y = 0}};
    EXPECT_EQ(shown(repeated, {2, 2}), (Pixels{red, green, red, green}));
}

TEST_P(Images, ASharedBufferIsReadWhateverItsAccess) {
    for (const Access access : {Access::read_write, Access::read, Access::write}) {
        const SharedBuffer<Uint8> shared{interop(), interleaved.size(), {.access = access}};
        gl_write(shared, interleaved.data());
        EXPECT_EQ(shown({shared, {2, 2}, {.components = 3}}, {2, 2}), corners);
    }
}

TEST_P(Images, WhiteFollowsFromTheType) {
    const auto expect = [&]<class T>(T fifth, T most) {
        EXPECT_EQ(shown(buffer_of<T>({T{}, fifth, most}), {3, 1}),
                  (Pixels{black, 0xff333333, white}))
            << type_name<T>();
    };
    expect(Uint8{51}, Uint8{255});
    expect(Uint16{13107}, Uint16{65535});
    expect(51, 300);
    expect(Half{0.2f}, Half{1});
    expect(0.2f, INFINITY);
    expect(0.2, 1.0);
    EXPECT_EQ(shown(buffer_of<float>({-5, NAN, 5}), {3, 1},
                    {.range = ValueRange{-5, 5}, .nan_colour = {1, 0, 0}}),
              (Pixels{black, red, white}));
}

TEST_P(Images, ZoomKeepsTheCellUnderThePointer) {
    const auto cells = buffer_of(std::vector<float>(Index{40} * 20), 20);
    GridPlacement placed;
    GridZoom zoom;
    const auto draw = [&] {
        picture({200, 200}, [&] { placed = painter().draw_image(queue(), cells, {}, zoom); });
    };
    draw();
    EXPECT_EQ(placed.visible, (IVec4{0, 50, 200, 100}));
    EXPECT_EQ(placed.cell_at({52, 148}), (IVec2{10, 0}));
    EXPECT_EQ(placed.cell_at({52, 151}), std::nullopt);

    zoom.handle(placed, {52, 102}, {}, 20);
    draw();
    EXPECT_GT(placed.cell_size.x, 20);
    EXPECT_LT(length(placed.to_cells({52, 102}) - Vec2{10.4f, 9.6f}), 0.05f);
    zoom.handle(placed, {}, {30, -20}, 0);
    draw();
    EXPECT_LT(length(placed.to_cells({82, 82}) - Vec2{10.4f, 9.6f}), 0.05f);
}

TEST_P(Images, TheValueUnderThePointerIsWritten) {
    const auto pointed_at = [&](float value, Vec2 pointer) {
        // Both values are white, so only their text can differ.
        return shown(buffer_of<float>({value, 2}), {240, 120}, {}, {.pointer = pointer});
    };
    EXPECT_NE(pointed_at(3, {20, 100}), pointed_at(4, {20, 100}));
    EXPECT_EQ(pointed_at(3, {140, 100}), pointed_at(4, {140, 100}));
}

TEST_P(Images, LinesLieOnAFieldsCells) {
    const auto cells = buffer_of(std::vector<float>(Index{8} * 4), 4);
    const auto line = buffer_of<Vec2>({{2.5f, 0}, {2.5f, 1}});
    GridPlacement placed;
    const Pixels pixels = picture({320, 200}, [&] {
        placed = painter().draw_field(queue(), cells, {.top_down = true});
        painter().draw_lines(queue(), line, placed.viewpoint(), {.width = 4, .colours = {1, 0, 0}});
    });
    int reds = 0;
    for (int i = 0; i < int(pixels.size()); ++i) {
        if (pixels[Index(i)] != red) continue;
        ++reds;
        const Vec2 at = placed.to_cells(Vec2(IVec2{i % 320, i / 320}) + 0.5f);
        EXPECT_TRUE(std::abs(at.x - 2.5f) < 0.1f && std::abs(at.y - 0.5f) < 0.6f);
    }
    EXPECT_GT(reds, 80);
}

TEST_P(Images, ALegendShowsItsTitleAndUnitAsPlainText) {
    const auto cells = buffer_of<float>({0, 1});
    const auto titled = [&](std::string_view title, std::string_view unit) {
        return picture({300, 240}, [&] {
            painter().draw_field(queue(), cells, {.title = title, .unit = unit});
        });
    };
    const Pixels speed = titled("Speed", "m/s");
    EXPECT_EQ(titled("Speed (m/s)", ""), speed);
    EXPECT_NE(titled("Speed", "µm/s"), speed);
    EXPECT_NE(titled("%s {}", std::string(5000, 'W')), speed);
    EXPECT_ERROR(titled("\xb5m", ""), bad_argument, "UTF-8");
}

TEST_P(Images, MapsAreThePublishedOnesInKernelsAndShaders) {
    struct Published {
        ColourMap map;
        Vec3 levels[4]; ///< Matplotlib's, at each of `positions`.
    };
    const Published maps[]{
        {ColourMap::viridis, {{68, 1, 84}, {52, 95, 141}, {104, 204, 92}, {253, 231, 37}}},
        {ColourMap::magma, {{0, 0, 4}, {100, 26, 128}, {253, 145, 101}, {252, 253, 191}}},
        {ColourMap::turbo, {{48, 18, 59}, {25, 214, 204}, {248, 113, 27}, {122, 4, 3}}},
        {ColourMap::coolwarm, {{59, 76, 192}, {159, 190, 255}, {242, 145, 115}, {180, 4, 38}}}};
    const auto positions = buffer_of<float>({0, 0.3f, 0.77f, 1});
    Buffer<Vec3> colours{queue().device(), 4};
    for (const auto& [map, levels] : maps) {
        queue().launch(look_up_colours, 4, map, positions, colours);
        const std::vector<Vec3> computed = queue().download(colours);
        const Pixels drawn = picture({4, 1}, [&] {
            painter().draw_field(queue(), positions, {.colours = map, .range = ValueRange{0, 1}});
        });
        for (Index i = 0; i < 4; ++i) {
            EXPECT_LT(length(255 * computed[i] - levels[i]), 3);
            EXPECT_LT(length(255 * Vec4(bits_as<Rgba8>(drawn[i])).xyz() - levels[i]), 3);
        }
    }

    constexpr Source own{"own.frag", R"(#version 450 core
#include <baton/colour_map.glsl>
out vec4 colour;
void main() { colour = vec4(colour_map(colour_map_viridis, 1.0), 1); })"};
    EXPECT_EQ(picture({1, 1}, [&] { painter().fill(painter().fill_program(own), {}); }),
              Pixels{0xff25e7fd});
}

TEST_P(Images, BadShapesAreNamed) {
    const auto bytes = buffer_of(interleaved);
    EXPECT_ERROR(shown({bytes, {2, 2}, {.components = 5}}, {2, 2}), bad_argument, "1 to 4", "5");
    EXPECT_ERROR(shown({bytes, {2, 2}, {.components = 4}}, {2, 2}), out_of_range, "buffer of 12");
    EXPECT_ERROR(shown({bytes, {2, 2}, {.y = -2}}, {2, 2}), out_of_range, "byte -2");
    EXPECT_ERROR(shown({bytes, {2, 2, 3}}, {2, 2}), size_mismatch, "2x2x3");
    EXPECT_ERROR(shown(bytes, {2, 2}, {}, {.zoom = NAN}), bad_argument, "zoom");
    EXPECT_ERROR(StridedView{bytes}.transposed(0, 3), bad_argument, "axis");
    EXPECT_ERROR(StridedView{bytes}.component(1), out_of_range, "component");
    EXPECT_ERROR(StridedView{bytes}.first(13), out_of_range, "13");
}

// Each view either is refused, or shows the very numbers that its strides name.
TEST_P(Images, RandomStridesAreFollowedOrRefused) {
    std::vector<Uint8> numbers(200);
    for (Index i = 0; i < numbers.size(); ++i) numbers[i] = Uint8(i);
    const auto bytes = buffer_of(numbers);
    Random random{3};
    const auto within = [&](float low, float high) { return int(random.uniform(low, high)); };
    int followed = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const int x = within(-30, 30), y = within(-50, 50), offset = within(0, 200);
        Pixels expected;
        for (int i = 0; i < 12; ++i)
            if (const int at = offset + i % 4 * x + i / 4 * y; at >= 0 && at < 200)
                expected.push_back(black + 0x010101U * Uint32(at));
        const StridedView view{bytes, {4, 3}, {.x = x, .y = y, .offset = offset}};
        if (expected.size() < 12) {
            EXPECT_ERROR(shown(view, {4, 3}), out_of_range, "buffer of 200");
        } else {
            EXPECT_EQ(shown(view, {4, 3}, {.top_down = false}), expected);
            ++followed;
        }
    }
    EXPECT_GT(followed, 15);
}

} // namespace
} // namespace baton::test
