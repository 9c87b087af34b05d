// Paints white if what `play` supplies works: red for GLSL, green for <math.h>, blue for own names.
#include <baton/play.hpp>

#include <math.h>

using namespace baton;

BATON_SLIDER(step, 0.25, 0, 1);
BATON_CONSTANT float levels[] = {0.5f, 2, 4};
const float degrees = 90, radians = 1.5f;
constexpr float far_away = 1'000; // Neither this "float mod(" nor the quote declares anything.
#define MODULO mod
#define WRAP MODULO(-1.0f, 3)
#define UNUSED(x) x > reflect(x, x), refract(x, x, 1)

// Would lose to an exact overload for ints, if that were supplied.
float sign(float x) {
    return x < 0 ? -7 : 7;
}

namespace own {
template <int N> Vec<float, N> pow(Vec<float, N> v, float) {
    return v;
}
} // namespace own
using namespace own;

struct Ball {
    float distance(Vec3 p) const { return length(p) - 1; }
    float step() const { return 2; }
};

bool near(double a, double b) {
    return fabs(a - b) < 1e-3;
}

bool glsl_works(Vec3 v) {
    const Vec3 up{0, 1, 0};
    const Vec3 all = acos(cos(v)) + asin(v * 0) + atan(tan(v * 0)) + acosh(cosh(v)) +
                     asinh(sinh(v)) + atanh(tanh(v)) + log(exp(v)) + log2(exp2(v)) + round(v) +
                     trunc(v) + min(v, 5.0) + max(0.5, v) + clamp(v, v, v) + smoothstep(0, 1, v) +
                     inversesqrt(v) + faceforward(v, -up, up);
    return near(all.x, 14) && near(WRAP, 2) && near(distance(v, up), sqrt(2)) &&
           reflect(-up, up) == up && refract(-up, up, 1) == -up;
}

bool math_works(float one, int two) {
    const Vec2 narrowed{sin(M_PI_2 * one), two};
    return near(pow(2 * one, 3.0), 8) && near(pow(two, two), 4) && near(fmod(5 * one, 2.0), 1) &&
           near(4 * atan2(one, 1.0), M_PI) && near(fmin(0.5, one) + fmax(one, 2.0), 2.5) &&
           near(max(one, 1.5) + min(0.5, one) + clamp(one, 0.0, 0.5), 2.5) &&
           near(mix(0.0, one, 0.5) + floor(two), 2.5) && near(narrowed.x + narrowed.y, 3) &&
           far_away * one < INFINITY && isnan(NAN * one) && near(levels[two], 4);
}

bool own_names_win(Vec3 v) {
    return step == 0.25f && sign(-2) == -7 && pow(2 * v, 3.0f) == 2 * v && Ball{}.step() == 2 &&
           near(Ball{}.distance(v), sqrt(3) - 1) && degrees * radians == 135;
}

BATON_KERNEL(paint, Index2 at, Span2<Vec4> image, Play play) {
    const float one = play.zoom;
    image[at] = {glsl_works(Vec3(one)), math_works(one, 2 * one), own_names_win(Vec3(one)), 1};
}
