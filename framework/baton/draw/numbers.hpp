// Numbers of a type that is known only at run time, as kernels read them.
#pragma once

#include <baton/kernel/pixel.hpp>

namespace baton::detail {

enum class NumberKind : Uint8 { floating, signed_integer, unsigned_integer };

struct Numbers {
    const Uint8* data = nullptr;
    Index stride = 0; ///< Bytes from one element to the next.
    NumberKind kind = NumberKind::floating;
    Uint8 bytes = 0; ///< Of one number.

    /// The number that lies `offset` bytes in.
    BATON_FN double at(Index offset) const {
        switch (kind) {
        case NumberKind::signed_integer: return read<Int8, Int16, Int32, long long>(offset);
        case NumberKind::unsigned_integer: return read<Uint8, Uint16, Uint32, Uint64>(offset);
        case NumberKind::floating: break;
        }
        return bytes == 4 ? as<float>(offset) : bytes == 8 ? as<double>(offset) : as<Half>(offset);
    }

private:
    template <class T> BATON_FN double as(Index offset) const {
        return double(*reinterpret_cast<const T*>(data + offset));
    }
    template <class One, class Two, class Four, class Eight>
    BATON_FN double read(Index offset) const {
        if (bytes > 2) return bytes == 4 ? as<Four>(offset) : as<Eight>(offset);
        return bytes == 1 ? as<One>(offset) : as<Two>(offset);
    }
};

} // namespace baton::detail
