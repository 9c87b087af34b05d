#pragma once

#include <baton/cuda/function.hpp>

#include <optional>

namespace baton::cuda {

/// Loaded GPU code. Wraps cuModuleLoadData, cuModuleUnload and cuModuleGetFunction.
class Module : public Object<CUmodule, &Driver::ModuleUnload> {
public:
    /// `image` is a fatbin, a cubin, or PTX that ends in a NUL.
    Module(const Context& context, const void* image, std::string label = "module");

    /// Nothing if the module has no kernel of that name. It must not outlive the module.
    std::optional<Function> find(const std::string& name) const;
};

} // namespace baton::cuda
