"""Particles in the flow of Aizawa's attractor, in a `baton.Viewer` with controls."""

import baton
from options import array, device, flags, random, xp

count = 2_000_000 if device == "cuda" else 60_000
start = array(random.normal(0, 0.4, (3, count)))
positions = start

with baton.Viewer("Particles", (1280, 720), headless=bool(flags.save), device=device) as viewer:
    viewer.camera.up, viewer.camera.target, viewer.camera.distance = "z", (0, 0, 0.6), 5.5
    viewer.look.bloom = 0.15
    for _ in range(flags.steps):
        spin = viewer.slider("spin", 3.5, 0, 6)
        step = 0 if viewer.toggle("pause") else 0.01
        if viewer.button("start again"):
            positions = start

        x, y, z = positions
        lift = 0.6 + 0.95 * z - z * z * z / 3 - (x * x + y * y) * (1 + z / 4) + 0.1 * z * x * x * x
        flow = xp.stack([(z - 0.7) * x - spin * y, spin * x + (z - 0.7) * y, lift])
        positions = (positions + step * flow).clip(-3, 3)

        speed = xp.sqrt((flow * flow).sum(0))
        size = 2.5 / count**0.5
        viewer.points(
            positions.T, values=speed, range=(0, 6), colour_map="turbo", size=size, title="Speed"
        )
        viewer.show()
        if not viewer.is_open:
            break
    if flags.save:
        viewer.save(flags.save)
