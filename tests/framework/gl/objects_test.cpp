// GL's objects by themselves, with no kernels.
#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <glad/gl.h>

namespace baton::test {
namespace {

using Pixels = std::vector<Uint32>;

class GlObjects : public testing::Test {
protected:
    const gl::Context& context() const { return headless.context(); }
    gl::Texture texture(const Extent& extent, gl::Target target = gl::Target::texture_2d) const {
        return {context(), {format_of<Rgba8>, extent, target}, "sheet"};
    }

    gl::HeadlessContext headless;
};

TEST_F(GlObjects, SomeRowsMoveAndLeaveTheRest) {
    for (const gl::Target target :
         {gl::Target::texture_2d, gl::Target::rectangle, gl::Target::renderbuffer}) {
        const gl::Texture sheet = texture({2, 4}, target), first = texture({2, 4});
        first.upload({}, Pixels{1, 2, 3, 4, 5, 6, 7, 8}.data());
        first.copy_to(sheet, {});
        sheet.upload({}, Pixels{13, 14, 15, 16}.data(), 0, gl::Rows{1, 2});
        EXPECT_EQ(pixels_of(sheet), (Pixels{1, 2, 13, 14, 15, 16, 7, 8}));
        Pixels last(4);
        sheet.download({}, last.data(), 0, gl::Rows{2, 2});
        EXPECT_EQ(last, (Pixels{15, 16, 7, 8}));
    }
}

TEST_F(GlObjects, WhatATextureLacksIsRefusedBeforeGlSeesIt) {
    const gl::Texture sheet = texture({2, 4});
    Pixels pixels(8);
    EXPECT_ERROR(sheet.upload({.layer = 1}, pixels.data()), out_of_range);
    EXPECT_ERROR(sheet.download({.level = -1}, pixels.data()), out_of_range);
    EXPECT_ERROR(sheet.upload({}, pixels.data(), 0, gl::Rows{3, 2}), out_of_range);
    EXPECT_ERROR(sheet.download({}, pixels.data(), 0, gl::Rows{~Index{0}, 2}), out_of_range);
    EXPECT_ERROR(sheet.copy_to(texture({2, 3}), {}), size_mismatch);
    EXPECT_EQ(glGetError(), GLenum(GL_NO_ERROR));
}

TEST_F(GlObjects, NamesOfOneContextAreEqual) {
    const gl::Context again = gl::Context::current();
    EXPECT_EQ(again, context());
    const gl::HeadlessContext other;
    EXPECT_NE(other.context(), again);
}

} // namespace
} // namespace baton::test
