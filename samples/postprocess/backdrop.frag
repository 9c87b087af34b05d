in vec3 ray;

void main() {
    vec4 seen = surroundings(eye, normalize(ray), pixel_angle);
    finish(seen.rgb, seen.a);
}
