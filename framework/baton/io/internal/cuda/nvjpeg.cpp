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

constexpr int chroma_444 = 0, chroma_420 = 2, planes_as_stored = 1, interleaved_rgb = 5;
constexpr int huffman_on_gpu = 2;

void check_nvjpeg(int status, Errc code = Errc::driver_failed) {
    if (status != 0) throw Error{code, "use nvJPEG", "", fmt::format("it gave status {}", status)};
}

} // namespace

struct Nvjpeg::Library {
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
             cuda::internal::in_either_toolkit("libnvjpeg.so.12", "libnvjpeg.so.13"),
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

    /// Finds and calls a function that is needed only here. Its status is checked.
    template <class... Arguments> void call(const char* name, Arguments... arguments) const {
        int (*const function)(Arguments...) = find(name);
        check_nvjpeg(function(arguments...));
    }
    /// Makes an object with `kind`Create, to be ended with `kind`Destroy.
    template <class... Arguments> Handle make(const std::string& kind, Arguments... first) const {
        void* made = nullptr;
        call((kind + "Create").c_str(), first..., &made);
        return {made, static_cast<int (*)(void*)>(find((kind + "Destroy").c_str()))};
    }
};

struct Nvjpeg::Decoder {
    Decoder(const Library& library, void* handle)
        : method(library.make("nvjpegDecoder", handle, huffman_on_gpu)),
          pinned(library.make("nvjpegBufferPinned", handle, nullptr)),
          on_device(library.make("nvjpegBufferDevice", handle, nullptr)),
          parsed(library.make("nvjpegJpegStream", handle)),
          parameters(library.make("nvjpegDecodeParams", handle)),
          state(nullptr, static_cast<int (*)(void*)>(library.find("nvjpegJpegStateDestroy"))) {
        void* made = nullptr;
        library.call("nvjpegDecoderStateCreate", handle, method.get(), &made);
        state.reset(made);
        library.call("nvjpegStateAttachPinnedBuffer", made, pinned.get());
        library.call("nvjpegStateAttachDeviceBuffer", made, on_device.get());
        library.call("nvjpegDecodeParamsSetOutputFormat", parameters.get(), planes_as_stored);
    }

    Handle method, pinned, on_device, parsed, parameters, state;
};

Nvjpeg::Nvjpeg(const cuda::Stream& stream, const Nvjpeg* sibling)
    : stream_(stream), library_(std::make_unique<Library>()),
      state_(nullptr, library_->destroy_state), parameters_(nullptr, library_->destroy_parameters) {
    const cuda::Context::Scope current{stream.context()};
    void* made = nullptr;
    if (!sibling) check_nvjpeg(library_->create(&made), Errc::unavailable);
    handle_ = sibling ? sibling->handle_ : std::shared_ptr<void>{made, library_->destroy};
    check_nvjpeg(library_->create_state(handle_.get(), &made, stream.handle()), Errc::unavailable);
    state_.reset(made);
    check_nvjpeg(library_->create_parameters(handle_.get(), &made, stream.handle()),
                 Errc::unavailable);
    parameters_.reset(made);
}

Nvjpeg::~Nvjpeg() {
    const cuda::Context::Scope current{stream_.context(), std::nothrow};
    decoder_.reset();
    parameters_.reset();
    state_.reset();
    handle_.reset();
}

std::string Nvjpeg::encode(const void* rgb, IVec2 size, int quality) {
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

void Nvjpeg::decode(std::string_view file, const std::array<Span2<Uint8>, 3>& planes) {
    const cuda::Context::Scope current{stream_.context()};
    if (!decoder_) decoder_ = std::make_unique<Decoder>(*library_, handle_.get());
    NvjpegImage image{{planes[0].data(), planes[1].data(), planes[2].data()},
                      {planes[0].pitch(), planes[1].pitch(), planes[2].pitch()}};
    library_->call("nvjpegJpegStreamParse", handle_.get(), file.data(), file.size(), 0, 0,
                   decoder_->parsed.get());
    library_->call("nvjpegDecodeJpeg", handle_.get(), decoder_->method.get(), decoder_->state.get(),
                   decoder_->parsed.get(), &image, decoder_->parameters.get(), stream_.handle());
    stream_.synchronize();
}

} // namespace baton::detail
