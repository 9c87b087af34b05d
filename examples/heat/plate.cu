#include "plate.hpp"

#include <thrust/device_ptr.h>
#include <thrust/fill.h>
#include <thrust/transform.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr int side = Plate::side, cells = side * side, steps_per_advance = 24;
constexpr float diffusivity = 0.03f, cooling_factor = 0.996f;
constexpr float torch_heat = 3000, torch_variance = 25;

void check(cudaError_t status, std::string action) {
    if (status != cudaSuccess)
        throw std::runtime_error{action.append(": ").append(cudaGetErrorString(status))};
}

float2 torch_at(int step) {
    const double angle = 9e-4 * step;
    return {float(side / 2 + 65 * cos(angle) + 125 * cos(2 * angle)),
            float(side / 2 + 65 * sin(angle) - 125 * sin(2 * angle))};
}

/// One step's heat from the torch, once it has spread to this variance.
__host__ __device__ float spot(int x, int y, float2 centre, float variance) {
    const float dx = float(x) - centre.x, dy = float(y) - centre.y;
    return torch_heat * expf(-(dx * dx + dy * dy) / (2 * variance)) / (6.2831853f * variance);
}

// The edges stay at 0.
__global__ void diffuse(const float* now, float* next, float2 torch) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= side - 1 || y >= side - 1) return;
    const int i = y * side + x;
    const float laplacian = now[i - 1] + now[i + 1] + now[i - side] + now[i + side] - 4 * now[i];
    next[i] = now[i] + diffusivity * laplacian + spot(x, y, torch, torch_variance);
}

struct Cool {
    __host__ __device__ float operator()(float value) const { return cooling_factor * value; }
};

/// The exact solution on an infinite plate, where each spot stays a Gaussian. Spots older than
/// 40,000 steps have cooled away.
double exact(int x, int y, int steps) {
    double sum = 0;
    for (int age = 0; age < std::min(steps, 40'000); ++age)
        sum += std::pow(cooling_factor, age / steps_per_advance) *
               spot(x, y, torch_at(steps - 1 - age), torch_variance + 2 * diffusivity * float(age));
    return sum;
}

} // namespace

Plate::Plate() {
    check(cudaSetDevice(0), "there is no GPU that CUDA can use");
    for (float** grid : {&now_, &next_}) {
        check(cudaMalloc(grid, cells * sizeof(float)), "cannot allocate the plate");
        thrust::fill_n(thrust::device_pointer_cast(*grid), cells, 0.0f);
    }
}

Plate::~Plate() {
    cudaFree(now_);
    cudaFree(next_);
}

void Plate::advance() {
    const auto first = thrust::device_pointer_cast(now_);
    thrust::transform(first, first + cells, first, Cool{});
    for (int i = 0; i < steps_per_advance; ++i) {
        diffuse<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(now_, next_, torch_at(steps_++));
        std::swap(now_, next_);
    }
    check(cudaGetLastError(), "cannot launch a step");
}

double Plate::error() const {
    std::vector<float> found(cells);
    check(cudaMemcpy(found.data(), now_, cells * sizeof(float), cudaMemcpyDeviceToHost),
          "cannot read the plate");
    double worst = 0;
    for (int y = 48; y < side - 48; y += 16) // Near its edges, the plate is not infinite.
        for (int x = 48; x < side - 48; x += 16) {
            const double difference = std::abs(found[y * side + x] - exact(x, y, steps_));
            if (std::isnan(difference) || difference > worst) worst = difference;
        }
    return worst / *std::max_element(found.begin(), found.end());
}
