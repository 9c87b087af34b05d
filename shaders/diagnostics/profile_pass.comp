// GL's half of a profiled frame: checks every element, writes every element, or both. The twin of
// kernels/diagnostics/profile_pass.cuh. The profiler prepends the #version line and, for a texture,
// FORMAT (the unsigned integer format of its pixel size) and MASK (the bits that FORMAT holds).
layout(std430, binding = 0) buffer CheckCounters { uint wrong, completed; };
layout(location = 0) uniform uvec4 pass; // Pattern ids to expect and write; first and last index.

#ifdef FORMAT
layout(local_size_x = 32, local_size_y = 8) in;
layout(FORMAT, binding = 0) uniform uimage2D image;
#define AT ivec2(gl_GlobalInvocationID.xy)
bool outside() { return any(greaterThanEqual(AT, imageSize(image))); }
uint element_index() { return uint(AT.y * imageSize(image).x + AT.x); }
uvec4 load() { return imageLoad(image, AT); }
void store(uvec4 value) { imageStore(image, AT, value); }
#else
#define MASK uvec4(~0u)
layout(local_size_x = 256) in;
layout(std430, binding = 1) buffer Data { uvec4 data[]; };
uint element_index() { return pass.z + gl_GlobalInvocationID.x; }
bool outside() { return element_index() > pass.w; }
uvec4 load() { return data[gl_GlobalInvocationID.x]; }
void store(uvec4 value) { data[gl_GlobalInvocationID.x] = value; }
#endif

uvec4 pattern(uint index, uint pattern_id) {
    uint mixed = (index * 0x9E3779B1u | 1u) * pattern_id;
    return (((mixed ^ mixed >> 16) * uvec4(1, 3, 5, 7) & 0xBFFFBFFFu) | 0x04000400u) & MASK;
}

void main() {
    if (outside()) return;
    uint index = element_index();
    if (pass.x != 0u) {
        if ((load() & MASK) != pattern(index, pass.x)) atomicAdd(wrong, 1u);
        if (index == pass.w) atomicAdd(completed, 1u);
    }
    if (pass.y != 0u) store(pattern(index, pass.y));
}
