#include "probes.cuh"

namespace baton::test {

__global__ void look_up(Uint64 texture, Lookup how, Vec4 at, float* value) {
    if (threadIdx.x != 0) return;
    const int layer = int(at.w);
    switch (how) {
    case Lookup::fetch: *value = tex1Dfetch<float>(texture, int(at.x)); break;
    case Lookup::line: *value = tex1D<float>(texture, at.x); break;
    case Lookup::plane: *value = tex2D<float>(texture, at.x, at.y); break;
    case Lookup::integers: *value = float(tex2D<unsigned>(texture, at.x, at.y)); break;
    case Lookup::volume: *value = tex3D<float>(texture, at.x, at.y, at.z); break;
    case Lookup::layered_line: *value = tex1DLayered<float>(texture, at.x, layer); break;
    case Lookup::layered_plane: *value = tex2DLayered<float>(texture, at.x, at.y, layer); break;
    case Lookup::cube: *value = texCubemap<float>(texture, at.x, at.y, at.z); break;
    case Lookup::layered_cube:
        *value = texCubemapLayered<float>(texture, at.x, at.y, at.z, layer);
        break;
    case Lookup::level: *value = tex2DLod<float>(texture, at.x, at.y, at.w); break;
    }
}

} // namespace baton::test
