// Takes a time in proportion to `rounds`. The profiler puts the version first.
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Tally { uint wrong, arrived; };
layout(location = 0) uniform uint rounds;

uint stir(uint state) { return (state ^ state >> 15) * 0x2C1B3C6Du; }
uint stir4(uint state) { return stir(stir(stir(stir(state)))); }

void main() {
    uint state = 1u + 2u * rounds;
    for (uint i = 0u; i < rounds; ++i) state = stir4(stir4(stir4(stir4(state))));
    if (state == 0u) wrong = 1u; // It never is, but the compiler cannot know.
}
