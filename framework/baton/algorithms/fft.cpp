#include <baton/algorithms/fft.hpp>

#include <baton/algorithms/detail/fft/fft_backend.hpp>
#include <baton/core/error.hpp>

#include <fmt/core.h>

#include <cstdint>
#include <limits>

namespace baton {
namespace {

FftOptions checked(FftOptions options) {
    // cuFFT and KISS FFT count with ints, and a prime length is padded to some four times itself.
    constexpr Index most = std::numeric_limits<int>::max(), longest = Index{1} << 27;
    const auto [width, height, depth] = options.extent;
    const auto refuse = [&](std::string_view rule) {
        throw Error{Errc::bad_argument, "plan", options.label,
                    fmt::format("it is {}x{}x{} in a batch of {}, and {}", width, height, depth,
                                options.batch, rule)};
    };
    if (width < 2 || options.extent.empty() || options.batch == 0)
        refuse("the least is 2x1x1 in a batch of 1");
    if (width > longest || height > longest || depth > longest)
        refuse(fmt::format("the limit is {} along an axis", longest));
    if (options.batch > most / width / height / depth)
        refuse(fmt::format("the limit is {} elements in all", most));
    return options;
}

template <class T>
Span<T> checked(const Queue& queue, const Elements<T>& elements, std::string_view action,
                const Extent& each, Index batch) {
    const Span<T> span = detail::unwrap<Span<T>>(queue.device(), elements);
    if (span.size() != each.count() * batch)
        throw Error{Errc::size_mismatch, action, elements.label,
                    fmt::format("it has {} elements, and must have {}: {}x{}x{} in a batch of {}",
                                span.size(), each.count() * batch, each.width, each.height,
                                each.depth, batch)};
    if (reinterpret_cast<std::uintptr_t>(span.data()) % alignof(Vec2) != 0)
        throw Error{Errc::bad_argument, action, elements.label,
                    "it must start at a multiple of 8 bytes"};
    return span;
}

template <class A, class B> bool overlap(Span<A> a, Span<B> b) {
    const auto first = reinterpret_cast<std::uintptr_t>(a.data());
    const auto second = reinterpret_cast<std::uintptr_t>(b.data());
    return first < second + b.size() * sizeof(B) && second < first + a.size() * sizeof(A);
}

} // namespace

namespace detail {

FftPlan::FftPlan(const Device& device, FftOptions options, bool real)
    : options_(checked(std::move(options))),
      spectrum_extent_(real ? extent().width / 2 + 1 : extent().width, extent().height,
                       extent().depth),
      backend_(device.backend() == Backend::cuda ? plan_cuda_fft(device, options_, real)
                                                 : plan_cpu_fft(options_, real)),
      // At least one byte, since a `Replay` identifies a plan by this address.
      scratch_(device, backend_->scratch_bytes() + 1, options_.label) {}

FftPlan::FftPlan(FftPlan&&) noexcept = default;
FftPlan& FftPlan::operator=(FftPlan&&) noexcept = default;
FftPlan::~FftPlan() = default;

template <class From, class To>
void FftPlan::run(Queue& queue, const Elements<From>& from, const Elements<To>& to, bool inverse) {
    check_present(backend_ != nullptr, "a Fourier transform");
    const auto scratch = unwrap<Span<Uint8>>(queue.device(), scratch_);
    const Span<From> input =
        checked(queue, from, "transform", inverse ? spectrum_extent_ : extent(), batch());
    const Span<To> output =
        checked(queue, to, "transform into", inverse ? extent() : spectrum_extent_, batch());
    void* const source = const_cast<std::remove_const_t<From>*>(input.data());
    const bool in_place = sizeof(From) == sizeof(To) && source == output.data();
    if (!in_place && overlap(input, output))
        throw Error{Errc::bad_argument, "transform into", to.label, "it overlaps the input"};

    const auto stage = queue.time(options_.label);
    backend_->run(queue, scratch.data(), source, output.data(), inverse);
}

} // namespace detail

void ComplexFft::forward(Queue& queue, Elements<const Vec2> from, Elements<Vec2> to) {
    run<const Vec2, Vec2>(queue, from, to, false);
}

void ComplexFft::inverse(Queue& queue, Elements<const Vec2> from, Elements<Vec2> to) {
    run<const Vec2, Vec2>(queue, from, to, true);
}

void RealFft::forward(Queue& queue, Elements<const float> values, Elements<Vec2> spectrum) {
    run<const float, Vec2>(queue, values, spectrum, false);
}

void RealFft::inverse(Queue& queue, Elements<Vec2> spectrum, Elements<float> values) {
    run<Vec2, float>(queue, spectrum, values, true);
}

} // namespace baton
