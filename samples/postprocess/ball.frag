uniform bool mirrored;
flat in vec4 ball, material;
in vec3 ray;
out vec4 pixel;

void main() {
    // Intersect the view ray with the sphere.
    vec3 direction = normalize(ray), to_centre = ball.xyz - eye;
    vec3 closest = dot(to_centre, direction) * direction - to_centre;
    float discriminant = ball.w * ball.w - dot(closest, closest);
    if (discriminant < 0.0) discard;
    float facing = sqrt(discriminant) / ball.w;
    float ray_length = dot(to_centre, direction) - facing * ball.w;

    // Shade it, unless it is a lamp.
    vec3 light = material.rgb;
    if (material.a >= 0.0) {
        vec3 normal = closest / ball.w - facing * direction, point = ball.xyz + ball.w * normal;
        vec3 reflected = surroundings(point, reflect(direction, normal), 60.0 * pixel_angle).rgb;
        float key = max(dot(normal, vec3(0.62, 0.7, 0.35)), 0.0);
        vec3 diffuse = vec3(0.07, 0.08, 0.14) * (1.2 + normal.y) +
                       vec3(0.7, 0.6, 0.55) * key * key +
                       2.0 * (1.0 - normal.y) * light_on_floor(point.xz + normal.xz);
        light = mix(material.rgb * mix(diffuse, reflected, material.a), reflected,
                    0.08 + 0.7 * fresnel(facing));
        // The rim squeezes the whole sky into a pixel or two, which would sparkle.
        light = min(light, 0.25 + 60.0 * facing * facing * facing * facing);
    }

    // Blend a reflection into the floor.
    if (mirrored) {
        float to_floor = -eye.y / direction.y;
        light = floor_at(eye.xz + to_floor * direction.xz, to_floor, direction.y, pixel_angle,
                         light);
        // A reflected lamp takes the floor's distance, or its blur would have a dark centre.
        if (material.a < 0.0) ray_length = to_floor;
    }
    pixel = stored_pixel(light, ray_length);
}
