// Transforms one axis after another, with the lines of each shared among threads. KISS FFT's own
// real and multi-dimensional plans take only even widths, and use one thread.
#include <baton/algorithms/detail/fft/fft_backend.hpp>

#include <kiss_fft.h>

#include <algorithm>
#include <complex>
#include <numbers>

// Declared here because other compilers and linters cannot parse gcc's <omp.h>.
extern "C" int omp_get_max_threads();

namespace baton::detail {
namespace {

using Complex = std::complex<float>;

/// KISS FFT's forward transform of one length. Threads may share it.
class KissPlan {
public:
    explicit KissPlan(Index length) {
        std::size_t bytes = 0;
        kiss_fft_alloc(int(length), 0, nullptr, &bytes);
        state_.resize(divide_up(bytes, sizeof(std::max_align_t)));
        plan_ = kiss_fft_alloc(int(length), 0, state_.data(), &bytes);
    }
    KissPlan(const KissPlan&) = delete;
    KissPlan& operator=(const KissPlan&) = delete;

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
class LineFft {
public:
    explicit LineFft(Index length)
        : length_(length), padded_(padded_length(length)), kiss_(padded_) {
        if (padded_ == length_) return;
        std::vector<Complex> taps(padded_);
        for (Index i = 0; i < length; ++i) {
            const double angle_over_pi = double(i * i % (2 * length)) / double(length);
            chirp_.emplace_back(std::polar(1.0, -std::numbers::pi * angle_over_pi));
            taps[i] = taps[(padded_ - i) % padded_] = conj(chirp_[i]) / float(padded_);
        }
        response_.resize(padded_);
        kiss_(taps.data(), response_.data());
    }

    Index length() const { return length_; }
    Index work_size() const { return 2 * padded_; }

    /// `line` has `work_size()` elements and starts with the input. All may be overwritten. Returns
    /// where in them the result is.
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
    KissPlan kiss_;
    std::vector<Complex> chirp_, response_;
};

class CpuFft final : public FftBackend {
public:
    CpuFft(const FftOptions& options, bool real)
        : x_(options.extent.width), y_(options.extent.height), z_(options.extent.depth),
          real_(real), spectrum_width_(real ? x_.length() / 2 + 1 : x_.length()),
          rows_(y_.length() * z_.length() * options.batch),
          work_size_(std::max({x_.work_size(), y_.work_size(), z_.work_size()})),
          workers_(std::min(Index(omp_get_max_threads()), rows_)) {}

    Index scratch_bytes() const override { return workers_ * work_size_ * sizeof(Complex); }

    void run(Queue& /*queue*/, void* scratch, void* from, void* to, bool inverse) override {
        auto* const work = static_cast<Complex*>(scratch);
        if (real_ && inverse) {
            transform_y_and_z(work, static_cast<Complex*>(from), true);
            rows_to_real(work, static_cast<Complex*>(from), static_cast<float*>(to));
            return;
        }
        auto* const spectrum = static_cast<Complex*>(to);
        if (real_)
            rows_from_real(work, static_cast<float*>(from), spectrum);
        else
            transform_axis(work, x_, 1, static_cast<Complex*>(from), spectrum, inverse);
        transform_y_and_z(work, spectrum, inverse);
    }

private:
    template <class Job> void each_line(Complex* work, Index lines, const Job& job) const {
#pragma omp parallel for if (workers_ > 1)
        for (Index worker = 0; worker < workers_; ++worker)
            for (Index i = lines * worker / workers_; i < lines * (worker + 1) / workers_; ++i)
                job(i, work + worker * work_size_);
    }

    /// An inverse is the forward transform with its input and output conjugated.
    void transform_axis(Complex* work, const LineFft& axis, Index stride, const Complex* from,
                        Complex* to, bool inverse) const {
        const Index length = axis.length();
        const auto conj_if_inverse = [=](Complex value) { return inverse ? conj(value) : value; };
        each_line(work, rows_ * spectrum_width_ / length, [&](Index number, Complex* line) {
            const Index start = number / stride * stride * length + number % stride;
            for (Index i = 0; i < length; ++i) line[i] = conj_if_inverse(from[start + i * stride]);
            const Complex* const result = axis(line);
            for (Index i = 0; i < length; ++i) to[start + i * stride] = conj_if_inverse(result[i]);
        });
    }

    void transform_y_and_z(Complex* work, Complex* data, bool inverse) const {
        if (y_.length() > 1) transform_axis(work, y_, spectrum_width_, data, data, inverse);
        if (z_.length() > 1)
            transform_axis(work, z_, spectrum_width_ * y_.length(), data, data, inverse);
    }

    void rows_from_real(Complex* work, const float* from, Complex* to) const {
        each_line(work, rows_, [&](Index row, Complex* line) {
            std::copy_n(from + row * x_.length(), x_.length(), line);
            std::copy_n(x_(line), spectrum_width_, to + row * spectrum_width_);
        });
    }

    void rows_to_real(Complex* work, const Complex* from, float* to) const {
        const Index width = x_.length();
        each_line(work, rows_, [&](Index row, Complex* line) {
            const Complex* const half = from + row * spectrum_width_;
            for (Index i = 0; i < width; ++i)
                line[i] = i < spectrum_width_ ? conj(half[i]) : half[width - i];
            const Complex* const result = x_(line);
            for (Index i = 0; i < width; ++i) to[row * width + i] = result[i].real();
        });
    }

    LineFft x_, y_, z_;
    bool real_;
    Index spectrum_width_;
    Index rows_, work_size_, workers_;
};

} // namespace

std::unique_ptr<FftBackend> plan_cpu_fft(const FftOptions& options, bool real) {
    return std::make_unique<CpuFft>(options, real);
}

} // namespace baton::detail
