// DLPack's binary layout. Debian 12's dlpack.h lacks the versioned form, which NumPy 2 needs.
#pragma once

#include <cstdint>

namespace baton::python::dlpack {

enum class DeviceType : std::int32_t { cpu = 1, cuda = 2, pinned = 3, managed = 13 };
enum class TypeCode : std::uint8_t { integer, natural, floating, bfloat = 4, complex, boolean };

struct Tensor {
    void* data;
    DeviceType device_type;
    std::int32_t device, rank;
    TypeCode code;
    std::uint8_t bits;
    std::uint16_t lanes;
    std::int64_t* shape;
    std::int64_t* strides; ///< In elements. Null means compact.
    std::uint64_t byte_offset;
};

struct Legacy {
    static constexpr const char *name = "dltensor", *used_name = "used_dltensor";

    Tensor tensor{};
    void* owner = nullptr;
    void (*deleter)(Legacy*) = nullptr;
};

struct Versioned {
    static constexpr const char *name = "dltensor_versioned",
                                *used_name = "used_dltensor_versioned";

    std::uint32_t major = 1, minor = 0;
    void* owner = nullptr;
    void (*deleter)(Versioned*) = nullptr;
    std::uint64_t flags = 0;
    Tensor tensor{};
};

} // namespace baton::python::dlpack
