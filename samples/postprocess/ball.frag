uniform bool mirrored;
flat in vec4 ball, paint;
in vec3 ray;

void main() {
    vec3 way = normalize(ray), ahead = ball.xyz - eye;
    vec3 aside = dot(ahead, way) * way - ahead;
    float inside = ball.w * ball.w - dot(aside, aside);
    if (inside < 0.0) discard;
    float facing = sqrt(inside) / ball.w, reach = dot(ahead, way) - facing * ball.w;

    vec3 light = paint.rgb;
    if (paint.a >= 0.0) {
        vec3 normal = aside / ball.w - facing * way, point = ball.xyz + ball.w * normal;
        vec3 seen = surroundings(point, reflect(way, normal), 60.0 * pixel_angle).rgb;
        float key = max(dot(normal, vec3(0.62, 0.7, 0.35)), 0.0);
        vec3 diffuse = vec3(0.07, 0.08, 0.14) * (1.2 + normal.y) +
                       vec3(0.7, 0.6, 0.55) * key * key +
                       2.0 * (1.0 - normal.y) * light_on_floor(point.xz + normal.xz);
        light = mix(paint.rgb * mix(diffuse, seen, paint.a), seen, 0.08 + 0.7 * fresnel(facing));
        // The rim squeezes the whole sky into a pixel or two, which would sparkle.
        light = min(light, 0.25 + 60.0 * facing * facing * facing * facing);
    }
    if (mirrored) {
        float to_floor = -eye.y / way.y;
        light = floor_at(eye.xz + to_floor * way.xz, to_floor, way.y, pixel_angle, light);
        // A speck that blurred more than the floor around it would get a dark heart.
        if (paint.a < 0.0) reach = to_floor;
    }
    finish(light, reach);
}
