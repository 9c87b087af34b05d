// Arrays as they come from Python, and as they go to it.
#pragma once

#include "array.hpp"
#include "interpreter.hpp"

#include <baton/io/picture.hpp>

namespace baton::python {

/// An array in its producer's order of axes.
struct Tensor {
    Index address = 0;
    NumberType type;
    std::vector<Stride> shape, strides; ///< Strides are in bytes. Empty ones mean compact.
    std::optional<int> gpu;             ///< -1 if it is not known which.
    std::shared_ptr<void> owner;
};

/// What Python holds for the length of a draw.
struct Imported {
    Tensor tensor;
    Array array; ///< Its shape and strides are set once Python has named the axes.
    std::string axes{};
};

/// `axes` has a letter for each: c, x, y or z.
void name_axes(Imported& imported, std::string_view axes);

/// From NumPy's notation, such as "<f4". Throws TypeError.
NumberType type_from_text(std::string_view text);
std::string text_of(NumberType type);

/// A DLPack capsule, which keeps the tensor's owner alive.
py::object to_capsule(const Tensor& tensor, bool versioned);
/// Its bytes, width and height.
py::tuple to_python(const Picture& picture);

} // namespace baton::python
