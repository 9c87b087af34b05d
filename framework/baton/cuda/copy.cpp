#include <baton/cuda/copy.hpp>

#include <baton/core/text.hpp>
#include <baton/kernel/maths.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace baton::cuda::internal::regions {
namespace {

CUdeviceptr device_address(const Region& region, Index y = 0, Index z = 0) {
    return reinterpret_cast<CUdeviceptr>(region.address(y, z));
}

Index row_bytes(const Region& region) {
    return region.extent.width * region.element_bytes;
}

template <class Visit> void for_each_row(const Extent& extent, const Visit& visit) {
    for (Index z = 0; z < extent.depth; ++z)
        for (Index y = 0; y < extent.height; ++y) visit(y, z);
}

/// Does `work` in the caller's stream, or else between waits for everything in `context`. The
/// driver's own blocking calls neither wait for non-blocking streams nor always finish.
template <class Work> void submit(const Stream* stream, const Context& context, const Work& work) {
    if (stream) return work(*stream);
    const Context::Scope current{context};
    context.synchronize();
    const auto own = Stream::borrow(context, CU_STREAM_PER_THREAD, "blocking transfer");
    work(own);
    own.synchronize();
}

// Copying

bool is_flat(const Region& region) {
    return region.place != Place::array && region.extent.height == 1 && region.extent.depth == 1;
}

void match_extents(Region& from, Region& to) {
    if (from.extent == to.extent) return;
    if (from.extent.count() != to.extent.count() || !(is_flat(from) || is_flat(to)))
        throw Error{Errc::size_mismatch, "copy to", to.label(),
                    fmt::format(R"(it is {}, and "{}" is {})", to_string(to.extent), from.label(),
                                to_string(from.extent))};
    if (is_flat(from))
        from = from.reshaped(to.extent);
    else
        to = to.reshaped(from.extent);
}

bool overlap(const Region& a, const Region& b) {
    const auto [width, height, depth] = a.extent;
    if (a.base == b.base && a.pitch == b.pitch && a.rows == b.rows) {
        const auto near = [](Index p, Index q, Index size) { return max(p, q) - min(p, q) < size; };
        return near(a.origin.x, b.origin.x, width) && near(a.origin.y, b.origin.y, height) &&
               near(a.origin.z, b.origin.z, depth);
    }
    if (a.place == Place::array || b.place == Place::array) return false;
    // Each side's rows are in ascending address order, so one merge pass finds any overlap.
    const Index rows = height * depth, bytes = row_bytes(a);
    const auto row = [&, h = height](const Region& side, Index number) {
        return device_address(side, number % h, number / h);
    };
    if (row(a, rows - 1) + bytes <= row(b, 0) || row(b, rows - 1) + bytes <= row(a, 0))
        return false;
    for (Index i = 0, j = 0; i < rows && j < rows;) {
        const CUdeviceptr p = row(a, i), q = row(b, j);
        if (max(p, q) - min(p, q) < bytes) return true;
        ++(p < q ? i : j);
    }
    return false;
}

/// Both regions must have the same extent, which must not be empty.
void queue_copy(const Region& from, const Region& to, const Stream& stream);

void copy_through_linear(const Region& from, const Region& to, const Stream& stream) {
    const Context::Scope driver{stream.context()};
    CUdeviceptr address = 0;
    driver->MemAllocAsync(&address, to.extent.count() * to.element_bytes, stream.handle())
        .check("copy to", to.label());
    const auto free = [&](void*) { driver->MemFreeAsync(address, stream.handle()).ignore(); };
    const std::unique_ptr<void, decltype(free)> held{reinterpret_cast<void*>(address), free};
    const Region scratch{to.owner, Place::device, held.get(), to.element_bytes, to.extent};
    queue_copy(from, scratch, stream);
    queue_copy(scratch, to, stream);
}

void queue_copy(const Region& from, const Region& to, const Stream& stream) {
    // Within one layered array or cube, driver 580 reads from the layer that it writes to.
    if (to.place == Place::array && from.base == to.base && from.origin.z != to.origin.z)
        return copy_through_linear(from, to, stream);

    const Context::Scope driver{stream.context()};
    if (from.contiguous() && to.contiguous())
        return driver
            ->MemcpyAsync(device_address(to), device_address(from),
                          to.extent.count() * to.element_bytes, stream.handle())
            .check("copy to", to.label());

    const CUDA_MEMCPY3D parameters = describe_copy(from, to);
    const Result result = driver->Memcpy3DAsync(&parameters, stream.handle());
    if (result.code != CUDA_ERROR_INVALID_VALUE || parameters.Height * parameters.Depth == 1)
        return result.check("copy to", to.label());
    // The driver may refuse a pitch that is huge or not its own choice. One row has no pitch.
    for_each_row(to.extent, [&](Index y, Index z) {
        queue_copy(from.part({0, y, z}, to.extent.width), to.part({0, y, z}, to.extent.width),
                   stream);
    });
}

// Filling

using Bytes = std::vector<std::byte>;

void fill_on_host(const Region& to, const Bytes& element) {
    // Reads only the pattern: write-combined memory is very slow to read back.
    constexpr Index pattern_bytes = 4096;
    Bytes pattern;
    while (pattern.size() < min(pattern_bytes, row_bytes(to)))
        pattern.insert(pattern.end(), element.begin(), element.end());
    for_each_row(to.extent, [&](Index y, Index z) {
        for (Index at = 0; at < row_bytes(to); at += pattern.size())
            std::memcpy(to.address(y, z) + at, pattern.data(),
                        min(pattern.size(), row_bytes(to) - at));
    });
}

/// False unless the element is one aligned `Word` over and over, as the driver's memsets need.
template <class Word, class Flat, class Pitched>
bool try_memset(const Region& to, const Bytes& element, const Stream& stream, const Flat& flat,
                const Pitched& pitched) {
    if (element.size() % sizeof(Word) != 0 || device_address(to) % sizeof(Word) != 0 ||
        !std::equal(element.begin() + sizeof(Word), element.end(), element.begin()))
        return false;
    Word word;
    std::memcpy(&word, element.data(), sizeof word);
    const Index words = row_bytes(to) / sizeof word;
    if (is_flat(to)) {
        flat(device_address(to), word, words, stream.handle()).check("fill", to.label());
        return true;
    }
    const Index slices = to.extent.height == to.rows ? 1 : to.extent.depth;
    const Index rows = to.extent.height * to.extent.depth / slices;
    for (Index z = 0; z < slices; ++z)
        pitched(device_address(to, 0, z), to.pitch_bytes(), word, words, rows, stream.handle())
            .check("fill", to.label());
    return true;
}

/// Works for any element size, and for arrays: uploads a few elements, then doubles the filled part
/// along each axis in turn.
void fill_by_doubling(const Region& to, const Bytes& element, const Stream& stream) {
    constexpr Index seed_bytes = 16 << 10;
    // Seed each layer of an array, since copies between layers go through scratch memory.
    const Index layers = to.place == Place::array ? to.extent.depth : 1;
    Extent done{clamp(seed_bytes / element.size() / layers, 1, to.extent.width), 1, layers};
    const auto seed = std::make_shared<Bytes>(done.count() * element.size());
    const Region source{nullptr, Place::pageable, seed->data(), element.size(), done};
    fill_on_host(source, element);
    queue_copy(source, to.part({}, done), stream);
    stream.call([seed] {}); // The stream, or a graph, may read it after this returns.

    const auto double_along = [&](Index Extent::* size, Index Offset::* axis) {
        while (done.*size < to.extent.*size) {
            Extent step = done;
            step.*size = min(done.*size, to.extent.*size - done.*size);
            Offset at;
            at.*axis = done.*size;
            queue_copy(to.part({}, step), to.part(at, step), stream);
            done.*size += step.*size;
        }
    };
    double_along(&Extent::width, &Offset::x);
    double_along(&Extent::height, &Offset::y);
    double_along(&Extent::depth, &Offset::z);
}

void queue_fill(const Region& to, const Bytes& element, const Stream& stream) {
    const Context::Scope driver{stream.context()};
    if (to.place == Place::array ||
        !(try_memset<Uint32>(to, element, stream, driver->MemsetD32Async,
                             driver->MemsetD2D32Async) ||
          try_memset<Uint16>(to, element, stream, driver->MemsetD16Async,
                             driver->MemsetD2D16Async) ||
          try_memset<Uint8>(to, element, stream, driver->MemsetD8Async, driver->MemsetD2D8Async)))
        fill_by_doubling(to, element, stream);
}

} // namespace

