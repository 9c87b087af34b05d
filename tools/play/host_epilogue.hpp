// What the host compiler reads after a play file: the library's one entry point.

// Placeholders for kernels that the file does not define. `::paint` finds a name through a
// using-directive only if the global namespace has none of its own.
namespace baton_absent {
constexpr decltype(nullptr) paint{}, evolve{};
}
using namespace baton_absent;

template <class Found> baton::detail::KernelCode baton_code_of(const Found& /*no_kernel*/) {
    return {};
}

/// For a kernel with the wrong parameters, the result has a name but no host loop.
template <class Signature>
baton::detail::KernelCode baton_code_of(const baton::Kernel<Signature>& kernel) {
    if constexpr (baton::detail::same<Signature, baton::detail::PlaySignature>) return kernel.code;
    return {"", nullptr, nullptr};
}

extern "C" [[gnu::visibility("default")]] void baton_describe(baton::detail::HostPlay* play) {
    *play = {baton_code_of(::paint), baton_code_of(::evolve), baton::detail::HostSlider::last,
             &baton_bad_index};
}
