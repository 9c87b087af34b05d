#include "showing.hpp"

#include <baton/gl/buffer.hpp>
#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <set>

namespace baton::test {
namespace {

// OKLab's lightness of 0.5 is 99 in sRGB.
constexpr Uint32 half = 0xff636363;

class Showing : public Painting {
protected:
    /// In greys, with red for not-a-number.
    Pixels shown(const Field& field, IVec2 size, FieldStyle style = {}) {
        style.colours = ColourMap::grey;
        style.nan_colour = {1, 0, 0};
        return picture(size, [&] { painter().draw_field(queue(), field, style); });
    }

    /// Which of four by four pixels are lit.
    std::set<Index> lit_by(const DevicePoints& points) {
        const Pixels pixels = picture(
            {4, 4}, [&] { painter().draw_points(queue(), points, {}, {.colour = Vec3{1}}); });
        std::set<Index> lit;
        for (Index i = 0; i < pixels.size(); ++i)
            if (pixels[i] != 0) lit.insert(i);
        return lit;
    }
};
BATON_ON_EACH_ROUTE(Showing);

TEST_P(Showing, AFieldOfAnyNumbersSpansTheColourMap) {
    const auto expect = [&]<class T>(T low, T middle, T high) {
        EXPECT_EQ(shown(buffer_of<T>({middle, high, low, low}, 2), {2, 2}),
                  (Pixels{half, white, black, black}))
            << type_name<T>();
    };
    expect(-3.0f, -2.0f, -1.0f);
    expect(1e9 + 0.001953125, 1e9 + 0.00390625, 1e9 + 0.005859375); // Alike as floats.
    expect(-1e308, 0.0, 1e308);
    expect(Half{1}, Half{2}, Half{3});
    expect(Int8{-100}, Int8{0}, Int8{100});
    expect(Uint8{0}, Uint8{100}, Uint8{200});
    expect(Int16{-300}, Int16{0}, Int16{300});
    expect(Uint16{0}, Uint16{30000}, Uint16{60000});
    expect(-7, -1, 5);
    expect(0U, 2000000000U, 4000000000U);
    expect(-(1L << 40), 0L, 1L << 40);
    expect(0ULL, 3ULL << 61, 3ULL << 62);
}

TEST_P(Showing, NanIsMarkedAndInfinityLeavesTheRangeAlone) {
    const auto field = buffer_of<float>({NAN, -INFINITY, 2, 4, 6, INFINITY});
    EXPECT_EQ(shown(field, {6, 1}), (Pixels{red, black, black, half, white, white}));
    EXPECT_EQ(shown(field, {6, 1}, {.range = ValueRange{0, 4}}),
              (Pixels{red, black, half, white, white, white}));
    EXPECT_EQ(shown(buffer_of<float>({NAN, NAN}), {2, 1}), (Pixels{red, red}));
    EXPECT_EQ(shown(buffer_of<float>({7, 7}), {2, 1}), (Pixels{half, half}));
}

TEST_P(Showing, RowsHaveAPitchAndEitherOrder) {
    const auto padded = buffer_of<float>({0, 1, 999, 2, 2, NAN}, 2);
    const Field field{padded.data(), {2, 2}, 3 * sizeof(float)};
    EXPECT_EQ(shown(field, {2, 2}), (Pixels{black, half, white, white}));
    EXPECT_EQ(shown(field, {2, 2}, {.top_down = true}), (Pixels{white, white, black, half}));
    EXPECT_EQ(shown(field, {4, 2}, {.background = {}}),
              (Pixels{0, black, half, 0, 0, white, white, 0}));
    EXPECT_EQ(shown(field, {4, 2}, {.stretch = true})[3], half);
    const Pixels blended = shown(field, {4, 2}, {.smooth = true, .stretch = true});
    EXPECT_TRUE(blended[0] < blended[1] && blended[1] < blended[2] && blended[2] < blended[3]);
}

TEST_P(Showing, ALargeFieldIsAveragedAndKeepsItsOneNan) {
    std::vector<float> stripes(Index{200} * 200);
    for (Index i = 0; i < stripes.size(); ++i) stripes[i] = float(i % 2);
    stripes[200 * 150 + 37] = NAN;
    EXPECT_EQ(shown(buffer_of(stripes, 200), {2, 2}), (Pixels{half, half, red, half}));
}

TEST_P(Showing, TheLegendFollowsThisFramesValues) {
    const Pixels first = shown(buffer_of<float>({0, 1}), {200, 120});
    EXPECT_NE(shown(buffer_of<float>({0, 50}), {200, 120}), first);
    EXPECT_EQ(shown(buffer_of<double>({0, 1}), {200, 120}, {.range = ValueRange{0, 1}}), first);
    // A swatch appears, though the cell itself is too small to see.
    const auto reds = [&](bool legend) {
        std::vector<float> row(1000, 1);
        row[0] = NAN;
        return std::ranges::count(shown(buffer_of(row), {200, 120}, {.legend = legend}), red);
    };
    EXPECT_GT(reds(true), 100);
    EXPECT_EQ(reds(false), 1);
}

TEST_P(Showing, SequentialMapsGrowLighterThroughout) {
    std::vector<int> ramp(16);
    for (int i = 0; i < 16; ++i) ramp[i] = i;
    for (const ColourMap colours : {ColourMap::aurora, ColourMap::ember, ColourMap::glacier}) {
        double last = -1;
        for (const Uint32 pixel : picture({16, 1}, [&] {
                 painter().draw_field(queue(), buffer_of(ramp), {.colours = colours});
             })) {
            const Vec3 seen = Vec4(bits_as<Rgba8>(pixel)).xyz();
            const double light = dot(seen * seen, Vec3{0.21f, 0.72f, 0.07f});
            EXPECT_GT(light, last);
            last = light;
        }
    }
}

struct Body {
    int name;
    DVec3 position;
    float velocity[2];
};

TEST_P(Showing, PointsComeInAnyLayout) {
    const std::set<Index> expected{1, 14};
    EXPECT_EQ(lit_by(buffer_of<Vec2>({{0.75f, 0.75f}, {-0.75f, -0.75f}, {0.25f, -0.25f}})),
              (std::set<Index>{0, 6, 15}));
    EXPECT_EQ(lit_by(buffer_of<DVec4>({{-0.25, -0.75, 0, 9}, {0.25, 0.75, 0.5, 9}, {0, 0, 5, 1}})),
              expected);
    const auto flat = buffer_of<float>({-0.25f, -0.75f, 0, 0.25f, 0.75f, 0});
    EXPECT_EQ(lit_by({flat.data(), 2, 3}), expected);
    EXPECT_EQ(lit_by({flat.data(), 2, 2, 12}), expected);

    const auto bodies =
        buffer_of<Body>({{1, {-0.25, -0.75, 0}, {0.75f, 0.75f}}, {2, {0.25, 0.75, 0}, {5, 5}}});
    EXPECT_EQ(lit_by({bodies, &Body::position}), expected);
    EXPECT_EQ(lit_by({bodies.data(), 2, &Body::velocity}), std::set<Index>{15});

    const auto x = buffer_of<float>({-0.25f, 0.25f}), z = buffer_of<float>({0, 5});
    const auto y = buffer_of<double>({-0.75, 0.75});
    EXPECT_EQ(lit_by(DevicePoints::separate(x, y)), expected);
    EXPECT_EQ(lit_by(DevicePoints::separate(2, x.data(), y.data(), z.data())), std::set<Index>{1});
    EXPECT_EQ(lit_by({flat.data(), 0, 3}), std::set<Index>{});
    EXPECT_ERROR(DevicePoints::separate(x, flat), size_mismatch, "6 elements");
}

TEST_P(Showing, AStructsPositionIsWhereItsMembersAre) {
    struct Star {
        float mass, radius, x, y, z, age;
    };
    struct Summit {
        float x, y, height;
    };
    EXPECT_EQ(lit_by(buffer_of<Star>({{9, 9, 0.75f, 0.75f, 0, 9}})), std::set<Index>{15});
    EXPECT_EQ(lit_by(buffer_of<Summit>({{0.75f, 0.75f, 0}, {-0.75f, 0.75f, 5}})),
              std::set<Index>{15});
}

TEST_P(Showing, MistakesAreNamed) {
    const auto cells = buffer_of<float>({1, 2, 3, 4}, 2);
    const float* const none = nullptr;
    const auto* const wild = reinterpret_cast<const float*>(Index{4096});
    EXPECT_ERROR(shown({none, {2, 2}}, {2, 2}, {.label = "heat"}), bad_argument, "heat", "null");
    EXPECT_ERROR(shown({wild, {2, 2}}, {2, 2}), bad_argument, "0x1000");
    EXPECT_ERROR(shown({cells.data(), {2, 2}, 2}, {2, 2}), bad_argument, "pitch is 2", "8");
    EXPECT_ERROR(shown({cells.data(), {1, 2}, 6}, {2, 2}), bad_argument, "multiples of 4");
    EXPECT_ERROR(shown({cells.data(), {2, 2}, Index{1} << 60}, {2, 2}), out_of_range, "bytes");
    EXPECT_ERROR(shown({cells.data(), {2, 99}, Index{1} << 60}, {2, 2}), out_of_range,
                 "any memory");
    EXPECT_ERROR(shown({cells.data(), {0, 2}}, {2, 2}), bad_argument, "0x2");
    EXPECT_ERROR(shown({cells.data(), {1, 2, 2}}, {2, 2}), size_mismatch, "1x2x2");
    EXPECT_ERROR(shown(cells, {2, 2}, {.range = ValueRange{1, NAN}}), bad_argument, "range");
    EXPECT_ERROR(lit_by({none, 2, 2}), bad_argument, "null");
    EXPECT_ERROR(lit_by({static_cast<const Body*>(nullptr), 2, &Body::position}), bad_argument,
                 "null");
    EXPECT_ERROR(lit_by({cells.data(), 1, 5}), bad_argument, "2 to 4");
    EXPECT_EQ(shown(cells, {2, 2})[3], white);
}

TEST_P(Showing, BorrowedRangesAreDrawnFromWhereTheyStart) {
    constexpr Source vertex{"ranges.vert", R"(#version 450 core
layout(location = 0) in float x;
layout(std430, binding = 0) readonly buffer Reds { float reds[]; };
out float red;
void main() { gl_Position = vec4(x, 0, 0, 1); gl_PointSize = 1; red = reds[gl_VertexID]; })"};
    constexpr Source fragment{"ranges.frag", R"(#version 450 core
in float red;
out vec4 colour;
void main() { colour = vec4(red / 255, 0, 0, 0); })"};
    const gl::Buffer host{context(), 2048, gl::Buffer::Home::gpu};
    const std::vector<char> zeros(host.bytes());
    glNamedBufferSubData(host.id(), 0, 2048, zeros.data());
    const auto range = [&]<class T>(Index offset, const std::vector<T>& values) {
        glNamedBufferSubData(host.id(), GLintptr(offset), GLsizeiptr(values.size() * sizeof(T)),
                             values.data());
        return SharedBuffer<T>::borrow(interop(), {host.id(), values.size(), offset});
    };
    const auto xs = range(12, std::vector{-0.75f, -0.25f, 0.25f, 0.75f});
    const auto reds = range(512, std::vector{10.0f, 20.0f, 30.0f, 40.0f});
    const auto indices = range(100, std::vector<Uint32>{3, 0, 2});
    const auto command = range(200, std::vector{DrawCommand{2, 1, 1}});
    const gl::Program program{context(), vertex, fragment};
    const auto drawn = [&](DrawCall call) {
        call.attributes = {xs};
        if (call.storage.empty()) call.storage = {&reds};
        return picture({4, 1}, [&] { painter().draw(program, call); });
    };
    EXPECT_EQ(drawn({}), (Pixels{10, 20, 30, 40}));
    EXPECT_EQ(drawn({.indices = &indices}), (Pixels{10, 0, 30, 40}));
    EXPECT_EQ(drawn({.command = &command}), (Pixels{0, 20, 30, 0}));
    EXPECT_EQ(drawn({.indices = &indices, .command = &command}), (Pixels{10, 0, 30, 0}));
    if (gl::get_integer(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT) > 4) {
        EXPECT_ERROR(drawn({.storage = {&xs}}), unsupported, "byte 12");
    }
}

} // namespace
} // namespace baton::test
