// The few types and signatures of nvJPEG are declared here, so that the build needs none of it.
#include <baton/io/internal/cuda/nvjpeg.hpp>

#include <baton/core/error.hpp>
#include <baton/cuda/internal/toolkit.hpp>

#include <fmt/core.h>

namespace baton::detail {

struct NvjpegImage {
    std::array<const void*, 4> channels;
    std::array<std::size_t, 4> pitches;
};

namespace {

constexpr int chroma_444 = 0, chroma_420 = 2, interleaved_rgb = 5;

void check_nvjpeg(int status, Errc code = Errc::driver_failed) {
    if (status != 0)
        throw Error{code, "encode a JPEG", "", fmt::format("nvJPEG gave status {}", status)};
}

} // namespace

struct NvjpegEncoder::Library {
    /// Converts to any function of the library.
    struct Symbol {
        const SharedLibrary& library;
        const char* name;

        template <class Function> operator Function*() const {
            if (auto* const function = library.find<Function*>(name)) return function;
            throw Error{Errc::unavailable, "open nvJPEG", "", fmt::format("it lacks {}", name)};
        }
    };
    Symbol find(const char* name) const { return {library, name}; }

    SharedLibrary library =
        cuda::internal::open_from_toolkit(
            {"nvJPEG",
             {fmt::format("libnvjpeg.so.{}", CUDA_VERSION / 1000)},
             {},
             "install the CUDA toolkit's nvJPEG, or set CUDA_HOME to its folder"})
            .library;
    int (*create)(void**) = find("nvjpegCreateSimple");
    int (*destroy)(void*) = find("nvjpegDestroy");
    int (*create_state)(void*, void**, CUstream) = find("nvjpegEncoderStateCreate");
    int (*destroy_state)(void*) = find("nvjpegEncoderStateDestroy");
    int (*create_parameters)(void*, void**, CUstream) = find("nvjpegEncoderParamsCreate");
    int (*destroy_parameters)(void*) = find("nvjpegEncoderParamsDestroy");
    int (*set_quality)(void*, int, CUstream) = find("nvjpegEncoderParamsSetQuality");
    int (*set_sampling)(void*, int, CUstream) = find("nvjpegEncoderParamsSetSamplingFactors");
    int (*encode)(void*, void*, void*, const NvjpegImage*, int, int, int,
                  CUstream) = find("nvjpegEncodeImage");
    int (*retrieve)(void*, void*, char*, std::size_t*,
                    CUstream) = find("nvjpegEncodeRetrieveBitstream");
};

NvjpegEncoder::NvjpegEncoder(const cuda::Stream& stream)
    : stream_(stream), library_(std::make_unique<Library>()), handle_(nullptr, library_->destroy),
      state_(nullptr, library_->destroy_state), parameters_(nullptr, library_->destroy_parameters) {
    const cuda::Context::Scope current{stream.context()};
    void* made = nullptr;
    check_nvjpeg(library_->create(&made), Errc::unavailable);
    handle_.reset(made);
    check_nvjpeg(library_->create_state(handle_.get(), &made, stream.handle()), Errc::unavailable);
    state_.reset(made);
    check_nvjpeg(library_->create_parameters(handle_.get(), &made, stream.handle()),
                 Errc::unavailable);
    parameters_.reset(made);
}

NvjpegEncoder::~NvjpegEncoder() {
    const cuda::Context::Scope current{stream_.context(), std::nothrow};
    parameters_.reset();
    state_.reset();
    handle_.reset();
}

std::string NvjpegEncoder::encode(const void* rgb, IVec2 size, int quality) {
    const cuda::Context::Scope current{stream_.context()};
    CUstream stream = stream_.handle();
    if (quality != quality_) {
        check_nvjpeg(library_->set_quality(parameters_.get(), quality, stream));
        check_nvjpeg(library_->set_sampling(parameters_.get(),
                                            quality >= 90 ? chroma_444 : chroma_420, stream));
        quality_ = quality;
    }
    const NvjpegImage image{{rgb}, {3 * std::size_t(size.x)}};
    check_nvjpeg(library_->encode(handle_.get(), state_.get(), parameters_.get(), &image,
                                  interleaved_rgb, size.x, size.y, stream));
    stream_.synchronize();
    std::size_t length = 0;
    check_nvjpeg(library_->retrieve(handle_.get(), state_.get(), nullptr, &length, stream));
    std::string bytes(length, 0);
    check_nvjpeg(library_->retrieve(handle_.get(), state_.get(), bytes.data(), &length, stream));
    stream_.synchronize();
    return bytes;
}

} // namespace baton::detail
