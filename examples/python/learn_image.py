"""A small network learns a picture, and `baton.show` lets you watch."""

import baton
import numpy as np
from options import array, device, flags, random, xp

side, width = (512, 256) if device == "cuda" else (128, 96)
y, x = (np.indices((side, side)) + 0.5) * 2 / side - 1
z = 1.6 * (x + 1j * y)
phase = np.angle((z**3 - 1) / (z**2 + 0.5j)) + 5 * abs(z)
target = array(0.5 + 0.45 * np.cos(phase[..., None] + [0, 0.9, 1.8]))

# Fourier features of each pixel's place go through one hidden layer.
waves = np.stack([x, y], -1).reshape(-1, 2) @ random.normal(0, 7, (2, width // 2))
features = array(np.hstack([np.sin(waves), np.cos(waves)]))
weights = [array(random.normal(0, width**-0.5, (width, outputs))) for outputs in (width, 3)]
speeds = [0 * each for each in weights]

baton.configure("Learning an image", (1500, 500), headless=bool(flags.save), device=device)
baton.show(target, "Target")
for _ in range(flags.steps):
    hidden = (features @ weights[0]).clip(0)
    picture = (hidden @ weights[1]).reshape(target.shape) + 0.5
    error = (picture - target).reshape(-1, 3) / side**2
    gradients = features.T @ (error @ weights[1].T * (hidden > 0)), hidden.T @ error
    for weight, speed, gradient in zip(weights, speeds, gradients, strict=True):
        speed += gradient - 0.05 * speed
        weight -= 20 / width * speed

    baton.show(picture, "Network")
    baton.show(xp.abs(picture - target).mean(-1), "Error", colour_map="magma")
    if not baton.is_open():
        break

if flags.save:
    baton.save(flags.save)
baton.wait()
