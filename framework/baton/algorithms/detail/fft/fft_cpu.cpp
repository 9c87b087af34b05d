// One axis after another, with the lines of each shared among threads. KISS FFT's own real and
// many-dimensional plans take only even widths, and one thread.
#include <baton/algorithms/detail/fft/fft_backend.hpp>

#include <kiss_fft.h>

#include <algorithm>
#include <complex>
#include <numbers>

// From <omp.h>, whose gcc copy other compilers and linters cannot read.
extern "C" int omp_get_max_threads();

namespace baton::detail {
namespace {

using Complex = std::complex<float>;

/// KISS FFT's forward transform of one length. Threads may share it.
class Kiss {
public:
    explicit Kiss(Index length) {
        std::size_t bytes = 0;
        kiss_fft_alloc(int(length), 0, nullptr, &bytes);
        state_.resize(divide_up(bytes, sizeof(std::max_align_t)));
        plan_ = kiss_fft_alloc(int(length), 0, state_.data(), &bytes);
    }
    Kiss(const Kiss&) = delete;
    Kiss& operator=(const Kiss&) = delete;

    void operator()(const Complex* from, Complex* to) const {
        kiss_fft(plan_, reinterpret_cast<const kiss_fft_cpx*>(from),
                 reinterpret_cast<kiss_fft_cpx*>(to));
    }

private:
    std::vector<std::max_align_t> state_;
    kiss_fft_cfg plan_;
};

/// KISS FFT's time grows with a length's prime factors. A length with a large one is done as a
/// convolution with a chirp (Bluestein's method), which can be padded to a length that suits.
Index padded_length(Index length) {
    Index rest = length;
    for (Index factor = 2; factor < 32; ++factor)
        while (rest % factor == 0) rest /= factor;
    return rest == 1 ? length : Index(kiss_fft_next_fast_size(int(2 * length - 1)));
}

/// The forward transform of a line of any length.
class Line {
public:
    explicit Line(Index length) : length_(length), padded_(padded_length(length)), kiss_(padded_) {
        if (padded_ == length_) return;
        std::vector<Complex> taps(padded_);
        for (Index i = 0; i < length; ++i) {
            const double half_turns = double(i * i % (2 * length)) / double(length);
            chirp_.emplace_back(std::polar(1.0, -std::numbers::pi * half_turns));
            taps[i] = taps[(padded_ - i) % padded_] = conj(chirp_[i]) / float(padded_);
        }
        response_.resize(padded_);
        kiss_(taps.data(), response_.data());
    }

    Index length() const { return length_; }
    Index room() const { return 2 * padded_; }

    /// Overwrites `room()` elements that start with the input, and says where the result is.
    const Complex* operator()(Complex* line) const {
        Complex* const other = line + padded_;
        if (chirp_.empty()) {
            kiss_(line, other);
            return other;
        }
        for (Index i = 0; i < length_; ++i) line[i] *= chirp_[i];
        std::fill(line + length_, other, Complex{});
        kiss_(line, other);
        for (Index i = 0; i < padded_; ++i) other[i] = conj(other[i] * response_[i]);
        kiss_(other, line);
        for (Index i = 0; i < length_; ++i) line[i] = conj(line[i]) * chirp_[i];
        return line;
    }

private:
    Index length_, padded_;
    Kiss kiss_;
    std::vector<Complex> chirp_, response_;
};

class CpuFft final : public FftBackend {
public:
    CpuFft(const FftOptions& options, bool real)
        : x_(options.extent.width), y_(options.extent.height), z_(options.extent.depth),
          real_(real), kept_(real ? x_.length() / 2 + 1 : x_.length()),
          rows_(y_.length() * z_.length() * options.batch),
          room_(std::max({x_.room(), y_.room(), z_.room()})),
          workers_(std::min(Index(omp_get_max_threads()), rows_)) {}

    Index scratch_bytes() const override { return workers_ * room_ * sizeof(Complex); }

    void run(Queue& /*queue*/, void* scratch, void* from, void* to, bool inverse) override {
        auto* const room = static_cast<Complex*>(scratch);
        if (real_ && inverse) {
            columns(room, static_cast<Complex*>(from), true);
            rows_to_real(room, static_cast<Complex*>(from), static_cast<float*>(to));
            return;
        }
        auto* const spectrum = static_cast<Complex*>(to);
        if (real_)
            rows_from_real(room, static_cast<float*>(from), spectrum);
        else
            along(room, x_, 1, static_cast<Complex*>(from), spectrum, inverse);
        columns(room, spectrum, inverse);
    }

private:
    template <class Job> void each_line(Complex* room, Index lines, const Job& job) const {
#pragma omp parallel for if (workers_ > 1)
        for (Index worker = 0; worker < workers_; ++worker)
            for (Index i = lines * worker / workers_; i < lines * (worker + 1) / workers_; ++i)
                job(i, room + worker * room_);
    }

    /// An inverse is the forward transform with its input and output conjugated.
    void along(Complex* room, const Line& axis, Index stride, const Complex* from, Complex* to,
               bool inverse) const {
        const Index length = axis.length();
        const auto turned = [=](Complex value) { return inverse ? conj(value) : value; };
        each_line(room, rows_ * kept_ / length, [&](Index number, Complex* line) {
            const Index start = number / stride * stride * length + number % stride;
            for (Index i = 0; i < length; ++i) line[i] = turned(from[start + i * stride]);
            const Complex* const result = axis(line);
            for (Index i = 0; i < length; ++i) to[start + i * stride] = turned(result[i]);
        });
    }

    void columns(Complex* room, Complex* data, bool inverse) const {
        if (y_.length() > 1) along(room, y_, kept_, data, data, inverse);
        if (z_.length() > 1) along(room, z_, kept_ * y_.length(), data, data, inverse);
    }

    void rows_from_real(Complex* room, const float* from, Complex* to) const {
        each_line(room, rows_, [&](Index row, Complex* line) {
            std::copy_n(from + row * x_.length(), x_.length(), line);
            std::copy_n(x_(line), kept_, to + row * kept_);
        });
    }

    void rows_to_real(Complex* room, const Complex* from, float* to) const {
        const Index width = x_.length();
        each_line(room, rows_, [&](Index row, Complex* line) {
            const Complex* const half = from + row * kept_;
            for (Index i = 0; i < width; ++i) line[i] = i < kept_ ? conj(half[i]) : half[width - i];
            const Complex* const result = x_(line);
            for (Index i = 0; i < width; ++i) to[row * width + i] = result[i].real();
        });
    }

    Line x_, y_, z_;
    bool real_;
    Index kept_; ///< The width of a spectrum.
    Index rows_, room_, workers_;
};

} // namespace

std::unique_ptr<FftBackend> plan_cpu_fft(const FftOptions& options, bool real) {
    return std::make_unique<CpuFft>(options, real);
}

} // namespace baton::detail
