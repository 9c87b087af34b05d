// The snippets of docs/guide/routes.md, and those on borrowing in docs/guide/sharing.md.
#include <support/sharing.hpp>

#include <glad/gl.h>

namespace baton::test {
namespace {

TEST(Manual, BorrowingAndLatency) {
    const gl::HeadlessContext headless;
    const Interop interop{headless.context()};
    Queue queue{interop.device()};
    const gl::Texture hosts{headless.context(), {format_of<Rgba8>, {4, 2}}};
    GLuint vertex_buffer = 0;
    const GLuint texture = hosts.id();
    glCreateBuffers(1, &vertex_buffer);
    glNamedBufferData(vertex_buffer, 4000, nullptr, GL_DYNAMIC_DRAW);

    auto all = SharedBuffer<float>::borrow(interop, {vertex_buffer});
    auto tail = SharedBuffer<float>::borrow(interop, {.id = vertex_buffer, .offset = 400});
    auto picture = SharedImage<Rgba8>::borrow(interop, {texture});

    glNamedBufferData(vertex_buffer, 8000, nullptr, GL_DYNAMIC_DRAW); // The host resizes it.
    all.borrow_again({vertex_buffer});
    EXPECT_EQ(all.size(), 2000);
    EXPECT_EQ(tail.size(), 900);
    EXPECT_EQ(picture.extent(), (Extent{4, 2}));

    SharedBuffer<float> heights{interop, 1000, {.access = Access::write, .latency = 1}};
    with_mapped(queue, write(heights), [&](auto& out) { queue.zero(out); });
    interop.drain(); // GL now has the newest data.
    EXPECT_EQ(heights.lag(), 0);
}

} // namespace
} // namespace baton::test
