#include "simulation.hpp"

#include "flow.cuh"

namespace fluid {

using namespace baton;

namespace {

Extent square(int side, Index layers = 1) {
    return {Index(side), Index(side), layers};
}

} // namespace

Simulation::Simulation(Queue& queue, int side, int detail)
    : fft_(queue.device(), {.extent = square(side), .batch = 2}),
      velocity_(queue.device(), square(side), "velocity"),
      velocity_guess_(queue.device(), square(side), "guessed velocity"),
      curl_(queue.device(), square(side), "curl"),
      planes_(queue.device(), square(side, 2), "velocity planes"),
      spectrum_(queue.device(), {fft_.spectrum_extent().width, Index(side), 2}, "spectrum"),
      dye_(queue.device(), square(side * detail), "dye"),
      dye_guess_(queue.device(), dye_.extent(), "guessed dye"),
      next_dye_(queue.device(), dye_.extent(), "dye") {
    queue.zero(planes_);
    queue.launch(join_velocity, velocity_.extent(), planes_, velocity_);
    queue.launch(fill_dye, dye_.extent(), dye_, Vec4{0});
}

void Simulation::step(Queue& queue, float seconds, const Physics& physics, const Brushes& brushes) {
    // Advect the velocity, and add the forces.
    const Extent cells = velocity_.extent();
    const auto flow = filtered(velocity_, wrapping);
    queue.launch(trace_velocity, cells, flow, velocity_, seconds, velocity_guess_, curl_);
    queue.launch(push_velocity, cells, velocity_, filtered(velocity_guess_, wrapping),
                 velocity_guess_, curl_, physics.confinement, brushes, seconds, planes_);

    // Remove the divergence. The FFT runs in our queue, between our kernels, so nothing waits.
    fft_.forward(queue, planes_, spectrum_);
    queue.launch(project_waves, fft_.spectrum_extent(), spectrum_, physics.viscosity * seconds,
                 physics.drag * seconds);
    fft_.inverse(queue, spectrum_, planes_);
    queue.launch(join_velocity, cells, planes_, velocity_);

    // Advect the dye.
    queue.launch(trace_dye, dye_.extent(), flow, filtered(dye_, wrapping), seconds, dye_guess_);
    queue.launch(carry_dye, dye_.extent(), flow, dye_, filtered(dye_guess_, wrapping), dye_guess_,
                 std::exp(-physics.fade * seconds), brushes, seconds, next_dye_);
    std::swap(dye_, next_dye_);
}

double Simulation::kinetic_energy(Queue& queue) const {
    double sum = 0;
    for (const Vec2 velocity : queue.download(velocity_)) sum += dot(velocity, velocity);
    return sum / 2 / double(velocity_.extent().count());
}

} // namespace fluid
