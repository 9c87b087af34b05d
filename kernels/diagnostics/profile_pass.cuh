// The kernels' half of a profiled frame. shaders/diagnostics/profile_pass.comp is GL's half.
#pragma once

#include <baton/kernel.hpp>

namespace baton::profile {

/// The pattern that a pass expects in every element, and the one it then writes. 0 skips that step.
struct PatternIds {
    Uint32 expect = 0, write = 0;
};

struct CheckCounters {
    Uint32 wrong;     ///< Elements that did not hold the expected pattern.
    Uint32 completed; ///< Checks that got as far as their last element.
};

struct Pass {
    PatternIds patterns;
    Uint32 element_bytes, last;
    CheckCounters* counters;
};

/// A value that depends on the element's index and the pattern's id. Read as floats or halves it is
/// always a normal number, so no copy may change it.
template <class T> BATON_FN T pattern(Uint32 index, Uint32 pattern_id) {
    const Uint32 mixed = (index * 0x9E3779B1U | 1U) * pattern_id;
    const auto word = [&](Uint32 factor) {
        return ((mixed ^ mixed >> 16U) * factor & 0xBFFFBFFFU) | 0x04000400U;
    };
    if constexpr (sizeof(T) == 16)
        return {word(1), word(3), word(5), word(7)};
    else if constexpr (sizeof(T) == 8)
        return {word(1), word(3)};
    else
        return T(word(1));
}

template <class Read, class Write>
BATON_FN void pass_over(Uint32 index, const Pass& pass, Read read, Write write) {
    using T = decltype(read());
    if (pass.patterns.expect != 0) {
        if (!(read() == pattern<T>(index, pass.patterns.expect)))
            atomic_add(pass.counters->wrong, 1);
        if (index == pass.last) atomic_add(pass.counters->completed, 1);
    }
    if (pass.patterns.write != 0) write(pattern<T>(index, pass.patterns.write));
}

/// Every format is handled as unsigned integers of the same size.
template <class Visit> BATON_FN void with_element(Uint32 bytes, Visit visit) {
    switch (bytes) {
    case 1: return visit(Uint8{});
    case 2: return visit(Uint16{});
    case 4: return visit(Uint32{});
    case 8: return visit(Vec<Uint32, 2>{});
    default: return visit(Vec<Uint32, 4>{});
    }
}

BATON_KERNEL(pass_over_memory, Index i, Uint8* data, Pass pass) {
    with_element(pass.element_bytes, [&](auto kind) {
        using T = decltype(kind);
        T& element = reinterpret_cast<T*>(data)[i];
        pass_over(Uint32(i), pass, [&] { return element; }, [&](T value) { element = value; });
    });
}

BATON_KERNEL(pass_over_surface, Index2 at, Uint64 handle, Pass pass) {
    with_element(pass.element_bytes, [&](auto kind) {
        using T = decltype(kind);
        const Surface<T> image{handle, at.size()};
        pass_over(
            Uint32(at.linear()), pass, [&] { return image.read(at); },
            [&](T value) { image.write(at, value); });
    });
}

/// Takes a time in proportion to `rounds`.
BATON_KERNEL(keep_busy, Index i, Uint32 rounds, CheckCounters* counters) {
    auto state = Uint32(i + 1) + 2 * rounds;
    for (Uint32 step = 0; step < 16 * rounds; ++step) state = (state ^ state >> 15U) * 0x2C1B3C6DU;
    if (state == 0) counters->wrong = 1; // Never true, but it keeps the loop from being removed.
}

} // namespace baton::profile
