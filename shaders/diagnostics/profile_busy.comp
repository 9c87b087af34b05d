// Takes a time in proportion to `rounds`. The profiler prepends the #version line.
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer CheckCounters { uint wrong, completed; };
layout(location = 0) uniform uint rounds;

uint hash(uint state) { return (state ^ state >> 15) * 0x2C1B3C6Du; }
uint hash4(uint state) { return hash(hash(hash(hash(state)))); }

void main() {
    uint state = 1u + 2u * rounds;
    for (uint i = 0u; i < rounds; ++i) state = hash4(hash4(hash4(hash4(state))));
    if (state == 0u) wrong = 1u; // Never true, but it keeps the loop from being removed.
}
