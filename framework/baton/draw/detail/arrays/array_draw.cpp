#include <baton/draw/detail/arrays/array_draw.hpp>

#include <baton/core/text.hpp>
#include <baton/draw/detail/raster_state.hpp>
#include <baton/draw/pixel_pass.hpp>
#include <baton/gl/internal/state.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <climits>

namespace baton::detail {
namespace {

ArrayScratch& made(std::shared_ptr<ArrayScratch>& scratch) {
    if (!scratch) scratch = std::make_shared<ArrayScratch>();
    return *scratch;
}

} // namespace

ArrayDraw::ArrayDraw(Painter& owner, Queue* queue, std::string_view name)
    : painter(owner), scratch(made(owner.array_scratch_)), label(name), queue_(queue) {
    painter.interop().context().require("draw", label);
    if (queue) check_device(queue->device(), &painter.interop().device(), label);
}

Error ArrayDraw::refusal(std::string_view cause, Errc code) const {
    return {code, "draw", label, cause};
}

Index ArrayDraw::add_input(const StridedView& view, std::string_view role, int least, int most) {
    const int found = view.components();
    if (found < least || found > most)
        throw refusal(fmt::format(
            "its {} must be {} each, not {}{}", role,
            least == most ? "one number" : fmt::format("{} to {} numbers", least, most), found,
            found == 1
                ? fmt::format("; describe plain numbers as {{data, count, {{.components = {}}}}}",
                              min(most, 3))
                : ""));
    check_device(queue_->device(), view.device, label);
    if (view.extent.empty()) return 0;
    Index count = 0;
    if (__builtin_mul_overflow(view.extent.width, view.extent.height, &count) ||
        __builtin_mul_overflow(count, view.extent.depth, &count) || count > Index{1} << 40)
        throw refusal(fmt::format("its {} are more than any memory holds", role),
                      Errc::out_of_range);
    for (int i = 0; i < found; ++i) {
        check_memory(view, i, role);
        if (view.memory(i).shared) add_shared(*view.memory(i).shared);
    }
    return count;
}

void ArrayDraw::check_memory(const StridedView& view, int component, std::string_view role) const {
    const StridedElements elements = view.elements();
    const Numbers& numbers = elements.components[component];
    const ViewMemory& memory = view.memory(component);
    if (memory.address == 0 && !memory.shared)
        throw refusal(fmt::format("the pointer to its {} is null", role));

    // Find the lowest and highest bytes, from the start of the memory.
    auto low = Stride(numbers.address - memory.address);
    Stride high = low, bytes = 0;
    bool overflows = false, aligned = numbers.address % numbers.bytes == 0;
    for (const auto& [side, stride] : {std::pair{view.extent.width, numbers.stride},
                                       {view.extent.height, elements.row_stride},
                                       {view.extent.depth, elements.slice_stride}}) {
        Stride reach = 0, &end = stride < 0 ? low : high;
        overflows |= __builtin_mul_overflow(side - 1, stride, &reach) ||
                     __builtin_add_overflow(end, reach, &end);
        aligned &= side == 1 || stride % numbers.bytes == 0;
    }
    overflows |= __builtin_add_overflow(high, numbers.bytes, &high) ||
                 __builtin_sub_overflow(high, low, &bytes);

    if (!aligned)
        throw refusal(
            fmt::format("the address and the strides of its {} must be multiples of {} bytes", role,
                        numbers.bytes));
    if (overflows)
        throw refusal(fmt::format("its {} are larger than any memory", role), Errc::out_of_range);
    if (!memory.bytes)
        return check_readable(queue_->device(),
                              reinterpret_cast<const void*>(memory.address + Index(low)),
                              Index(bytes), "draw", label);
    if (low < 0 || Index(high) > *memory.bytes)
        throw refusal(fmt::format("its {} reach from byte {} to {} of a buffer of {}", role, low,
                                  high, *memory.bytes),
                      Errc::out_of_range);
    if (memory.shared && memory.shared->size() * memory.shared->element_bytes() < Index(high))
        throw refusal(fmt::format("the buffer of its {} has shrunk", role), Errc::out_of_range);
}

void ArrayDraw::add_shared(const AnySharedBuffer& buffer) {
    if (std::ranges::count(shared_, &buffer, &SharedInput::buffer) > 0) return;
    const AnySharedBuffer* readable = &buffer;
    if (buffer.access() == Access::write) { // Only GL may read it.
        const Index bytes = buffer.size() * buffer.element_bytes();
        if (scratch.readable_copies.size() == copies_) scratch.readable_copies.emplace_back();
        readable = &reserve(scratch.readable_copies[copies_++], divide_up(bytes, sizeof(Uint64)),
                            "readable copy");
        glCopyNamedBufferSubData(buffer.id(), readable->id(), GLintptr(buffer.offset()), 0,
                                 GLsizeiptr(bytes));
    }
    shared_.push_back({&buffer, readable});
}

Index ArrayDraw::add_indices(const StridedView& view, std::string_view role, int each) {
    const Index count = add_input(view, role, 1, 4);
    if (!view.elements().components[0].is_integer())
        throw refusal(fmt::format("its {} must be integers", role));
    if (view.components() == each) return count;
    if (view.components() != 1 || count % Index(each) != 0)
        throw refusal(fmt::format("its {} take {} indices each, and are {} elements of {}", role,
                                  each, count, view.components()),
                      Errc::size_mismatch);
    return count / Index(each);
}

void ArrayDraw::require_count(std::string_view role, Index count, Index wanted,
                              std::string_view of) const {
    if (count != wanted)
        throw refusal(fmt::format("it has {} {} for {} {}", count, role, wanted, of),
                      Errc::size_mismatch);
}

Index ArrayDraw::storage_limit(Index count, Index element_bytes) const {
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    const Index most = std::min<Index>(Index(bytes) / element_bytes, INT_MAX / 6);
    if (count > most)
        throw refusal(
            fmt::format("it needs {} elements, and this GL takes {} in one draw", count, most),
            Errc::unsupported);
    return most;
}

void ArrayDraw::add_legend() {
    reserve(scratch.legend, 1, "legend");
    has_legend_ = true;
}

std::optional<MappingScope> ArrayDraw::map(std::vector<Request> requests) {
    Index slot = requests.size();
    for (const SharedInput& input : shared_)
        requests.push_back({input.readable->resource(), Access::read});
    if (has_legend_) requests.push_back(write(*scratch.legend).request);
    if (requests.empty()) return {};
    MappingScope scope{*queue_, std::move(requests)};
    for (SharedInput& input : shared_)
        input.address = reinterpret_cast<Index>(scope.slot(slot++).linear().data);
    if (has_legend_) legend_ = static_cast<Legend*>(scope.slot(slot).linear().data);
    return scope;
}

StridedElements ArrayDraw::grid(const StridedView& input) const {
    StridedElements elements = input.elements();
    for (int i = 0; i < elements.component_count; ++i)
        for (const SharedInput& shared : shared_)
            if (shared.buffer == input.memory(i).shared)
                elements.components[i].address += shared.address;
    return elements;
}

StridedElements ArrayDraw::list(const StridedView& input) const {
    StridedElements elements = grid(input);
    const Extent& extent = input.extent;
    const auto row = Stride(extent.width), slice = row * Stride(extent.height);
    for (int i = 0; i < elements.component_count; ++i)
        if (const Stride stride = elements.components[i].stride;
            (extent.height > 1 && elements.row_stride != row * stride) ||
            (extent.depth > 1 && elements.slice_stride != slice * stride))
            return elements;
    elements.extent = extent.count();
    return elements;
}

const gl::Program& ArrayDraw::program(const Source& vertex, const Source& fragment) const {
    const std::pair key{&vertex, &fragment};
    if (!scratch.programs.contains(key))
        scratch.programs.try_emplace(key, painter.interop().context(),
                                     Source{vertex.name(), with_includes(vertex)},
                                     Source{fragment.name(), with_includes(fragment)});
    const gl::Program& built = scratch.programs.at(key);
    built.set("in_scene", in_scene());
    built.set("viewport", Vec2(viewport()));
    return built;
}

IVec2 ArrayDraw::viewport() const {
    const IVec4 box = current_viewport(painter.interop().context(), label);
    return {box.z, box.w};
}

Vec4 ArrayDraw::clear_area() const {
    const IVec4 box = current_viewport(painter.interop().context(), label),
                clear = painter.clear_area_.value_or(box);
    const IVec2 whole{box.z, box.w}, corner = clear.xy() - box.xy(), low = max(corner, IVec2(0)),
                                     size = min(corner + IVec2{clear.z, clear.w}, whole) - low;
    return Vec4(4 * size.x < whole.x || 4 * size.y < whole.y ? IVec4{0, 0, whole.x, whole.y}
                                                             : IVec4{low.x, low.y, size.x, size.y});
}

bool ArrayDraw::in_scene() const {
    return painter.scene_ != 0 &&
           int(painter.scene_) == gl::get_integer(GL_DRAW_FRAMEBUFFER_BINDING);
}

void ArrayDraw::fill(const gl::Program& program, Vec4 rectangle, DrawCall call,
                     bool in_front) const {
    // Test depth only in a scene: a host's depth convention is unknown.
    call.depth_test = in_front && in_scene();
    call.depth_write = call.depth_test;
    call.primitive = Primitive::triangle_strip;
    call.count = 4;
    call.blend = blend();
    program.set("rectangle", rectangle);
    program.set("depth", call.depth_test ? -1.0f : 0.0f);
    const DefaultRasterState default_state;
    // A frame confines draws on a grid to its cells, but not their legends.
    if (in_front && painter.clear_area_) glDisable(GL_SCISSOR_TEST);
    painter.draw(program, call);
}

LaterDrawsWin::LaterDrawsWin() : depth_function_(gl::get_integer(GL_DEPTH_FUNC)) {
    if (depth_function_ == GL_LESS) glDepthFunc(GL_LEQUAL);
    if (depth_function_ == GL_GREATER) glDepthFunc(GL_GEQUAL);
}

LaterDrawsWin::~LaterDrawsWin() {
    glDepthFunc(depth_function_);
}

} // namespace baton::detail
