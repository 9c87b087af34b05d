uniform vec3 ahead, right, up; // The ray through the centre, and the steps to two edges.

vec4 shade(vec2 uv) {
    vec3 ray = ahead + (2.0 * uv.x - 1.0) * right + (2.0 * uv.y - 1.0) * up;
    vec4 seen = surroundings(eye, normalize(ray), pixel_angle);
    return stored_pixel(seen.rgb, seen.a);
}
