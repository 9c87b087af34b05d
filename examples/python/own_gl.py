"""A moderngl program, whose vertex buffer PyTorch or NumPy writes through `baton.Interop`."""

import moderngl
import numpy as np
from options import array, device, flags, xp

import baton

VERTEX = """#version 450
in vec3 place;
out vec3 colour;
void main() {
    colour = 0.55 + 0.45 * cos(9 * place.z + vec3(3.6, 2.6, 1.9));
    gl_Position = vec4(0.46 * (place.x - place.y), 0.38 * (place.x + place.y) + place.z, 0, 1);
}"""
FRAGMENT = """#version 450
in vec3 colour;
out vec4 pixel;
void main() { pixel = vec4(colour, 1); }"""

side, size = 300, (1280, 720)
gl = moderngl.create_context(450, standalone=True, backend="egl")
target = gl.framebuffer(gl.texture(size, 4))
buffer = gl.buffer(reserve=side * side * 12)
shape = gl.vertex_array(gl.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT), buffer, "place")

interop = baton.Interop(device=device)
vertices = interop.borrow_buffer(buffer.glo, (side, side, 3), access="write")
picture = interop.borrow_texture(target.color_attachments[0].glo, access="read")
y, x = array(np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j])
radius = xp.sqrt(x * x + y * y)

# This context has no window, so a viewer shows its picture.
with baton.Viewer("Own GL", size, headless=bool(flags.save), device=device) as viewer:
    for step in range(flags.steps):
        with vertices.map() as mapped:
            places = np.asarray(mapped) if xp is np else xp.from_dlpack(mapped)
            places[..., 0], places[..., 1] = x, y
            places[..., 2] = 0.25 * xp.sin(12 * radius - step / 20) / (1 + 6 * radius**2)

        target.use()
        target.clear(0.05, 0.06, 0.08, 1)
        shape.render(moderngl.POINTS)

        with picture.map() as pixels:
            viewer.image(pixels, top_down=False)
        viewer.show()
        if not viewer.is_open:
            break
    if flags.save:
        viewer.save(flags.save)
