in vec3 ray;

void main() {
    vec4 seen = surroundings(eye, normalize(ray), pixel_angle);
    write_pixel(seen.rgb, seen.a);
}
