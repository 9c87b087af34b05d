// cuFFT adopts whichever context is current, so ours is made current to plan, run and destroy.
#include <baton/algorithms/detail/fft/fft_backend.hpp>

#include <baton/algorithms/detail/fft/cufft.hpp>
#include <baton/cuda/stream.hpp>

#include <algorithm>

namespace baton::detail {
namespace {

class CufftPlan {
public:
    CufftPlan(const Cufft& cufft, const Device& device, std::string_view label)
        : destroy_(cufft.Destroy), context_(device.cuda().share()) {
        Cufft::check(cufft.Create(&plan_), "plan", label);
    }
    CufftPlan(const CufftPlan&) = delete;
    CufftPlan& operator=(const CufftPlan&) = delete;
    ~CufftPlan() {
        if (const cuda::Context::Scope current{context_, std::nothrow}) destroy_(plan_);
    }

    int get() const { return plan_; }

private:
    int (*destroy_)(int);
    cuda::Context context_;
    int plan_ = 0;
};

class CudaFft final : public FftBackend {
public:
    CudaFft(const Device& device, const FftOptions& options, bool real) : label_(options.label) {
        const cuda::Context::Scope current{device.cuda()};
        std::vector<int> sizes; // The slowest axis comes first.
        for (const Index size : {options.extent.depth, options.extent.height, options.extent.width})
            if (size > 1) sizes.push_back(int(size));

        const auto make = [&](Cufft::Type type) {
            auto plan = std::make_unique<CufftPlan>(cufft_, device, label_);
            std::size_t bytes = 0;
            Cufft::check(cufft_.SetAutoAllocation(plan->get(), 0), "plan", label_);
            Cufft::check(cufft_.MakePlanMany(plan->get(), int(sizes.size()), sizes.data(), nullptr,
                                             1, 0, nullptr, 1, 0, type, int(options.batch), &bytes),
                         "plan", label_);
            scratch_bytes_ = std::max(scratch_bytes_, bytes);
            return plan;
        };
        main_ = make(real ? Cufft::real_to_complex : Cufft::complex_to_complex);
        if (real) to_real_ = make(Cufft::complex_to_real);
    }

    Index scratch_bytes() const override { return scratch_bytes_; }

    void run(Queue& queue, void* scratch, void* from, void* to, bool inverse) override {
        const cuda::Context::Scope current{queue.device().cuda()};
        const auto check = [&](int result) { Cufft::check(result, "run", label_); };
        const int plan = (to_real_ && inverse ? to_real_ : main_)->get();
        QueueBackend& backend = queue.implementation();
        check(cufft_.SetStream(plan, backend.stream()->handle()));
        check(cufft_.SetWorkArea(plan, scratch));
        backend.submit([&] {
            if (to_real_)
                check((inverse ? cufft_.ExecC2R : cufft_.ExecR2C)(plan, from, to));
            else
                check(cufft_.ExecC2C(plan, from, to, inverse ? 1 : -1));
        });
    }

private:
    Cufft cufft_;
    std::string label_;
    std::size_t scratch_bytes_ = 0;
    std::unique_ptr<CufftPlan> main_, to_real_;
};

} // namespace

std::unique_ptr<FftBackend> plan_cuda_fft(const Device& device, const FftOptions& options,
                                          bool real) {
    return std::make_unique<CudaFft>(device, options, real);
}

} // namespace baton::detail
