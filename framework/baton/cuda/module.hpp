#pragma once

#include <baton/core/files.hpp>
#include <baton/cuda/copy.hpp>
#include <baton/cuda/function.hpp>
#include <baton/cuda/program.hpp>
#include <baton/cuda/typed_memory.hpp>

namespace baton::cuda {

/// How the driver compiles PTX. Native code is not affected.
struct ModuleOptions {
    std::string label = "module";
    std::optional<int> max_registers{};
    std::optional<int> optimization{}; ///< From 0 to 4, the default.
    bool line_info = false;
    /// Puts each kernel's registers and memory in the log.
    bool verbose = false;
    /// Any other option, with its value as the driver takes it.
    std::vector<std::pair<CUjit_option, void*>> more{};
};

namespace internal {
struct LoadedModule;
}

/// A `__device__` or `__constant__` variable, as one T or an array of them. It keeps its module
/// loaded, and `copy` and `fill` take it as they do any memory. Wraps cuModuleGetGlobal.
template <class T> class Global : public TypedMemory<T> {
public:
    // These run after the stream's earlier work, and block until they are done.
    std::vector<T> read(const Stream& stream) const {
        std::vector<T> values(this->size());
        cuda::copy(*this, values, stream);
        stream.synchronize();
        return values;
    }
    /// Throws `size_mismatch` unless the values fill it exactly.
    void write(const Stream& stream, std::span<const T> values) const {
        cuda::copy(values, View<T>{this->region()}, stream);
        stream.synchronize();
    }
    void write(const Stream& stream, const T& value) const { write(stream, std::span{&value, 1}); }

private:
    friend class Module;
    explicit Global(Region region) : TypedMemory<T>(std::move(region)) {}
};

/// Loaded GPU code, which stays until this and its functions and globals are gone. Wraps
/// cuModuleLoadDataEx, cuModuleUnload and cuModuleGetFunction.
class Module {
public:
    /// `image` is a whole fatbin or cubin, or PTX that ends in a NUL. Errors in PTX throw
    /// `compile_failed` with the driver's log.
    Module(const Context& context, const void* image, std::string label = "module");
    Module(const Context& context, const void* image, const ModuleOptions& options);
    /// Its kernels check their arguments by type, and go by their names in the source.
    Module(const Context& context, const Program& program, ModuleOptions options = {});
    Module(Module&&) noexcept = default;
    Module& operator=(Module&&) noexcept = default;

    /// These know the image's size, so one that is cut short throws `bad_input`.
    static Module from_bytes(const Context& context, const std::string& image,
                             const ModuleOptions& options = {});
    static Module from_file(const Context& context, const Path& path, ModuleOptions options = {});
    /// Never unloads it.
    static Module borrow(const Context& context, CUmodule handle, std::string label = "module");

    CUmodule handle() const;
    const Context& context() const;
    const std::string& label() const;
    /// What the driver said while it compiled PTX.
    const std::string& log() const;

    /// Nothing if the module has no kernel of that name.
    std::optional<Function> find(const std::string& name,
                                 const FunctionOptions& options = {}) const;
    /// Throws `bad_argument` if it has none.
    Function function(const std::string& name, const FunctionOptions& options = {}) const;

    /// Throws `bad_argument` if there is none, and `size_mismatch` unless it holds whole Ts.
    template <class T> Global<T> global(const std::string& name) const {
        return Global<T>{variable(name, sizeof(T))};
    }

private:
    explicit Module(std::shared_ptr<const internal::LoadedModule> loaded)
        : loaded_(std::move(loaded)) {}
    Region variable(const std::string& name, Index element_bytes) const;

    std::shared_ptr<const internal::LoadedModule> loaded_;
};

} // namespace baton::cuda
