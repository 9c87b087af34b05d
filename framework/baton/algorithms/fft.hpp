// Fourier transforms on a queue: cuFFT on CUDA and KISS FFT on the CPU, with one layout and scale.
//
// A complex number is a `Vec2`: x is real and y imaginary. Arrays lie as in a `Buffer`, x fastest,
// and a batch is whole arrays one after another, unpadded. `forward` has exp(-i...) and `inverse`
// exp(+i...). Neither divides, so one after the other multiplies by `extent().count()`.
//
// A plan holds its scratch memory. So a call never waits and can be part of a `Replay`, and a plan
// serves one queue at a time.
#pragma once

#include <baton/algorithms/arrays.hpp>

namespace baton {

struct FftOptions {
    /// Of one array: `1000`, `{640, 480}` or `{64, 64, 64}`. Any size with a width of 2 or more.
    Extent extent;
    /// How many arrays each call transforms.
    Index batch = 1;
    std::string label = "fft";
};

namespace detail {

class FftBackend;

/// cuFFT's version, such as 12001. Throws `unavailable` if cuFFT does not open. Only a build with
/// CUDA defines it.
int cufft_version();

class FftPlan {
public:
    FftPlan(FftPlan&&) noexcept;
    FftPlan& operator=(FftPlan&&) noexcept;
    ~FftPlan();

    const Extent& extent() const { return options_.extent; }
    /// The size of one array's spectrum. For real values, it has only x from 0 to width / 2.
    const Extent& spectrum_extent() const { return spectrum_extent_; }
    Index batch() const { return options_.batch; }
    /// Lets a `Replay` take it as an argument.
    Linear<const Uint8> lend() const { return scratch_.lend(); }

protected:
    FftPlan(const Device& device, FftOptions options, bool real);

    template <class From, class To>
    void run(Queue& queue, const Elements<From>& from, const Elements<To>& to, bool inverse);

private:
    FftOptions options_;
    Extent spectrum_extent_;
    std::unique_ptr<FftBackend> backend_;
    Buffer<Uint8> scratch_;
};

} // namespace detail

/// Complex values to and from their spectrum. `from` and `to` may be one buffer.
class ComplexFft : public detail::FftPlan {
public:
    /// Throws `unavailable` on CUDA if cuFFT is not installed.
    ComplexFft(const Device& device, FftOptions options)
        : FftPlan(device, std::move(options), false) {}

    void forward(Queue& queue, Elements<const Vec2> from, Elements<Vec2> to);
    void inverse(Queue& queue, Elements<const Vec2> from, Elements<Vec2> to);
};

/// Real values to and from half of their spectrum; the other half is its mirrored conjugate.
class RealFft : public detail::FftPlan {
public:
    /// Throws `unavailable` on CUDA if cuFFT is not installed.
    RealFft(const Device& device, FftOptions options) : FftPlan(device, std::move(options), true) {}

    void forward(Queue& queue, Elements<const float> values, Elements<Vec2> spectrum);
    /// Overwrites the spectrum. It must be one that real values can have: where it holds both k
    /// and -k (at x = 0, and x = width / 2 of an even width), they are conjugates.
    void inverse(Queue& queue, Elements<Vec2> spectrum, Elements<float> values);
};

} // namespace baton
