"""A moderngl program, whose vertex buffer PyTorch or NumPy writes through `baton.Interop`."""

import baton
import moderngl
import numpy as np
from options import array, device, flags, xp

VERTEX = """#version 450
in vec3 vertex;
out vec3 place;
void main() {
    place = vertex;
    float along = place.x + place.y;
    gl_Position = vec4(0.46 * (place.x - place.y), 0.4 * along + 1.4 * place.z, 0.4 * along, 1);
}"""
FRAGMENT = """#version 450
in vec3 place;
out vec4 colour;
void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    float light = 0.35 + 0.65 * max(dot(normal, vec3(-0.6, 0, 0.8)), 0);
    colour = vec4(light * (0.6 + 0.4 * cos(9 * place.z + vec3(3.9, 5.2, 6))), 1);
}"""

side, size = 400, (1280, 720)
corners = np.arange(side * side).reshape(side, side)[:-1, :-1, None]
triangles = (corners + np.array([0, 1, side, 1, side + 1, side])).astype("u4")

gl = moderngl.create_context(450, standalone=True, backend="egl")
gl.enable(moderngl.DEPTH_TEST)
target = gl.framebuffer(gl.texture(size, 4), gl.depth_renderbuffer(size))
program = gl.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT)
buffer = gl.buffer(reserve=side * side * 12)
surface = gl.vertex_array(program, [(buffer, "3f", "vertex")], gl.buffer(triangles))

interop = baton.Interop(device=device)
vertices = interop.borrow_buffer(buffer.glo, (side, side, 3), access="write")
picture = interop.borrow_texture(target.color_attachments[0].glo, access="read")
y, x = array(np.indices((side, side)) * 2 / side - 1)
radius = xp.sqrt(x * x + y * y)

# This context has no window, so a viewer shows its picture.
with baton.Viewer("Own GL", size, headless=bool(flags.save), device=device) as viewer:
    for step in range(flags.steps):
        with vertices.map() as mapped:
            places = np.asarray(mapped) if xp is np else xp.from_dlpack(mapped)
            places[..., 0], places[..., 1] = x, y
            places[..., 2] = 0.25 * xp.cos(12 * radius - step / 20) / (1 + 6 * radius**2)

        target.use()
        target.clear(0.05, 0.06, 0.08, 1)
        surface.render()

        with picture.map() as pixels:
            viewer.image(pixels, top_down=False)
        viewer.show()
        if not viewer.is_open:
            break
    if flags.save:
        viewer.save(flags.save)
