#include <baton/cuda/module.hpp>

namespace baton::cuda {

Module::Module(const Context& context, const void* image, std::string label)
    : Object(context, std::move(label)) {
    create("load module", &Driver::ModuleLoadData, image);
}

std::optional<Function> Module::find(const std::string& name) const {
    CUfunction function = nullptr;
    const Result result = enter()->ModuleGetFunction(&function, handle(), name.c_str());
    if (result.code == CUDA_ERROR_NOT_FOUND) return std::nullopt;
    result.check("load kernel", name);
    return Function{context(), function, name};
}

} // namespace baton::cuda
