#include "exchange.hpp"

#include "dlpack.hpp"

#include <baton/core/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <climits>

namespace baton::python {
namespace {

struct KindNames {
    NumberKind kind;
    dlpack::TypeCode code;
    char letter;              ///< NumPy's.
    std::string_view formats; ///< Those of the buffer protocol.
    std::string_view name;
    int sizes; ///< In bytes, as a set of bits.
};

constexpr auto kinds = std::to_array<KindNames>({
    {NumberKind::floating, dlpack::TypeCode::floating, 'f', "efdg", "float", 2 | 4 | 8},
    {NumberKind::bfloat, dlpack::TypeCode::bfloat, 0, "", "bfloat", 2},
    {NumberKind::boolean, dlpack::TypeCode::boolean, 'b', "?", "bool", 1},
    {NumberKind::signed_integer, dlpack::TypeCode::integer, 'i', "bhilqn", "int", 1 | 2 | 4 | 8},
    {NumberKind::unsigned_integer, dlpack::TypeCode::natural, 'u', "BHILQN", "uint", 1 | 2 | 4 | 8},
});

const KindNames& names_of(NumberType type) {
    return *std::ranges::find(kinds, type.kind, &KindNames::kind);
}

/// `found` may be the end of `kinds`, and then `given` describes the type.
NumberType checked_type(const KindNames* found, int bits, std::string_view given) {
    if (found != kinds.end() && bits % 8 == 0 && std::has_single_bit(unsigned(bits)) &&
        (found->sizes & bits / 8) != 0)
        return {found->kind, bits / 8};
    throw py::type_error{fmt::format(
        "its type is {}; use bool, an integer of 8 to 64 bits, float16, bfloat16, float32 or "
        "float64",
        found == kinds.end() ? std::string{given} : fmt::format("{}{}", found->name, bits))};
}

template <class Managed> const dlpack::Tensor* consume(py::handle capsule, Tensor& into) {
    if (!PyCapsule_IsValid(capsule.ptr(), Managed::name)) return nullptr;
    auto* const managed = static_cast<Managed*>(PyCapsule_GetPointer(capsule.ptr(), Managed::name));
    PyCapsule_SetName(capsule.ptr(), Managed::used_name);
    into.owner = {managed, [](Managed* used) {
                      const py::error_scope pending; // A deleter may run Python code.
                      if (used->deleter) used->deleter(used);
                  }};
    if constexpr (requires { managed->major; })
        if (managed->major != 1)
            throw py::type_error{fmt::format("it has DLPack {}, and Baton 1", managed->major)};
    return &managed->tensor;
}

Tensor from_capsule(py::handle capsule) {
    using enum dlpack::DeviceType;
    Tensor tensor;
    const dlpack::Tensor* from = consume<dlpack::Versioned>(capsule, tensor);
    if (!from) from = consume<dlpack::Legacy>(capsule, tensor);
    if (!from) throw py::type_error{"its __dlpack__ gave no unused DLPack capsule"};
    if (from->rank < 0 || from->rank > 64 || (from->rank > 0 && !from->shape))
        throw py::value_error{"its DLPack capsule has no valid shape"};
    if (from->device_type == cuda || from->device_type == managed)
        tensor.gpu = from->device;
    else if (from->device_type != cpu && from->device_type != pinned)
        throw py::value_error{fmt::format("it is on DLPack's device type {}; move it to the CPU or "
                                          "a CUDA GPU",
                                          int(from->device_type))};
    tensor.type = checked_type(
        from->lanes == 1 ? std::ranges::find(kinds, from->code, &KindNames::code) : kinds.end(),
        from->bits,
        from->code == dlpack::TypeCode::complex
            ? fmt::format("complex{}", from->bits)
            : fmt::format("DLPack's code {}, of {}x{} bits", int(from->code), from->lanes,
                          from->bits));
    tensor.address = from->data ? reinterpret_cast<Index>(from->data) + from->byte_offset : 0;
    tensor.shape.assign(from->shape, from->shape + from->rank);
    // The product wraps, as some producers divide a negative stride as if it had no sign.
    for (int axis = 0; from->strides && axis < from->rank; ++axis)
        tensor.strides.push_back(Stride(Index(from->strides[axis]) * Index(tensor.type.bytes)));
    return tensor;
}

Tensor from_buffer(const py::buffer& buffer) {
    const auto info = std::make_shared<py::buffer_info>(buffer.request());
    const std::string_view format = info->format;
    const std::string_view letter = format.substr(format.find_first_of("@=<>!") == 0 ? 1 : 0);
    const auto takes = [&](const KindNames& kind) {
        return letter.size() == 1 && kind.formats.find(letter) != std::string_view::npos;
    };
    NumberType type =
        checked_type(std::ranges::find_if(kinds, takes), int(8 * info->itemsize),
                     letter.starts_with('Z') ? fmt::format("complex{}", 8 * info->itemsize)
                                             : fmt::format("the buffer format \"{}\"", format));
    type.big_endian = format.find_first_of(">!") == 0;
    return {reinterpret_cast<Index>(info->ptr),
            type,
            {info->shape.begin(), info->shape.end()},
            {info->strides.begin(), info->strides.end()},
            {},
            info};
}

Imported imported(Tensor tensor, std::optional<Index> stream = {}, bool stays_in_stream = false) {
    const Array array{.address = tensor.address,
                      .type = tensor.type,
                      .on_gpu = tensor.gpu.has_value(),
                      .gpu = tensor.gpu.value_or(-1),
                      .stream = stream,
                      .stays_in_stream = stays_in_stream};
    return {std::move(tensor), array};
}

template <class Managed> py::object capsule_of(const Tensor& tensor) {
    struct Export {
        Managed managed;
        std::shared_ptr<void> owner;
        std::vector<std::int64_t> shape, strides;
    };
    auto made = std::make_unique<Export>(
        Export{{}, tensor.owner, {tensor.shape.begin(), tensor.shape.end()}, {}});
    made->strides.assign(made->shape.size(), 1);
    for (Index i = made->shape.size(); i-- > 1;)
        made->strides[i - 1] = made->strides[i] * made->shape[i];
    made->managed.tensor = {reinterpret_cast<void*>(tensor.address),
                            tensor.gpu ? dlpack::DeviceType::cuda : dlpack::DeviceType::cpu,
                            tensor.gpu.value_or(0),
                            int(made->shape.size()),
                            names_of(tensor.type).code,
                            Uint8(8 * tensor.type.bytes),
                            1,
                            made->shape.data(),
                            made->strides.data(),
                            0};
    made->managed.owner = made.get();
    made->managed.deleter = [](Managed* managed) { delete static_cast<Export*>(managed->owner); };
    PyObject* const capsule = PyCapsule_New(&made->managed, Managed::name, [](PyObject* self) {
        if (!PyCapsule_IsValid(self, Managed::name)) return; // A consumer has taken it.
        auto* const unused = static_cast<Managed*>(PyCapsule_GetPointer(self, Managed::name));
        unused->deleter(unused);
    });
    if (!capsule) throw py::error_already_set{};
    std::ignore = made.release();
    return py::reinterpret_steal<py::object>(capsule);
}

} // namespace

void name_axes(Imported& imported, std::string_view axes) {
    constexpr Index most_numbers = Index{1} << 33;
    const Tensor& tensor = imported.tensor;
    Array& array = imported.array;
    imported.axes = axes;
    Index count = 1;
    for (Index i = axes.size(); i-- > 0;) {
        const Index axis = std::string_view{"cxyz"}.find(axes[i]), side = Index(tensor.shape.at(i));
        const Stride stride =
            tensor.strides.empty() ? Stride(count) * tensor.type.bytes : tensor.strides.at(i);
        if (side > INT_MAX || (side > 0 && count > most_numbers / side))
            throw py::value_error{
                fmt::format("an array's shape is ({}); Baton takes sides from 0 to "
                            "2**31 - 1, and 2**33 numbers in all",
                            fmt::join(tensor.shape, ", "))};
        count *= side;
        array.shape.at(axis) = side;
        array.strides.at(axis) = side > 1 ? stride : 0;
    }
}

NumberType type_from_text(std::string_view text) {
    const int bytes = text.size() > 2 ? parse_number<int>(text.substr(2)).value_or(0) : 0;
    const bool has_size = bytes > 0 && bytes <= 64;
    NumberType type = checked_type(has_size && text[1] != 0
                                       ? std::ranges::find(kinds, text[1], &KindNames::letter)
                                       : kinds.end(),
                                   has_size ? 8 * bytes : 0, fmt::format("\"{}\"", text));
    type.big_endian = text[0] == '>';
    return type;
}

std::string text_of(NumberType type) {
    return fmt::format("{}{}{}", type.bytes == 1 ? '|' : '<', names_of(type).letter, type.bytes);
}

py::object to_capsule(const Tensor& tensor, bool versioned) {
    return versioned ? capsule_of<dlpack::Versioned>(tensor) : capsule_of<dlpack::Legacy>(tensor);
}

py::tuple to_python(const Picture& picture) {
    return py::make_tuple(py::bytes{reinterpret_cast<const char*>(picture.pixels.data()),
                                    picture.pixels.size() * sizeof(Rgba8)},
                          picture.extent.width, picture.extent.height);
}

void bind_arrays(py::module_& module) {
    py::class_<Imported>(module, "Array")
        .def_property_readonly(
            "shape", [](const Imported& self) { return py::tuple(py::cast(self.tensor.shape)); })
        .def_property_readonly("is_bytes",
                               [](const Imported& self) {
                                   return self.tensor.type.bytes == 1 &&
                                          self.tensor.type.kind != NumberKind::signed_integer;
                               })
        .def("name_axes", name_axes);
    module.def("from_capsule", [](py::handle capsule, std::optional<Index> producer) {
        return imported(from_capsule(capsule), producer, producer.has_value());
    });
    module.def("from_buffer",
               [](const py::buffer& buffer) { return imported(from_buffer(buffer)); });
    module.def("from_cuda_address", [](Index address, std::string_view type,
                                       const std::vector<Stride>& shape,
                                       const std::vector<Stride>& strides, Index stream) {
        if (!strides.empty() && strides.size() != shape.size())
            throw py::value_error{"its strides and its shape differ in length"};
        return imported({address, type_from_text(type), shape, strides, -1, nullptr}, stream);
    });
}

} // namespace baton::python
