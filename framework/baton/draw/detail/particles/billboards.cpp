#include <baton/draw/detail/particles/billboards.hpp>

#include <baton_shaders.hpp>

namespace baton::detail {

void BillboardList::draw(Painter& painter, std::string_view label, gl::Blend blend,
                         bool depth_test) const {
    const gl::Program& program = painter.program(shaders::billboard_vert, shaders::billboard_frag);
    program.set("viewport", Vec4(current_viewport(painter.interop().context(), label)));
    program.set("additive", blend == gl::Blend::add);
    painter.draw(program,
                 {.label = label,
                  .attributes = {{billboards, &Billboard::disc}, {billboards, &Billboard::light}},
                  .command = &command,
                  .blend = blend,
                  .depth_test = depth_test});
}

} // namespace baton::detail