CUDA_MEMCPY3D describe_copy(const Region& from, const Region& to) {
    CUDA_MEMCPY3D parameters{};
    parameters.WidthInBytes = row_bytes(to);
    parameters.Height = to.extent.height;
    parameters.Depth = to.extent.depth;
    const auto side = [&](const Region& region, CUmemorytype& type, CUarray& array, Index& x,
                          Index& y, Index& z, CUdeviceptr& address, Index& pitch, Index& rows) {
        if (region.place == Place::array) {
            type = CU_MEMORYTYPE_ARRAY;
            array = static_cast<CUarray>(region.base);
            x = region.origin.x * region.element_bytes;
            y = region.origin.y;
            z = region.origin.z;
        } else {
            type = CU_MEMORYTYPE_UNIFIED;
            address = device_address(region);
            pitch = is_flat(region) ? parameters.WidthInBytes : region.pitch_bytes();
            rows = region.rows;
            // With a layered 1D array, driver 580 uses the pitch as the step between slices.
            if (parameters.Height == 1 && parameters.Depth > 1) pitch *= std::exchange(rows, 1);
        }
    };
    side(from, parameters.srcMemoryType, parameters.srcArray, parameters.srcXInBytes,
         parameters.srcY, parameters.srcZ, parameters.srcDevice, parameters.srcPitch,
         parameters.srcHeight);
    side(to, parameters.dstMemoryType, parameters.dstArray, parameters.dstXInBytes, parameters.dstY,
         parameters.dstZ, parameters.dstDevice, parameters.dstPitch, parameters.dstHeight);
    return parameters;
}

