// Atomic updates of memory that several elements share. Each returns the value from before.
// They order nothing else, and on a GPU they take 32-bit integers, Uint64, float and double.
#pragma once

#include <baton/kernel/portable.hpp>

namespace baton {

/// Stores `desired` if the value's bits equal those of `expected`.
template <class T>
BATON_FN T atomic_compare_exchange(T& target, detail::Like<T> expected, detail::Like<T> desired) {
#ifdef __CUDA_ARCH__
    const auto exchange = [&]<class Bits>(Bits* bits) {
        return bits_as<T>(atomicCAS(bits, bits_as<Bits>(expected), bits_as<Bits>(desired)));
    };
    if constexpr (sizeof(T) == 4)
        return exchange(reinterpret_cast<Uint32*>(&target));
    else
        return exchange(reinterpret_cast<Uint64*>(&target));
#else
    __atomic_compare_exchange(&target, &expected, &desired, false, __ATOMIC_RELAXED,
                              __ATOMIC_RELAXED);
    return expected;
#endif
}

/// Replaces the value with `change(value)`, trying again if another thread got there first.
template <class T, class Change> BATON_FN T atomic_update(T& target, Change change) {
    T seen;
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == 4)
        seen = bits_as<T>(Uint32{*reinterpret_cast<volatile Uint32*>(&target)});
    else
        seen = bits_as<T>(Uint64{*reinterpret_cast<volatile Uint64*>(&target)});
#else
    __atomic_load(&target, &seen, __ATOMIC_RELAXED);
#endif
    for (;;) {
        const T found = atomic_compare_exchange(target, seen, change(seen));
        // By bits, since not-a-number never equals itself.
        if constexpr (sizeof(T) == 4) {
            if (bits_as<Uint32>(found) == bits_as<Uint32>(seen)) return found;
        } else {
            if (bits_as<Uint64>(found) == bits_as<Uint64>(seen)) return found;
        }
        seen = found;
    }
}

template <class T> BATON_FN T atomic_add(T& target, detail::Like<T> amount) {
#ifdef __CUDA_ARCH__
    if constexpr (requires { atomicAdd(&target, amount); }) return atomicAdd(&target, amount);
#else
    if constexpr (requires { amount % 2; })
        return __atomic_fetch_add(&target, amount, __ATOMIC_RELAXED);
#endif
    else
        return atomic_update(target, [&](T value) { return value + amount; });
}

template <class T> BATON_FN T atomic_min(T& target, detail::Like<T> other) {
#ifdef __CUDA_ARCH__
    if constexpr (requires { atomicMin(&target, other); })
        return atomicMin(&target, other);
    else
#endif
        return atomic_update(target, [&](T value) { return other < value ? other : value; });
}

template <class T> BATON_FN T atomic_max(T& target, detail::Like<T> other) {
#ifdef __CUDA_ARCH__
    if constexpr (requires { atomicMax(&target, other); })
        return atomicMax(&target, other);
    else
#endif
        return atomic_update(target, [&](T value) { return other > value ? other : value; });
}

/// Orders this thread's reads and writes for all others. To pass data on, write it, fence, and set
/// a flag atomically; the thread that finds the flag fences before it reads.
BATON_FN void memory_fence() {
#ifdef __CUDA_ARCH__
    __threadfence();
#else
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

} // namespace baton
