// The steps that every draw of device data takes: check the arrays, map them with the buffers that
// kernels fill from them, and draw those.
#pragma once

#include <baton/draw/detail/arrays/scratch.hpp>
#include <baton/interop/mapping.hpp>

namespace baton::detail {

class ArrayDraw {
public:
    /// A draw that runs no kernels needs no queue.
    ArrayDraw(Painter& owner, Queue* queue, std::string_view name);

    Queue& queue() const { return *queue_; }

    Error refusal(std::string_view cause, Errc code = Errc::bad_argument) const;

    /// Throws unless kernels can read all of it, and its elements have from `least` to `most`
    /// numbers. `role` names it, in the plural. Returns how many elements it has.
    Index add_input(const StridedView& view, std::string_view role, int least, int most);
    /// The same for the indices of lines or triangles. Returns how many of those there are.
    Index add_indices(const StridedView& view, std::string_view role, int each);
    /// Throws `size_mismatch` unless the two counts are the same.
    void require_count(std::string_view role, Index count, Index wanted, std::string_view of) const;

    /// Grows a buffer to hold `count` elements, which a shader will read as one storage block.
    template <class T>
    SharedBuffer<T>& storage(ArrayScratch::Staging<T>& buffer, Index count, const char* name) {
        return reserve(buffer, count, name, storage_limit(count, sizeof(T)));
    }
    /// New storage is slow to register, so it grows by at least half and never shrinks.
    template <class T>
    SharedBuffer<T>& reserve(ArrayScratch::Staging<T>& buffer, Index count, const char* name,
                             Index most = ~Index{0}) {
        if (!buffer) return buffer.emplace(painter.interop(), count, SharedBufferOptions{name});
        buffer->resize(min(grown_capacity(count, buffer->size()), most));
        return *buffer;
    }
    /// A buffer or image of exactly this extent.
    template <class Resource>
    Resource& sized(std::optional<Resource>& resource, const Extent& extent, const char* name) {
        if (!resource)
            return resource.emplace(Resource{painter.interop(), extent, {.label = name}});
        resource->resize(extent);
        return *resource;
    }

    /// Has `compute` map the scratch's legend too.
    void add_legend();
    /// Maps the inputs that need it together with `outputs`, and calls `work` with the latter.
    template <class Function, class... Views>
    void compute(const Function& work, const Usage<Views>&... outputs) {
        std::optional<MappingScope> scope = map({outputs.request...});
        auto views = [&]<Index... slot>(std::index_sequence<slot...>) {
            return std::tuple<Views...>{Views{scope->slot(slot), outputs.extent, {}}...};
        }(std::index_sequence_for<Views...>{});
        std::apply(work, views);
        if (scope) scope->end();
    }

    // For use within `compute`.
    StridedElements grid(const StridedView& input) const;
    /// As one row where it can be, which is quicker to index.
    StridedElements list(const StridedView& input) const;
    Legend* legend() const { return legend_; }

    /// Both shaders may `#include` others of Baton's. It sets `in_scene`, and `viewport` in pixels.
    const gl::Program& program(const Source& vertex, const Source& fragment) const;
    /// Throws `bad_argument` if it is empty.
    IVec2 viewport() const;
    /// The part of the viewport that the overlay leaves uncovered, relative to its corner. All of
    /// it, if that part is too small.
    Vec4 clear_area() const;
    bool in_scene() const;
    /// Lays display colours over the target.
    gl::Blend blend() const { return in_scene() ? gl::Blend::display : gl::Blend::over; }
    /// Runs `program`, whose vertex shader is rectangle.vert, over some pixels. What is `in_front`
    /// is not covered by later draws in a scene.
    void fill(const gl::Program& program, Vec4 rectangle, DrawCall call, bool in_front) const;

    Painter& painter;
    ArrayScratch& scratch;
    const std::string_view label;

private:
    struct SharedInput {
        const AnySharedBuffer* buffer;
        const AnySharedBuffer* readable;
        Index address = 0;
    };

    void check_memory(const StridedView& view, int component, std::string_view role) const;
    void add_shared(const AnySharedBuffer& buffer);
    Index storage_limit(Index count, Index element_bytes) const;
    std::optional<MappingScope> map(std::vector<Request> requests);

    Queue* queue_;
    std::vector<SharedInput> shared_;
    Index copies_ = 0;
    bool has_legend_ = false;
    Legend* legend_ = nullptr;
};

/// While it lives, what is drawn covers what lies at the same depth, as flat pictures need.
class [[nodiscard]] LaterDrawsWin {
public:
    LaterDrawsWin();
    LaterDrawsWin(const LaterDrawsWin&) = delete;
    LaterDrawsWin& operator=(const LaterDrawsWin&) = delete;
    ~LaterDrawsWin();

private:
    int depth_function_;
};

} // namespace baton::detail