void copy(Region from, Region to, const Stream* stream) {
    match_extents(from, to);
    if (to.extent.empty()) return;
    if (overlap(from, to))
        throw Error{Errc::bad_argument, "copy to", to.label(), "it overlaps the source"};

    // Use the context of the side that depends on one most: array, device, pinned, then pageable.
    const bool use_target_context = to.place >= from.place;
    const Hold& primary = (use_target_context ? to : from).owner;
    const Hold& other = (use_target_context ? from : to).owner;
    if (!stream && !primary)
        return for_each_row(to.extent, [&](Index y, Index z) {
            std::memcpy(to.address(y, z), from.address(y, z), row_bytes(to));
        });

    const Context& context = stream ? stream->context() : primary->context;
    for (const Region* side : {&from, &to})
        if (side->place == Place::array)
            context.check_same(side->owner->context, "copy array", side->label());
    if (!stream && other && other->context.handle() != context.handle())
        other->context.synchronize();
    submit(stream, context, [&](const Stream& chosen) { queue_copy(from, to, chosen); });
}

void fill(const Region& to, const void* value, const Stream* stream) {
    if (to.extent.empty()) return;
    const auto* first = static_cast<const std::byte*>(value);
    const Bytes element(first, first + to.element_bytes);
    Region target = to.contiguous() ? to.reshaped(to.extent.count()) : to;

    if (!to.on_host()) {
        const Context& context = to.owner->context;
        if (stream) stream->context().check_same(context, "fill", to.label());
        submit(stream, context, [&](const Stream& chosen) { queue_fill(target, element, chosen); });
    } else if (stream && to.place == Place::pinned) {
        target.owner = nullptr; // A host function must not be the one to free it.
        stream->call([target, element] { fill_on_host(target, element); });
    } else {
        // Not a host function, since the driver may read pageable memory as a copy is queued.
        if (stream)
            stream->synchronize();
        else if (to.owner)
            to.owner->context.synchronize();
        fill_on_host(target, element);
    }
}

} // namespace baton::cuda::internal::regions
