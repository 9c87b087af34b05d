// What the host compiler reads after a play file: the library's one entry point.

// A qualified name looks through a using-directive only if the file has nothing of that name.
namespace baton_absent {
constexpr decltype(nullptr) paint{}, evolve{};
}
using namespace baton_absent;

template <class Found> baton::detail::KernelCode baton_code_of(const Found& found) {
    if constexpr (baton::detail::same<Found, baton::Kernel<baton::detail::PlaySignature>>)
        return found.code;
    else
        return {requires {found.code;
}
? "" : nullptr, nullptr, nullptr
}
;
}

extern "C" [[gnu::visibility("default")]] void baton_describe(baton::detail::HostPlay* play) {
    *play = {baton_code_of(::paint), baton_code_of(::evolve), baton::detail::HostSlider::last,
             &baton_bad_index};
}
